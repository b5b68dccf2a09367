"""How a query reads each kind of column, whatever type the table gives it.

Every engine can cast any value to text. So a column is first looked at as trimmed text, and that
decides whether it is a gap, a value, or something that the query cannot read.
"""

import math
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from nbc45.data import Column
from nbc45.data.cells import Gaps, as_datetime, spelled
from nbc45.data.quantities import EXACT
from nbc45.export.sql.dialects import Portable, Spark, Value
from nbc45.export.standalone import seconds_text, utc_text
from nbc45.tree.conditions import Condition

# Each shape of text as a regular expression, and as a test of `#` for engines that have none.
_DIGITS = "'0123456789'"
_NUMERAL = (
    "[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[+-]?[0-9]+)?",
    f"RTRIM(LTRIM(LTRIM(LTRIM(LTRIM(#, '+-'), {_DIGITS}), '.'), {_DIGITS}), {_DIGITS})"
    " IN ('', 'e', 'e+', 'e-') AND SUBSTR(LTRIM(#, '+-.'), 1, 1) NOT IN ('', 'e')\n"
    "          AND RTRIM(#, 'e+-') = # AND SUBSTR(#, 2, 1) NOT IN ('+', '-') AND # NOT LIKE '%..%'",
)
_ISO = "[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9:.]+"
_DATE = (
    f"{_ISO})?",
    "(# LIKE '____-__-__' OR # LIKE '____-__-_____:__%')"
    " AND RTRIM(SUBSTR(#, 9), 'T 0123456789:.') = ''",
)
_MONTH = ("[0-9]{4}-[0-9]{2}", f"# LIKE '____-__' AND RTRIM(REPLACE(#, '-', ''), {_DIGITS}) = ''")
_ZONED = (f"{_ISO} ?(Z|UTC|[+-][0-9:]+))", "# LIKE '____-__-__%'")
_ARM = "\n        "


@dataclass(frozen=True)
class Input:
    """One tested column: as `stored`, as text in the layer `typed`, and cleaned in `x`."""

    column: Column
    name: str  # as an identifier
    stored: str
    helper: str  # a free name, for a second value in each layer
    gaps: Gaps
    engine: Portable

    def typed(self) -> list[Value]:
        return [Value(self.name, self.engine.trimmed(self.engine.text(self.stored)), "text")]

    def cleaned(self) -> list[Value]:
        """The value to test, which is NULL for a gap, and whatever `is_read` needs."""
        raise NotImplementedError

    def is_read(self) -> str | None:
        """False for a cell that is neither a value nor a gap; None if there is no such cell."""
        return f"(x.{self.name} IS NOT NULL OR x.{self.helper})"

    def needs(self) -> str | None:
        """What the column must hold, if that is less than what the model reads."""
        return None

    def test(self, condition: Condition) -> str:
        """True if the cleaned value meets the condition, and false or NULL if not."""
        x = f"x.{self.name}"
        if condition.missing or (condition.or_missing and condition.among == ()):
            return f"{x} IS NULL"
        test = self._test_of_value(x, condition) or f"{x} IS NOT NULL"
        return f"({test} OR {x} IS NULL)" if condition.or_missing else test

    def _test_of_value(self, x: str, condition: Condition) -> str:
        bounds = ((">", condition.above), ("<=", condition.at_most))
        return " AND ".join(
            f"{x} {sign} {self._bound(at)}" for sign, at in bounds if at is not None
        )

    def _bound(self, threshold: float) -> str:
        raise NotImplementedError

    @property
    def _text(self) -> str:
        return f"typed.{self.name}"

    def _is_marked(self, *more: str) -> str:
        texts = self.gaps.texts
        marks = sorted({*more, *texts, *(other for text in texts for other in _spellings(text))})
        return f"{self._text} IS NULL OR {self.engine.one_of(self._text, marks)}"


