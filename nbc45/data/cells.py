"""What a single cell means: a gap, a number, a time or a category."""

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Category: TypeAlias = str | bool | int | float

DEFAULT_NA_VALUES = ("?", "")

_NUMBER = re.compile(
    r"[+-]?(?:(\d{1,300})|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|inf|infinity|nan)", re.I
)
_ISO_DATE = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)?)?"
)
_DURATION = re.compile(
    r"-?\d+ ?(days?|hours?|h|min|minutes?|s|seconds?)\b.*|-?P[\dT].*|\d+:\d\d:\d\d.*"
)
_TRUTH = {"true": True, "false": False}
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))


def plain(value: Any) -> Any:
    """Return a cell as a Python value with no spaces around it, or None if it is null."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace").strip()
    if pd.isna(value) is True:
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return pd.Timestamp(value) if isinstance(value, np.datetime64) else pd.Timedelta(value)
    if isinstance(value, Decimal):
        return as_number(str(value))
    return value.item() if isinstance(value, np.generic) else value


def as_number(value: Any) -> int | float | None:
    """Read a plain value as a number, keeping integers exact. None if it is not one."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(value)
        return None if match is None else int(value) if match[1] else float(value)
    if isinstance(value, int):
        return int(value)
    return float(value) if isinstance(value, Real) else None


def as_datetime(value: Any) -> pd.Timestamp | None:
    """Read a plain value as a date, if it is one or is ISO 8601 text."""
    if isinstance(value, pd.Period):
        return value.start_time
    if isinstance(value, dt.date) or (isinstance(value, str) and _ISO_DATE.fullmatch(value)):
        try:
            return pd.Timestamp(value)
        except ValueError:
            return None
    return None


def as_timedelta(value: Any) -> pd.Timedelta | None:
    """Read a plain value as a duration. A time of day is the time since midnight."""
    if isinstance(value, dt.time):
        value = value.replace(tzinfo=None).isoformat()
    if isinstance(value, dt.timedelta) or (isinstance(value, str) and _DURATION.fullmatch(value)):
        try:
            return pd.Timedelta(value)
        except ValueError:
            return None
    return None


def as_category(value: Any) -> Category:
    """Return the text, truth value or finite number that stands for a plain value."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else value
    return date_text(pd.Timestamp(value)) if isinstance(value, dt.date) else str(value)


def spelled(text: str) -> bool | int | float | None:
    """Return the truth value or number that `text` spells, if any."""
    return _TRUTH.get(text.lower(), as_number(text))


def folded(text: str) -> str:
    """Return what is left of a text without its case, spacing and choice of Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def skeleton(text: str) -> str:
    """Return `folded` text without invisible marks or a last full stop, to find misspellings."""
    return folded(text.translate(_INVISIBLE)).removesuffix(".").removesuffix("。")


def date_text(moment: pd.Timestamp) -> str:
    """Print a date in ISO 8601, leaving out a plain midnight."""
    return moment.isoformat(" ").removesuffix(" 00:00:00")


class Gaps:
    """The values that stand for a missing one. A number and its text are the same mark."""

    def __init__(self, na_values: Any) -> None:
        if isinstance(na_values, dict):
            raise ValueError("na_values must be a list of values; it applies to every column.")
        several = isinstance(na_values, Iterable) and not isinstance(na_values, str | bytes)
        marks = (plain(mark) for mark in (na_values if several else [na_values]))
        self.marks = tuple(as_category(mark) for mark in marks if mark is not None)
        self.texts = {mark for mark in self.marks if isinstance(mark, str)}
        numbers = (as_number(mark) for mark in self.marks)
        self.numbers = [n for n in numbers if n is not None and not math.isnan(n)]

    def clean(self, value: Any) -> Any:
        """Return a cell's plain value, or None if it is a gap."""
        if type(value) is str and not self.numbers:
            return None if (stripped := value.strip()) in self.texts else stripped
        value = plain(value)
        if self.numbers and not isinstance(value, bool) and as_number(value) in self.numbers:
            return None
        text = as_category(value) if isinstance(value, dt.date) else value
        return None if isinstance(text, str) and text in self.texts else value
