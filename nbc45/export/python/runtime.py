"""The helpers that exported Python carries with it. Their source is copied, so they import little.

They follow `nbc45.data` and `nbc45.kernels.descent`, and the tests hold them to that.
"""

import re
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Integral, Number
from typing import Any

from nbc45.data.spellings import likeness

# Each export gives these its own values.
NA_VALUES: tuple[Any, ...] = ()
COLUMNS: dict[str, Any] = {}
TESTS: dict[int, Any] = {}


class Gap:
    """A missing value, which fails every comparison."""

    __lt__ = __le__ = __gt__ = __ge__ = __ne__ = lambda self, other: False


GAP = Gap()


def read(row: dict[Any, Any]) -> dict[str, Any]:
    """Return the columns that the tree tests, cleaned as they were for training."""
    x = {}
    for name, (keys, respell, reader, *details) in COLUMNS.items():
        value = row[next((key for key in keys if key in row), name)]
        value = value.decode(errors="backslashreplace") if isinstance(value, bytes) else value
        if isinstance(value, str):
            value = value.strip()
            is_gap = value in NA_VALUES or parse_number(value) in NA_VALUES
            value = respell(value)
        else:
            text = str(value).removesuffix(" 00:00:00")
            is_gap = text in ("None", "nan", "NaN", "<NA>", "NaT")
            is_gap |= (text if isinstance(value, date) else parse_number(text)) in NA_VALUES
        try:
            x[name] = GAP if is_gap else reader(value, *details)
        except (TypeError, ValueError) as error:
            raise ValueError(f"Column {name!r} cannot hold {value!r}: {error}") from None
    return x


def parse_number(text: str) -> Any:
    """Return the number that a text spells, or None. Whole numbers stay exact."""
    if re.fullmatch(r"[+-]?\d{1,300}", text):
        return int(text)
    decimal = r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity|nan)"
    return float(text) if re.fullmatch(decimal, text, re.IGNORECASE) else None


def as_number(value: Any) -> Any:
    if isinstance(value, (str, Decimal)):
        value = parse_number(str(value))
    if value is None:
        raise ValueError("it is not a number")
    number = int(value) if isinstance(value, Integral) else float(value)
    return number if number == number else GAP


def as_category(value: Any, categories: tuple[Any, ...]) -> Any:
    """Match by value, by what a text spells, or in any case and spacing. Else it is a gap."""

    def spelled(text: str) -> Any:
        return {"true": True, "false": False}.get(text.lower(), parse_number(text))

    if hasattr(value, "item"):  # a NumPy scalar
        value = value.astype("M8[us]").item() if value.dtype.kind == "M" else value.item()
    if not isinstance(value, (str, Number)) or str(value) in ("inf", "-inf"):
        value = str(value).removesuffix(" 00:00:00") if isinstance(value, date) else str(value)
    elif isinstance(value, Decimal):
        value = parse_number(str(value))
    if value in categories:
        return value
    texts = [category for category in categories if isinstance(category, str)]
    if isinstance(value, str):
        if spelled(value) in categories:
            return spelled(value)
        alike = [text for text in texts if likeness(text) == likeness(value)]
        return alike[0] if len(alike) == 1 else GAP
    if len(texts) == len(categories) and all(spelled(text) is None for text in texts):
        raise ValueError("it held words in training")
    return next((text for text in texts if spelled(text) == value), GAP)


def as_date(value: Any, zoned: bool) -> str:
    """Return ISO 8601 text that sorts by time, in UTC if the column has a time zone."""
    clock = r"(?:[T ](\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(Z|UTC|[+-]\d\d(?::?\d\d){0,2})?)?"
    text = str(getattr(value, "start_time", value))  # a pandas Period counts from its start
    if not (match := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)" + clock, text)):
        raise ValueError("it is not an ISO 8601 date")
    *fields, fraction, zone = match.groups("")
    if bool(zone) != zoned:
        raise ValueError(f"the dates had {'a' if zoned else 'no'} time zone in training")
    year, month, day, hour, minute, second = (int(field or 0) for field in fields)
    moment = datetime(year, month, day, hour, minute, second)
    digits = re.sub(r"\D", "", zone).ljust(6, "0")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:4]), seconds=int(digits[4:]))
    moment += offset if zone.startswith("-") else -offset
    return f"{moment}{fraction}".rstrip("0:. ")  # so that equal times are not greater


def as_seconds(value: Any) -> Decimal:
    """Return a duration in seconds. Text must be as Python, pandas or NumPy prints it."""
    units = {"week": "604800", "day": "86400", "hour": "3600", "minute": "60", "second": "1"}
    units |= {"millisecond": "1e-3", "microsecond": "1e-6", "nanosecond": "1e-9"}
    pattern = rf"(?:(-?\d+) ({'|'.join(units)})s?,? ?)?(?:\+?(\d+):(\d\d):(\d\d(?:\.\d+)?))?"
    if not (match := re.fullmatch(pattern, str(value))):
        raise ValueError("it is not a duration such as '1 days 02:30:00'")
    count, unit, hours, minutes, seconds = match.groups("0")
    clock = int(hours) * 3600 + int(minutes) * 60 + Decimal(seconds)
    return int(count) * Decimal(units.get(unit, 0)) + clock


def mixed(x: dict[str, Any], leaves: dict[int, dict[int, float]]) -> dict[int, float]:
    """Where a tested value is missing, go down every branch in its share of the training rows."""
    scores: dict[int, float] = {}
    visits = [(0, 1.0)]
    for node, share in visits:
        if node in leaves:
            for k, score in leaves[node].items():
                scores[k] = scores.get(k, 0.0) + share * score
            continue
        name, branches = TESTS[node]
        if x[name] is GAP:
            visits += [(child, share * part) for child, part, _ in branches if part]
        else:
            visits += [(child, share) for child, _, takes in branches if takes(x[name])]
    return scores


def winner(scores: dict[int, float]) -> int:
    best, held = 0, 0.0
    for k, score in sorted(scores.items()):
        if score - held > 1e-6:  # a near tie goes to the earlier class
            best, held = k, score
    return best