class Numbers(Input):
    def typed(self) -> list[Value]:
        (text,) = super().typed()
        return [text, Value(self.helper, self._plain(f"LOWER({text.sql})"), "text")]

    def cleaned(self) -> list[Value]:
        is_gap = f"{self._is_marked()} OR {self._numeral} = 'nan'"
        value = f"CASE {_ARM.join(self._arms())} END"
        marks = [mark for mark in self.gaps.numbers if self.column.kind != "timedelta"]
        if marks := [self._finite(mark) for mark in marks]:
            is_gap += f" OR {self.engine.one_of(value, marks)}"
            value = f"CASE WHEN NOT ({is_gap}) THEN {value} END"
        kind: Any = "exact" if self._is_exact else "float"
        marked = [Value(self.helper, f"({is_gap})", "other")] if self.is_read() else []
        return [Value(self.name, value, kind), *marked]

    def is_read(self) -> str | None:
        """Among plain numbers, any other text is a gap. Among formatted ones it may be a number."""
        return super().is_read() if self._notation or self.column.kind == "timedelta" else None

    def needs(self) -> str | None:
        return (
            "numbers, or text with no more than a sign and separators" if self._notation else None
        )

    def _arms(self) -> list[str]:
        text, engine = self._numeral, self.engine
        exact = f"CAST({text} AS DECIMAL(38))"
        number = exact if self._is_exact else engine.number(text, self.stored)
        words = {"true": 1, "false": 0, "inf": math.inf, "-inf": -math.inf}
        words |= {"infinity": math.inf, "-infinity": -math.inf}
        listed = " ".join(f"WHEN '{word}' THEN {self._finite(n)}" for word, n in words.items())
        return [
            f"WHEN {engine.matches(text, *_NUMERAL)}{_ARM}  THEN {number}",
            f"ELSE CASE {text} {listed} END",
        ]

    @property
    def _numeral(self) -> str:
        return f"typed.{self.helper}"

    @property
    def _notation(self) -> Any:
        return self.column.notation if self.column.kind == "numeric" else None

    def _plain(self, text: str) -> str:
        """Without the sign and the separators. A bare 1.234 beside 2,5 could be either number."""
        if not self._notation:
            return text
        sign = self.engine.string(self._notation.sign.lower())
        bare = f"TRIM(REPLACE({text}, {sign}, ''))"
        if self._notation.decimal == ".":
            is_grouped = f"{bare} LIKE '%,___' OR {bare} LIKE '%,___.%'"
            return f"CASE WHEN {is_grouped} THEN REPLACE({bare}, ',', '') ELSE {bare} END"
        is_written = f"{bare} <> {text} OR {text} LIKE '%,%'"
        respelled = f"REPLACE(REPLACE({bare}, '.', ''), ',', '.')"
        return (
            f"CASE WHEN ({is_written}) AND {bare} NOT LIKE '%,%.%' THEN {respelled}"
            f" WHEN {text} LIKE '%.___' AND {text} NOT LIKE '0.%' THEN 'either' ELSE {text} END"
        )

    @cached_property
    def _is_exact(self) -> bool:
        """Whether the column has integers that a float cannot hold."""
        huge = (isinstance(c, int) and abs(c) > EXACT for c in self.column.categories)
        return (self.column.kind == "numeric" and self.column.origin is not None) or any(huge)

    def _finite(self, number: float) -> float:
        """The largest number stands in for infinity, since the engines have no common literal."""
        largest = 10**38 - 1 if self._is_exact else sys.float_info.max
        return (largest if number > 0 else -largest) if math.isinf(number) else number

    def _bound(self, threshold: float) -> str:
        return self.engine.literal(self._finite(self.column.value(threshold)))


