"""Dates in the patterns of Java's SimpleDateFormat, which ARFF declares them by."""

import re
from typing import Any

import numpy as np
import pandas as pd

_PART = re.compile(r"'([^']*)'|([A-Za-z])\2*|%")
#: From a pattern's part to strptime's: by the whole part, or else by its letter.
_CODES = {
    **{"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A", "%": "%%"},
    **{letter: f"%{code}" for letter, code in zip("yMdDEHhmsSazZX", "YmdjaHIMSfpzzz", strict=True)},
}
#: Hours ahead of UTC, as Java reads these names in English.
_ZONES = {
    "UTC": 0,
    "GMT": 0,
    "WET": 0,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "JST": 9,
}
_ZONES |= {"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_ZONE = re.compile(rf"(?<![A-Z])(?:GMT(?=[-+])|({'|'.join(_ZONES)})(?![A-Z]))")
#: A year of two digits lies at most so many years ahead, and otherwise in the past.
_YEARS_AHEAD = 20


def strptime_format(pattern: str) -> str:
    """Translate a pattern, or raise a ValueError for a part that has no counterpart."""
    return _PART.sub(_code, pattern)


def read_dates(texts: list[str | None], date_format: str) -> Any:
    """Return dates, in UTC if the format has a zone. A text that does not fit gives NaT."""
    if is_zoned := "%z" in date_format:
        texts = [text and _ZONE.sub(_offset, text) for text in texts]
    dates = pd.to_datetime(np.array(texts, object), format=date_format, errors="coerce", utc=True)
    if "%y" in date_format:
        latest = pd.Timestamp.now("UTC") + pd.DateOffset(years=_YEARS_AHEAD)
        dates = dates.where(dates <= latest, dates - pd.DateOffset(years=100))
    return (dates if is_zoned else dates.tz_localize(None)).array


def _code(part: re.Match[str]) -> str:
    if part[1] is not None:
        return part[1].replace("%", "%%") or "'"
    if code := _CODES.get(part[0]) or _CODES.get(part[2]):
        return code
    raise ValueError(f"{part[0]!r} in a date format is not supported")


def _offset(zone: re.Match[str]) -> str:
    return f"{_ZONES[zone[1]]:+03}00" if zone[1] else ""
