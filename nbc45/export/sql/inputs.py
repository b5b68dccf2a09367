"""How a query reads each kind of column, whatever type the table gives it.

The three engines share few functions, but all can cast any value to text. So a column is first
looked at as trimmed text (`typed`), and that decides whether and how the stored value is read.
"""

import math
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from nbc45.data import Column
from nbc45.data.cells import Gaps, as_datetime, spelled
from nbc45.data.quantities import EXACT
from nbc45.export.sql.literals import identifier, literal, one_of
from nbc45.export.standalone import seconds_text, utc_text
from nbc45.tree.conditions import Condition

Dialect: TypeAlias = Literal["sqlite", "duckdb", "postgresql"]


@dataclass(frozen=True)
class Input:
    """One tested column of the table whose alias is `row`, and its cleaned value in `x`."""

    column: Column
    row: str
    gaps: Gaps
    dialect: Dialect | None

    def __post_init__(self) -> None:
        if self.dialect is None and (self.column.zone or self.column.kind == "timedelta"):
            holds = "dates with a time zone" if self.column.zone else "durations"
            raise ValueError(
                f"Column {self.column.name!r} holds {holds}, which each engine reads its own way. "
                "Pass dialect='postgresql', 'duckdb' or 'sqlite' (which needs durations stored as "
                "seconds)."
            )

    @cached_property
    def name(self) -> str:
        return identifier(self.column.name)

    def typed(self) -> str:
        """The stored value as text, without the `spaces` around it."""
        return f"TRIM(CAST({self.row}.{self.name} AS TEXT), spaces)"

    def cleaned(self) -> str:
        """The value to test: NULL for a gap or an unseen category."""
        kind = self.column.kind
        if self.column.categories:
            return self._category()
        if kind == "numeric" or (kind == "timedelta" and self.dialect == "sqlite"):
            return self._number()
        return f"CASE WHEN NOT {self._is_marked()} THEN {self._time()} END"

    def test(self, condition: Condition) -> str:
        """True if the cleaned value meets the condition, and false or NULL if not."""
        x = f"x.{self.name}"
        if condition.missing:
            return f"{x} IS NULL"
        if condition.apart_from:
            return f"{x} <> {literal(self._categories[condition.apart_from[0]])}"
        if condition.among is not None:
            return one_of(x, (self._categories[code] for code in condition.among))
        bounds = ((">", condition.above), ("<=", condition.at_most))
        tests = [f"{x} {sign} {self._bound(at)}" for sign, at in bounds if at is not None]
        return " AND ".join(tests) or f"{x} IS NOT NULL"

    # Numbers

    @cached_property
    def _is_exact(self) -> bool:
        """Whether the column has integers that a float cannot hold."""
        huge = (isinstance(c, int) and abs(c) > EXACT for c in self.column.categories)
        return (self.column.kind == "numeric" and self.column.origin is not None) or any(huge)

    @property
    def _infinity(self) -> int | float:
        """The largest number stands in, since the engines have no common literal."""
        return 10**38 - 1 if self._is_exact else sys.float_info.max

    def _number(self) -> str:
        typed = f"typed.{self.name}"
        number = f"CAST({self.row}.{self.name} AS {'DECIMAL(38)' if self._is_exact else 'FLOAT8'})"
        for mark in self.gaps.numbers if self.column.kind != "timedelta" else ():
            number = f"NULLIF({number}, {literal(mark)})" if math.isfinite(mark) else number
        is_numeral = f"LTRIM({typed}, '0123456789.+-eE') = '' AND LTRIM({typed}, '.+-eE') <> ''"
        arms = [f"WHEN {is_numeral} THEN {number}"]
        for sign, prefix in ((1, ""), (-1, "-")):
            if not self.column.categories and sign * math.inf not in self.gaps.numbers:
                is_infinite = one_of(f"LOWER({typed})", (f"{prefix}inf", f"{prefix}infinity"))
                arms.append(f"WHEN {is_infinite} THEN {prefix}{self._infinity}")
        return "CASE " + "\n             ".join(arms) + " END"

    # Categories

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

    def _category(self) -> str:
        typed, categories = f"typed.{self.name}", self._categories
        if isinstance(categories[0], bool):
            arms = [f"WHEN {one_of(f'LOWER({typed})', _spellings(c))} THEN {c}" for c in categories]
        elif not isinstance(categories[0], str):
            arms = [f"WHEN {one_of(self._number(), categories)} THEN {self._number()}"]
        else:
            arms = [f"WHEN {one_of(typed, categories)} THEN {typed}"]
            taken = {*categories, *self.gaps.texts}
            arms += [
                f"WHEN {one_of(typed, others)} THEN {literal(category)}"
                for category in categories
                if (others := [text for text in _spellings(category) if text not in taken])
            ]
        return f"CASE {' '.join(arms)} END"

    # Times

    def _is_marked(self) -> str:
        marks = sorted({"", *self.gaps.texts, *(s for t in self.gaps.texts for s in _spellings(t))})
        return one_of(f"typed.{self.name}", marks)

    def _time(self) -> str:
        """Dates become ISO text with no trailing zeros, which sorts by time in every engine."""
        typed = f"typed.{self.name}"
        if self.column.kind == "timedelta":
            return f"CAST({typed} AS INTERVAL)"
        if not self.column.zone:
            text = f"REPLACE({typed}, 'T', ' ')"
        elif self.dialect == "sqlite":  # DATETIME would round the fraction of a second
            tail = f"SUBSTR({typed}, 20)"
            zone = f"LTRIM({tail}, '.0123456789')"
            text = f"DATETIME(SUBSTR({typed}, 1, 19) || {zone}) || REPLACE({tail}, {zone}, '')"
        else:
            moment = f"CAST({self.row}.{self.name} AS TIMESTAMPTZ)"
            text = f"CAST({moment} AT TIME ZONE 'UTC' AS TEXT)"
        return f"CASE SUBSTR({typed}, 5, 1) WHEN '-' THEN RTRIM({text}, '0:. ') END"

    def _bound(self, threshold: float) -> str:
        value = self.column.value(threshold)
        if self.column.kind == "datetime":
            return literal(utc_text(value))
        if self.column.kind == "timedelta" and self.dialect == "sqlite":
            return literal(float(seconds_text(value)))
        if self.column.kind == "timedelta":  # an INTERVAL counts microseconds
            return f"INTERVAL '{value.days} days {value.seconds}.{value.microseconds:06} seconds'"
        if math.isinf(threshold):
            return f"{'-' * (threshold < 0)}{self._infinity}"
        return literal(value)


def _spellings(category: str | bool) -> list[str]:
    """How the engines print the truth value, number or date that a category spells."""
    value = spelled(category) if isinstance(category, str) else category
    if isinstance(value, bool):
        return [str(value).lower(), f"{value:d}", f"{value:.1f}"]
    if value is not None:
        return [f"{int(value)}", f"{int(value)}.0"] if value % 1 == 0 else [repr(value)]
    return [] if (moment := as_datetime(category)) is None else [str(moment)]