class Seconds(Numbers):
    """Durations as numbers of seconds, or as a clock shows them."""

    def needs(self) -> str | None:
        return "seconds, or times such as 20:24 or 20:24:05"

    def _arms(self) -> list[str]:
        text, arms = self._numeral, []
        for width in (1, 2):
            shape = f"(# LIKE '{'_' * width}:__' OR # LIKE '{'_' * width}:__:__%')"
            pattern = f"[0-9]{{{width}}}:[0-9]{{2}}(:[0-9]{{2}}([.][0-9]+)?)?"
            fits = self.engine.matches(text, pattern, f"{shape} AND LTRIM(#, '0123456789:.') = ''")
            fields = f"SUBSTR({text}, 1, {width})", f"SUBSTR({text}, {width + 2}, 2)"
            seconds = f"COALESCE(NULLIF(SUBSTR({text}, {width + 5}), ''), '0')"
            h, m, s = (f"CAST({field} AS DECIMAL(12, 6))" for field in (*fields, seconds))
            arms.append(f"WHEN {fits}{_ARM}  THEN {h} * 3600 + {m} * 60 + {s}")
        return [*arms, super()._arms()[0]]

    def _bound(self, threshold: float) -> str:
        return self.engine.literal(float(seconds_text(self.column.value(threshold))))


class Intervals(Input):
    def cleaned(self) -> list[Value]:
        value = f"CASE WHEN NOT ({self._is_marked('')}) THEN CAST({self._text} AS INTERVAL) END"
        return [Value(self.name, value, "other")]

    def is_read(self) -> None:
        return None  # the cast raises

    def _bound(self, threshold: float) -> str:
        value = self.column.value(threshold)  # an INTERVAL counts microseconds
        return f"INTERVAL '{value.days} days {value.seconds}.{value.microseconds:06} seconds'"


class Dates(Input):
    """Dates become ISO text with no trailing zeros, which sorts by time in every engine."""

    def typed(self) -> list[Value]:
        return [Value(self.name, self.engine.trimmed(self.engine.date_text(self.stored)), "text")]

    def cleaned(self) -> list[Value]:
        is_gap = self._is_marked("")
        value = f"CASE WHEN {is_gap} THEN NULL{_ARM}{_ARM.join(filter(None, self._arms()))} END"
        return [Value(self.name, value, "text"), Value(self.helper, f"({is_gap})", "other")]

    def needs(self) -> str | None:
        zone = " with a time zone" if self.column.zone else ""
        return (
            f"dates or timestamps{zone}, or ISO 8601 text" if self.column.notation or zone else None
        )

    def _arms(self) -> list[str]:
        text, engine = self._text, self.engine
        if not self.column.zone:
            iso = engine.without_last_zeros(f"REPLACE({text}, 'T', ' ')")
            restyled = "" if self.column.notation else engine.restyled(text)
            arms = [f"WHEN {engine.matches(text, *_DATE)} THEN {iso}", restyled]
            if self.column.notation and self.column.notation.order == "ym":
                # Against a bound, 2024-03 compares as its first day does.
                arms.append(f"WHEN {engine.matches(text, *_MONTH)} THEN {text}")
            return arms
        if isinstance(engine, Spark):  # its TIMESTAMP is an instant, though the text has no zone
            return [f"ELSE {engine.moment(self.stored)}"]
        moment = engine.moment(text)
        if engine.zones == "text":  # SQLite's DATETIME would round the fraction of a second
            zone = f"LTRIM(SUBSTR({text}, 20), '.0123456789')"
            fraction = f"REPLACE(SUBSTR({text}, 20), {zone}, '')"
            moment = f"DATETIME(SUBSTR({text}, 1, 19) || {zone}) || {fraction}"
            moment = engine.without_last_zeros(moment)
        return [f"WHEN {engine.matches(text, *_ZONED)} THEN {moment}"]

    def _bound(self, threshold: float) -> str:
        value = self.column.value(threshold)
        if self.column.zone and self.engine.zones == "native":
            return self.engine.moment(f"'{value.tz_convert('UTC'):%Y-%m-%d %H:%M:%S.%f}+00:00'")
        return f"'{utc_text(value)}'"


