"""Numbers, dates and durations, held exactly until they are encoded as floats."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbc45.arrays import Bools, Floats
from nbc45.data.cells import Gaps, as_datetime, as_number, as_timedelta

Measure: TypeAlias = Literal["numeric", "datetime", "timedelta"]
Unit: TypeAlias = Literal["us", "ns"]

#: float64 holds every integer up to this one.
EXACT = 2**53
READERS: dict[Measure, Callable[[Any], Any]] = {
    "numeric": as_number,
    "datetime": as_datetime,
    "timedelta": as_timedelta,
}
_NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
_PLAIN_DATE = re.compile(r"[1-9]\d{3}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?", re.ASCII)


@dataclass(frozen=True)
class Quantities:
    """The `values` of the rows that are `known` (None: of all rows, with NaN for a gap).

    Dates and durations are whole ticks of `tick` nanoseconds. Dates with a `zone` count from 1970
    in UTC. Integers past 64 bits are Python objects.
    """

    kind: Measure
    values: NDArray[Any]
    known: Bools | None = None
    tick: int = 1
    zone: str | None = None

    @classmethod
    def of(cls, raw: Any, gaps: Gaps) -> "Quantities | None":
        """Read a column whose dtype says what it holds. None for any other."""
        kind = raw.dtype.kind
        if kind == "O" and isinstance(raw, np.ndarray):
            raw = _unboxed(raw)
            kind = raw.dtype.kind
        if kind in "Mm":
            return cls._of_times(raw, gaps)
        if kind not in "iuf":
            return None
        known = None
        if not isinstance(raw, np.ndarray):
            known = ~np.asarray(raw.isna())
            raw = raw.to_numpy(raw.dtype.numpy_dtype, na_value=0)
        if gaps.numbers:
            marked = np.logical_or.reduce([raw == number for number in gaps.numbers])
            known = ~marked if known is None else known & ~marked
        return cls("numeric", raw if known is None else raw[known], known)

    @classmethod
    def _of_times(cls, raw: Any, gaps: Gaps) -> "Quantities":
        times: Any = pd.Index(raw).array
        kind: Measure = "datetime" if raw.dtype.kind == "M" else "timedelta"
        known = ~times.isna()
        for mark in map(READERS[kind], gaps.texts):  # such as "9999-12-31"
            if mark is not None:
                known &= times != mark
        zone = _zone_name(getattr(times, "tz", None))
        return cls(kind, times.asi8[known], known, _NANOSECONDS[times.unit], zone)

    @classmethod
    def parse(cls, cells: list[Any], kind: Measure) -> "Quantities | None":
        """Read plain values (None for a gap) as one kind. None if any of them is not of it."""
        if kind == "numeric" and (floats := plain_numbers(cells)) is not None:
            return cls(kind, floats)
        if kind == "datetime" and (dates := _plain_dates(cells)) is not None:
            return cls._of_times(dates, Gaps(None))
        read, found = READERS[kind], []
        for cell in cells:
            if cell is not None:
                if (value := read(cell)) is None:
                    return None
                found.append(value)
        known = np.array([cell is not None for cell in cells], dtype=bool)
        if kind == "numeric":
            huge = any(isinstance(value, int) and abs(value) > EXACT for value in found)
            return cls(kind, np.array(found, dtype=object if huge else np.float64), known)
        zones = {_zone_name(getattr(value, "tz", None)) for value in found} or {None}
        if len(zones) > 1 and None in zones:
            return None
        ticks = [int(value.asm8.view("i8")) * _NANOSECONDS[value.unit] for value in found]
        values = np.array(ticks, dtype=np.int64 if all(abs(t) < 2**63 for t in ticks) else object)
        return cls(kind, values, known, 1, zones.pop() if len(zones) == 1 else "UTC")

    def is_empty(self) -> bool:
        """Tell whether every row is a gap."""
        return bool(pd.isna(self.values).all())

    def finest_unit(self) -> Unit:
        """Return microseconds, unless some time needs nanoseconds."""
        needed = self.kind != "numeric" and self.tick == 1 and (self.values % 1000).any()
        return "ns" if needed else "us"

    def counted_in(self, unit: Unit) -> NDArray[Any]:
        """Return the values, with times rounded up to whole units."""
        size = _NANOSECONDS[unit]
        if self.kind == "numeric":
            return self.values
        if self.tick < size:
            return np.asarray(-(-self.values // (size // self.tick)))
        factor = self.tick // size
        fits = _reach(self.values) * factor < 2**63
        return np.asarray((self.values if fits else self.values.astype(object)) * factor)

    def origin(self, unit: Unit) -> int | None:
        """Return a round number amid integers that are too large for floats, or else None."""
        values = self.counted_in(unit)
        if values.dtype.kind == "f":
            return None
        if values.dtype.kind == "O":
            values = np.array([v for v in values if isinstance(v, int)], dtype=object)
        if _reach(values) <= EXACT:
            return None
        middle = len(values) // 2
        return round(int(np.partition(values, middle)[middle]), -9)

    def encode(self, unit: Unit, origin: int | None) -> Floats:
        """Return one float a row, such that ``float <= t`` just when ``value <= origin + t``."""
        values = self.counted_in(unit)
        kind = values.dtype.kind
        if origin is None and (kind == "f" or (kind != "O" and _reach(values) <= EXACT)):
            encoded = values.astype(np.float64, copy=False)
        else:
            encoded = _offsets(values, origin)
        if self.known is None:
            return encoded
        rows = np.full(len(self.known), np.nan)
        rows[self.known] = encoded
        return rows


def _unboxed(objects: NDArray[Any]) -> Any:
    """Return Python numbers or dates in a typed array if that loses nothing, else as they are."""
    if len(objects) and isinstance(objects[0], str):
        return objects
    held = pd.api.types.infer_dtype(objects)
    try:
        if held == "datetime":
            return pd.DatetimeIndex(objects)
        if held not in ("floating", "integer", "mixed-integer-float"):
            return objects
        floats = objects.astype(np.float64)
    except (TypeError, OverflowError, ValueError):  # pd.NA, a huge integer, or mixed time zones
        return objects
    return objects if (np.abs(floats) >= EXACT).any() else floats


def plain_numbers(cells: list[Any]) -> Floats | None:
    """Read texts (None for a gap) in one call. None unless all are numbers below 2**53."""
    try:
        if "_" in "".join(filter(None, cells)):  # float() would read 1_000
            return None
        floats = np.fromiter(cells, np.float64, len(cells))
    except (TypeError, ValueError):
        return None
    return None if (np.abs(floats) >= EXACT).any() else floats


def _plain_dates(cells: list[Any]) -> NDArray[Any] | None:
    """Read the commonest spellings of dates in one call. None if there is any other."""
    if not all(c is None or (isinstance(c, str) and _PLAIN_DATE.fullmatch(c)) for c in cells):
        return None
    try:
        return np.array(cells, dtype="M8[us]")
    except ValueError:  # such as 30 February
        return None


def _zone_name(zone: Any) -> str | None:
    if zone is None:
        return None
    return getattr(zone, "key", None) or getattr(zone, "zone", None) or "UTC"


def _reach(integers: NDArray[Any], origin: int = 0) -> int:
    """Return the greatest distance of a value from `origin`."""
    if not len(integers):
        return 0
    return max(int(integers.max()) - origin, origin - int(integers.min()))


def _offsets(values: NDArray[Any], origin: int | None) -> Floats:
    """Return ``values - origin``, rounded up where no float is exact."""
    if origin is not None and values.dtype.kind in "iu" and _reach(values, origin) <= EXACT:
        wrapped = values.astype(np.uint64) - np.uint64(origin % 2**64)  # exact, modulo 2**64
        return wrapped.view(np.int64).astype(np.float64)
    return np.array([_offset(value, origin) for value in values.tolist()], dtype=np.float64)


def _offset(value: int | float, origin: int | None) -> float:
    if isinstance(value, float) and (origin is None or not math.isfinite(value)):
        return value
    exact = math.ceil(value) - (origin or 0)
    rounded = float(exact)
    return rounded if rounded >= exact else math.nextafter(rounded, math.inf)
