"""A feature's entries in blocks: their class weights, a bound on their cuts, and their steps."""

import math

from nbc45.arrays import Floats, Ints
from nbc45.kernels.growing.entries import class_of, row_of, value_changes
from nbc45.kernels.growing.layout import Scan
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.logarithm import xlogx_each
from nbc45.kernels.nodes import total

_FEW = 32  # up to this many entries make a single block
_PACKED = 8  # up to this many classes are tallied in the bytes of one integer
MOST_LANES = 4


def most_blocks(n_entries: int) -> int:
    return 4 * math.isqrt(n_entries) + 16


def most_steps(n_entries: int, n_classes: int) -> int:
    """Of one block."""
    return 2 * math.isqrt(n_entries) + 4 * n_classes + _FEW


@helper
def cleared_lanes(n_items: int, scan: Scan) -> int:
    """How many copies of a tally by class take turns, so that no addition waits for the last."""
    n_lanes = MOST_LANES if len(scan.known) <= _PACKED and n_items > 2 * _FEW else 1
    for i in range(n_lanes * len(scan.known)):
        scan.lanes[i] = 0.0
    return n_lanes


@helper
def sum_lanes(n_lanes: int, lanes: Floats, counts: Floats) -> None:
    for k in range(len(counts)):
        count = 0.0
        for lane in range(n_lanes):
            count += lanes[unsigned(k * n_lanes + lane)]
        counts[k] = count


@helper
def tally_blocks(entries: Ints, unit: bool, scan: Scan) -> int:
    """Fill in `ends`, `prefix` and `known`. Blocks end at cuts, and are short near the edges."""
    prefix, weight_of = scan.prefix, scan.weight_of
    n, n_classes = len(entries), len(scan.known)
    block, end, lanes, n_lanes = 0, 0, scan.lanes, cleared_lanes(n, scan)
    while end < n:
        start = end
        size = max(4 + n_classes, int(2.0 * math.sqrt(min(start, n - start))))
        end = tail = n if n <= _FEW + n_classes else min(start + size, n)
        while end < n and not value_changes(entries, end):
            end += 1
        block += 1
        scan.ends[block], scan.tails[block] = end, tail if end - tail > n_classes else end
        if unit and n_classes <= _PACKED:
            for chunk in range(start, end, 127):
                packed = unsigned(0)
                for i in range(chunk, min(chunk + 127, end)):
                    packed += unsigned(1) << (class_of(entries[unsigned(i)]) * unsigned(8))
                for k in range(n_classes):
                    lanes[unsigned(k * n_lanes)] += int(packed >> unsigned(8 * k)) & 255
        else:
            for i in range(start, end):
                entry = entries[unsigned(i)]
                lane = class_of(entry) * unsigned(n_lanes) + unsigned(i & (n_lanes - 1))
                lanes[lane] += weight_of[row_of(entry)]
        sum_lanes(n_lanes, lanes, prefix[block])
    for k in range(n_classes):
        scan.known[k] = prefix[block, k]
    return block