class Categories(Numbers):
    """A value that is none of the categories is a gap."""

    def typed(self) -> list[Value]:
        text, lower = super().typed()
        has_spaces = any(" " in key for key in self.column.by_likeness)
        return [text, lower._replace(sql=self.engine.squeezed(lower.sql)) if has_spaces else lower]

    def cleaned(self) -> list[Value]:
        categories, one_of = self._categories, self.engine.one_of
        if isinstance(categories[0], str):
            return [Value(self.name, f"CASE {_ARM.join(self._by_text())} END", "text")]
        if isinstance(categories[0], bool):
            arms = (f"WHEN {one_of(self._numeral, _spellings(c))} THEN {c}" for c in categories)
            return [Value(self.name, f"CASE {' '.join(arms)} END", "other")]
        number = super().cleaned()[0]
        return [
            number._replace(sql=f"CASE WHEN {one_of(number.sql, categories)} THEN {number.sql} END")
        ]

    def is_read(self) -> None:
        return None

    def _by_text(self) -> list[str]:
        """As the model matches: exactly, by what the text spells, or in any case and spacing."""
        engine, categories, lower = self.engine, self._categories, self._numeral
        plain = {key: categories[code] for key, code in self.column.by_likeness.items()}
        exact = [c for c in categories if c not in set(plain.values())]
        arms = [f"WHEN {engine.one_of(self._text, exact)} THEN {self._text}"] if exact else []
        if marks := sorted(mark for mark in self.gaps.texts if mark.lower() in plain):
            arms.append(f"WHEN {engine.one_of(self._text, marks)} THEN NULL")
        same, taken = [], {*categories, *self.gaps.texts}
        spellings = {c: [s.lower() for s in _spellings(c) if s not in taken] for c in categories}
        for key, category in plain.items():
            spellings[category] += [key] if engine.folds_unicode else _half_lowered(key, category)
        for category, texts in spellings.items():
            if set(texts) == {category}:
                same.append(category)
            elif texts:
                fits = engine.one_of(lower, dict.fromkeys(texts))
                arms.append(f"WHEN {fits} THEN {engine.literal(category)}")
        return arms + [f"WHEN {engine.one_of(lower, same)} THEN {lower}"] * bool(same)

    @cached_property
    def _categories(self) -> tuple[Any, ...]:
        """As they are if they have one type in SQL, or else all as text."""
        categories = self.column.categories
        if len({isinstance(c, str) - isinstance(c, bool) for c in categories}) == 1:
            return categories
        texts = tuple(map(str, categories))
        if len(set(texts)) < len(texts):
            raise ValueError(
                f"Column {self.column.name!r} has a number and its text as two categories, which "
                "SQL cannot tell apart. Convert it with .astype(str), and fit again."
            )
        return texts

    def _test_of_value(self, x: str, condition: Condition) -> str:
        if condition.among is not None:
            return self.engine.one_of(x, (self._categories[code] for code in condition.among))
        barred = (self.engine.literal(self._categories[code]) for code in condition.apart_from)
        return " AND ".join(f"{x} <> {literal}" for literal in barred)


def reader_of(column: Column, engine: Portable) -> type[Input] | None:
    """The way in which an engine reads a column; None if it has none."""
    if column.categories:
        return Categories
    if column.kind == "datetime":
        return None if column.zone and not engine.zones else Dates
    if column.kind == "timedelta" and not column.notation:
        return None if type(engine) is Portable else Intervals if engine.has_intervals else Seconds
    return Seconds if column.kind == "timedelta" else Numbers


def _half_lowered(key: str, category: str) -> list[str]:
    """A category's usual cases, after a LOWER that may know only ASCII."""
    cases = (key, " ".join(category.split()), key.upper(), key.title(), key.capitalize())
    return [case.encode().lower().decode() for case in cases if case.lower() == key]


def _spellings(category: str | bool) -> list[str]:
    """How the engines print the truth value, number or date that a category spells."""
    value = spelled(category) if isinstance(category, str) else category
    if isinstance(value, bool):
        return [str(value).lower(), f"{value:d}", f"{value:.1f}"]
    if value is not None:
        return [f"{int(value)}", f"{int(value)}.0"] if value % 1 == 0 else [repr(value)]
    if (moment := as_datetime(category)) is None:
        return []
    return [str(moment), moment.isoformat(" ", "microseconds"), moment.isoformat()]
