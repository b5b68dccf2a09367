"""Messages about text that may not mean what it would be read as."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from nbc45.data.cells import as_datetime, as_number, folded, skeleton
from nbc45.data.messages import listing, warn

#: Categories are a fair reading of few numbers (2, 4, "more") or many words (ticket codes).
_FEW_NUMBERS = 10
_FEW_WORDS = 5
#: A column's look is judged on about this many of its distinct values.
_SAMPLE = 500

_SIGN = r"[-+−]?"
_MONEY = r"[$€£¥￥]?\s?"
_FORMATTED = re.compile(
    rf"\(?{_SIGN}{_MONEY}{_SIGN}"
    r"(\d{1,3}([,.'’\s]\d{2,3})*[,.'’\s]\d{3}([.,]\d+)?|\d+([.,]\d+)?|[.,]\d+)([eE][-+]?\d+)?"
    r"\s?[%$€£¥元]?[)-]?"
)
_PADDED = re.compile(r"0\d+")
_WITH_UNIT = re.compile(rf"{_SIGN}[\d.,]*\d ?([^\d\s.,]{{1,8}}[23]?)")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_LOCAL_DATE = re.compile(
    r"([a-z]{3,9},? )?"
    r"(\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d[-.]\d\d[-.]\d\d|\d{4}[-/.]\d\d?[-/.]\d\d?"
    rf"|\d\d?(st|nd|rd|th)?[-/ ]?{_MONTH}[-/, ]*\d{{2,4}}|{_MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}}"
    r"|\d{4}年\d\d?月\d\d?日)([T, ]+\d\d?:\d\d.*)?",
    re.IGNORECASE,
)


def check_text(name: str, values: list[Any]) -> None:
    """Speak up if the distinct values of a column are nearly, but not all, numbers or dates."""
    sample = _sample(values)
    if _mostly(map(_looks_like_date, sample)):
        _check_dates(name, values)
    elif _mostly(map(_looks_like_number, sample)):
        _check_numbers(name, values)
    elif len(values) > _FEW_NUMBERS:
        _check_units(name, sample)


def check_spelling(subject: str, values: Iterable[Any], remedy: str) -> None:
    """Warn of texts that are probably one value spelled in several ways."""
    spellings = defaultdict(list)
    for value in values:
        if isinstance(value, str):
            spellings[skeleton(value)].append(value)
    if alike := [value for group in spellings.values() if len(group) > 1 for value in group]:
        is_case = len({text.strip().lower() for text in alike[:2]}) == 1
        merge = "str.strip().str.lower()" if is_case else f"replace({alike[1]!r}, {alike[0]!r})"
        warn(
            f"{subject} has values that differ only in case, spaces or small marks, and they are "
            f"kept apart: {listing(alike)}. Merge them with .{merge}{remedy}."
        )


def check_padding(name: str, values: list[Any]) -> None:
    """Warn of text that was read as numbers although it looks like codes, such as 007."""
    if padded := [v for v in _sample(values) if isinstance(v, str) and _PADDED.fullmatch(v)]:
        problem = f"digits with leading zeros, which are read as numbers: {listing(padded)}"
        warn(_message(name, problem, "If they are amounts, convert it with pd.to_numeric"))


def _sample(values: list[Any]) -> list[Any]:
    return values[:: len(values) // _SAMPLE + 1]


def _mostly(flags: Iterable[bool]) -> bool:
    return sum(1 if flag else -1 for flag in flags) > 0


def _looks_like_date(value: Any) -> bool:
    return as_datetime(value) is not None or bool(_LOCAL_DATE.fullmatch(folded(str(value))))


def _looks_like_number(value: Any) -> bool:
    if isinstance(value, bool):
        return False
    return as_number(value) is not None or bool(_FORMATTED.fullmatch(folded(str(value))))


def _check_dates(name: str, values: list[Any]) -> None:
    strays = [value for value in values if as_datetime(value) is None]
    if local := [value for value in strays if _looks_like_date(value)]:
        problem = f"dates that are not ISO 8601 (2024-01-31): {listing(local)}"
        remedy = "Convert it with pd.to_datetime(..., format=...)"
    elif strays:
        problem = f"dates, but also {listing(strays)}"
        remedy = "If these mark gaps, list them in na_values. Otherwise correct them"
    else:
        problem = f"dates with a time zone and dates without: {listing(values)}"
        remedy = "Convert it with pd.to_datetime(..., format='ISO8601', utc=True)"
    raise ValueError(_message(name, problem, remedy))


def _check_numbers(name: str, values: list[Any]) -> None:
    strays = [value for value in values if as_number(value) is None]
    formatted = [value for value in strays if _looks_like_number(value)]
    if 2 * len(formatted) > len(strays):
        problem = "numbers with decimal commas, thousands separators or signs such as $, % and ．"
        remedy = "Convert them to plain numbers, as pd.read_csv(..., decimal=, thousands=) does"
        raise ValueError(_message(name, f"{problem}: {listing(formatted)}", remedy))
    problem = f"numbers, but also {listing(strays)}"
    remedy = "If these mark gaps, list them in na_values. Otherwise correct them"
    few_words = len(strays) <= max(_FEW_WORDS, len(values) // 10)
    if few_words and len(values) - len(strays) > _FEW_NUMBERS:
        raise ValueError(_message(name, problem, remedy))
    warn(_message(name, f"{problem}, so it is read as categories", remedy))


def _check_units(name: str, values: list[Any]) -> None:
    units = Counter(match[1] for value in values if (match := _WITH_UNIT.fullmatch(str(value))))
    for unit, count in units.most_common(1):
        if 2 * count > len(values):
            problem = f"numbers with a unit, so it is read as categories: {listing(values)}"
            warn(_message(name, problem, f"Remove the unit with .str.removesuffix({unit!r})"))


def _message(name: str, problem: str, remedy: str) -> str:
    return (
        f"Column {name!r} holds {problem}. {remedy}, or name the column in categorical_features "
        "to use its values as categories."
    )
