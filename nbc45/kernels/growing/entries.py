"""Columns as the grower reads them: entries in order of value.

An entry packs the value's rank, the class and the row into one integer, so that a sweep or a
partition reads a single array from end to end. A gap has no entry.
"""

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Floats, Ints
from nbc45.kernels.jit import helper, kernel, unsigned

_ROW_BITS, _CLASS_BITS = 26, 12
_RANK_SHIFT = _ROW_BITS + _CLASS_BITS
_ROW_MASK, _CLASS_MASK = (1 << _ROW_BITS) - 1, (1 << _CLASS_BITS) - 1

#: In a sparse column it is zero that has no entry; gaps come last, with this rank.
GAP_RANK = _ROW_MASK


@helper
def entry_of(rank: int, label: int, row: int) -> int:
    return (np.int64(rank) << _RANK_SHIFT) | (np.int64(label) << _ROW_BITS) | row  # type: ignore[return-value]


@helper
def rank_of(entry: int) -> int:
    return (entry >> _RANK_SHIFT) & _ROW_MASK


@helper
def class_of(entry: int) -> int:
    return unsigned((entry >> _ROW_BITS) & _CLASS_MASK)


@helper
def row_of(entry: int) -> int:
    return unsigned(entry & _ROW_MASK)


@helper
def value_changes(entries: Ints, at: int) -> bool:
    """Whether there is a cut just before position `at`."""
    return bool((entries[unsigned(at - 1)] ^ entries[unsigned(at)]) >> _RANK_SHIFT != 0)


@kernel
def whole_span(values: Floats, limit: int) -> tuple[float, int]:
    """The lowest value and the length of the range, if all are whole and it is within `limit`."""
    low, high = np.inf, -np.inf
    for i in range(len(values)):
        value = values[i]
        if value == value:
            low, high = min(low, value), max(high, value)
            if not (high - low < limit and value == np.floor(value) and abs(value) < 2.0**52):
                return 0.0, 0
    return (low, int(high - low) + 1) if low <= high else (0.0, 1)


@kernel
def write_codes(values: Floats, origin: float, gap: int, out: NDArray[np.uint8]) -> None:
    for row in range(len(values)):
        out[row] = int(values[row] - origin) if values[row] == values[row] else gap


@kernel
def write_bins(codes: NDArray[np.uint8], first_bins: Ints, out: NDArray[np.uint16]) -> None:
    """Turn codes by column into bins by row, a cache's worth of rows at a time."""
    for start in range(0, len(out), 64):
        for column in range(len(codes)):
            first = first_bins[column]
            for row in range(start, min(start + 64, len(out))):
                out[unsigned(row), column] = codes[column, unsigned(row)] + first


@kernel
def write_keys(values: Floats, bits: Ints, skipped: float, out: Ints) -> int:
    """Write sort keys, and return their number: a value's leading bits over its position.

    Sorting these integers is several times as fast as `argsort`. `bits` is `values` viewed as
    integers. The value `skipped` gets no key; that is NaN for a dense column.
    """
    low_bits, n_keys = _position_mask(len(values)), 0
    for at in range(len(values)):
        value = values[at]
        magnitude = bits[at] & 0x7FFFFFFFFFFFFFFF
        ordered = -magnitude if value < 0.0 else magnitude
        out[unsigned(n_keys)] = (ordered & ~low_bits) | at
        n_keys += value != skipped and (value == value or skipped == skipped)
    return n_keys


@kernel
def settle_keys(values: Floats, keys: Ints) -> bool:
    """Turn sorted keys into positions, in the order of the values' trailing bits too.

    Returns False, with the positions still unsettled, if that is a job for a full sort.
    """
    low_bits, moves_left, leading = _position_mask(len(values)), 4 * len(keys) + 64, 0
    for i in range(len(keys)):
        at, to = keys[i] & low_bits, i
        tied, leading = keys[i] - at == leading, keys[i] - at
        while tied and to > 0 and moves_left > 0 and values[keys[to - 1]] > values[at]:
            keys[to] = keys[to - 1]
            to -= 1
            moves_left -= 1
        keys[to] = at
    return moves_left > 0


@kernel
def write_entries(values: Floats, rows: Ints, y: Ints, coded: bool, order: Ints) -> int:
    """Turn positions, in order of value, into entries. Returns a rank kept free for zero.

    If `coded`, the values are small whole numbers that serve as their own ranks.
    """
    rank, zero_rank, previous = 0, 0, np.nan
    for i in range(len(order)):
        at = unsigned(order[i])
        value = values[at]
        row = rows[at] if len(rows) else order[i]
        rank += value != previous
        previous = value
        zero_rank = rank + 1 if value < 0.0 else zero_rank
        own = int(value) if coded and value == value else rank + (value > 0.0)
        order[i] = entry_of(own if value == value else GAP_RANK, y[unsigned(row)], row)
    return zero_rank


@kernel
def count_entries(entries: Ints, spans: Ints, by_row: Ints) -> None:
    for slot in range(len(spans)):
        for i in range(spans[slot, 0], spans[slot, 1]):
            by_row[row_of(entries[unsigned(i)])] += 1


@helper
def _position_mask(n: int) -> int:
    mask = 0
    while mask < n:
        mask = 2 * mask + 1
    return mask
