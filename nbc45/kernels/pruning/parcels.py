"""The pruner's state, and the parcels of rows that it sends down the tree."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.branching import tally_branches
from nbc45.kernels.descent import Cells
from nbc45.kernels.jit import helper, loop, routine, unsigned
from nbc45.kernels.nodes import Nodes


class PruningState(NamedTuple):
    """The state of a tree being pruned. A node made a leaf only has its `kind` changed."""

    nodes: Nodes
    counts: Floats
    lookup: Floats
    cells: Cells
    y: Ints
    confidence: float
    z: float  # the normal quantile at 1 - confidence
    estimates: Floats  # of the subtree under each node that is pruned; NaN until then
    heights: Ints  # likewise, in levels
    changed: Bools  # nodes whose rows are no longer those they were grown on
    shared: Bools  # rows that some test has shared out


class Spare(NamedTuple):
    """Work area for one thread."""

    branches: Ints  # by place in a parcel
    rows: Ints
    weights: Floats
    chunk: Floats
    table: Floats  # class weights by branch, and last those of the gaps
    children: Floats
    shares: Floats
    weighed: Floats  # the estimates for the node last judged: as a leaf, as it is, and raised


class Parcel(NamedTuple):
    """The rows on their way to a node: those with a value, and a share of those with a gap."""

    node: int
    rows: Ints
    weights: Floats
    gap_rows: Ints
    gap_weights: Floats
    share: float
    old_share: float  # applies to negative weights, see `raising.raised_estimate`
    starts: Ints  # on the way back up, where each branch's rows start; else empty


@routine
def whole_parcel(node: int, rows: Ints, weights: Floats, starts: Ints) -> Parcel:
    return Parcel(node, rows, weights, rows[:0], weights[:0], 0.0, 0.0, starts)


@routine
def child_parcel(
    child: int, rows: Ints, weights: Floats, starts: Ints, b: int, share: float, old_share: float
) -> Parcel:
    start, end, gaps = starts[b], starts[b + 1], starts[len(starts) - 3] if share else len(rows)
    return Parcel(
        child,
        rows[start:end],
        weights[start:end],
        rows[gaps:],
        weights[gaps:],
        share,
        old_share,
        starts[:0],
    )


@routine
def gathered(parcel: Parcel) -> tuple[Ints, Floats]:
    """The parcel's rows in one piece; copied only if there are gaps."""
    n_known, n_gaps = len(parcel.rows), len(parcel.gap_rows)
    if n_gaps == 0:
        return parcel.rows, parcel.weights
    rows, weights = np.empty(n_known + n_gaps, np.int32), np.empty(n_known + n_gaps, np.float64)
    for i in range(n_known):
        rows[i], weights[i] = parcel.rows[i], parcel.weights[i]
    for i in range(n_gaps):
        weight = parcel.gap_weights[i]
        rows[n_known + i] = parcel.gap_rows[i]
        weights[n_known + i] = weight * (parcel.share if weight > 0.0 else parcel.old_share)
    return rows, weights


@helper
def sort_into_branches(
    state: PruningState, spare: Spare, at: int, rows: Ints, weights: Floats, starts: Ints
) -> None:
    """Order the rows by branch, gaps last. Fill in `spare.table` and where each branch starts."""
    node, branches, table = state.nodes[at], spare.branches, spare.table
    tally_branches(
        node, state.lookup, state.cells, state.y, rows, weights, branches, table, spare.chunk
    )
    for i in range(len(rows)):
        spare.rows[i], spare.weights[i] = rows[i], weights[i]
    _deal(branches[: len(rows)], spare.rows, spare.weights, rows, weights, starts)
    for i in range(starts[node["n_children"]], len(rows)):
        state.shared[unsigned(rows[i])] = True


@loop
def _deal(
    branches: Ints, rows: Ints, weights: Floats, to_rows: Ints, to_weights: Floats, starts: Ints
) -> None:
    """A counting sort. Most tests have two branches, whose counters fit in registers."""
    if len(starts) == 2 + 3:
        first, second, gap = 0, 0, len(branches)
        for i in range(len(branches)):
            second += branches[i] == 0
            gap -= branches[i] == 2
        starts[0], starts[1], starts[2], starts[3] = 0, second, gap, len(branches)
        for i in range(len(branches)):
            is_second, is_gap = branches[i] & 1, branches[i] >> 1
            to = unsigned(first + is_second * (second - first) + is_gap * (gap - first))
            to_rows[to], to_weights[to] = rows[i], weights[i]
            first, second, gap = first + 1 - is_second - is_gap, second + is_second, gap + is_gap
        return
    for b in range(len(starts)):
        starts[b] = 0
    for i in range(len(branches)):
        starts[unsigned(branches[i] + 2)] += 1
    for b in range(2, len(starts)):
        starts[b] += starts[b - 1]
    for i in range(len(branches)):
        b = unsigned(branches[i] + 1)
        to = starts[b]
        starts[b], to_rows[unsigned(to)], to_weights[unsigned(to)] = to + 1, rows[i], weights[i]
