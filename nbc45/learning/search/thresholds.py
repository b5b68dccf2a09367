"""The roundest threshold between two values."""

import math
from collections.abc import Iterator
from decimal import Decimal

import numpy as np
import pandas as pd

from nbc45.data import Column

_CALENDAR = ("Y", "M", "D", "h", "m", "s", "ms", "us")


def roundest(column: Column, low: float, high: float) -> float:
    """An encoded threshold from `low` up to, but not at, `high`.

    It has the fewest digits, or is the start of the longest period; then it is nearest the middle.
    """
    if column.kind == "ordinal":
        return (low + high - 1) // 2
    if math.isinf(low) or math.isinf(high):
        return low if math.isfinite(low) else min(0.0, float(np.nextafter(high, low)))
    options = _numbers if column.kind == "numeric" else _times
    for option in options(column, low, high):
        # A float32 value also stands for its short decimal, which must stay on its side.
        if low <= option < high and not (column.float32 and np.float32(option) == high):
            return option + 0.0
    return low


def _numbers(column: Column, low: float, high: float) -> Iterator[float]:
    origin = column.origin or 0
    middle = (Decimal(low) + Decimal(high)) / 2 + origin
    top = Decimal(max(abs(low + origin), abs(high + origin))).adjusted() + 1
    for power in range(top, top - 19, -1):
        below = math.floor(middle.scaleb(-power))
        steps = (Decimal(count).scaleb(power) for count in (below, below + 1))
        yield from (float(x - origin) for x in sorted(steps, key=lambda x: abs(x - middle)))


def _times(column: Column, low: float, high: float) -> Iterator[float]:
    middle, is_date = column.value((low + high) / 2), column.kind == "datetime"
    moment = (middle.tz_localize(None) if is_date else middle).to_numpy()
    for unit in _CALENDAR if is_date else _CALENDAR[2:]:
        start = moment.astype(f"{moment.dtype.char}8[{unit}]")
        kind = pd.Timestamp if is_date else pd.Timedelta
        yield from (column.code(kind(start + steps)) for steps in (0, 1))