@helper
def bound_blocks(
    n_blocks: int, first: int, last: int, known: float, before: float, scan: Scan
) -> float:
    """Fill in `bounds`, and return the largest drop at an allowed end of a block.

    The drop is a sum of convex terms, one for each class, less a convex term for the two sides'
    weights. Within a block each of the former lies under its chord, and the latter sags below its
    chord by a bounded amount.
    """
    n_classes, terms, at = len(scan.known), scan.terms, 0
    half = (n_blocks + 1) * (n_classes + 1)  # the terms left of each block's end, then those right
    for block in range(n_blocks + 1):
        left = 0.0
        for k in range(n_classes):
            count = scan.prefix[block, k]
            terms[unsigned(at + k)], terms[unsigned(half + at + k)] = count, scan.known[k] - count
            left += count
        at += n_classes + 1
        terms[unsigned(at - 1)], terms[unsigned(half + at - 1)] = left, known - left
        scan.bounds[block] = left
    xlogx_each(terms[: 2 * half], scan.whole[0])
    for i in range(half):
        terms[i] += terms[unsigned(half + i)]
    left, drop, best = 0.0, 0.0, 0.0
    for block in range(1, n_blocks + 1):
        at, new_left = block * (n_classes + 1), scan.bounds[block]
        step, sides = max(new_left - left, 1e-300), terms[unsigned(at + n_classes)]
        curvature = 1.0 / max(left, 1e-300) + 1.0 / max(known - new_left, 1e-300)
        bound = drop + step * min(0.1804 * step * curvature, 1.0) + 1e-3
        slope, drop = (sides - terms[unsigned(at - 1)]) / step, before - sides
        for k in range(n_classes):
            rise = terms[unsigned(at + k)] - terms[unsigned(at + k - n_classes - 1)]
            bound += max(rise - (scan.prefix[block, k] - scan.prefix[block - 1, k]) * slope, 0.0)
            drop += terms[unsigned(at + k)]
        scan.bounds[block], left = bound, new_left
        if first <= scan.ends[block] <= last:
            best = max(best, drop)
    return best


@helper
def bound_gini_blocks(n_blocks: int, first: int, last: int, known: float, scan: Scan) -> float:
    """`bound_blocks` for Gini's index.

    The drop is Σd²·(1/left + 1/right), where d is how far a class's weight on the left exceeds its
    share. Within a block d is furthest off if that class's rows come first, or last.
    """
    left, best = 0.0, 0.0
    for block in range(1, n_blocks + 1):
        new_left, furthest, at_end = total(scan.prefix[block]), 0.0, 0.0
        for k in range(len(scan.known)):
            share, start = scan.known[k] / known, scan.prefix[block - 1, k]
            own, excess = scan.prefix[block, k] - start, start - share * left
            high, low = excess + own * (1 - share), excess - (new_left - left - own) * share
            furthest += max(high * high, low * low)
            at_end += (high + low - excess) ** 2
        sides = new_left * (known - new_left)
        narrowest = max(min(left * (known - left), sides), 1e-100)
        scan.bounds[block], left = furthest * known / narrowest + 1e-3, new_left
        if first <= scan.ends[block] <= last and min(left, known - left) > 1e-3 * known:
            best = max(best, at_end * known / sides)
    return best


@helper
def list_steps(
    entries: Ints, block: int, first: int, end: int, afresh: bool, known: float, scan: Scan
) -> int:
    """Fill in `steps`, and four `terms` for each: its class's weight and all weight, by side."""
    counts, n_steps, left = scan.left, 0, total(scan.prefix[block - 1])
    for k in range(len(counts)):
        counts[k] = scan.prefix[block - 1, k]
        if afresh:
            n_steps = _add_step(n_steps, k, counts[k], left, known, 0, scan)
    tail = min(scan.tails[block], end)
    for at in range(scan.ends[block - 1] + 1, tail + 1):
        entry = entries[unsigned(at - 1)]
        k, weight = class_of(entry), scan.weight_of[row_of(entry)]
        counts[k] += weight
        left += weight
        cut = at * ((at >= first) & value_changes(entries, at))
        n_steps = _add_step(n_steps, k, counts[k], left, known, cut, scan)
    if tail < end == scan.ends[block]:
        left = total(scan.prefix[block])
        for k in range(len(counts)):
            cut = end * (k == len(counts) - 1)
            n_steps = _add_step(n_steps, k, scan.prefix[block, k], left, known, cut, scan)
    return n_steps


@helper
def _add_step(i: int, k: int, count: float, left: float, known: float, cut: int, scan: Scan) -> int:
    step, terms = scan.steps[unsigned(i)], scan.terms
    step["left"], step["label"], step["cut"] = left, k, cut
    terms[unsigned(4 * i)], terms[unsigned(4 * i + 1)] = count, scan.known[unsigned(k)] - count
    terms[unsigned(4 * i + 2)], terms[unsigned(4 * i + 3)] = left, known - left
    return i + 1
