"""What raising a subtree would do to the estimate of errors."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.branching import share_of
from nbc45.kernels.jit import helper, routine, unsigned
from nbc45.kernels.nodes import LEAF, total
from nbc45.kernels.pruning.estimates import leaf_estimate
from nbc45.kernels.pruning.parcels import (
    Parcel,
    PruningState,
    Spare,
    child_parcel,
    gathered,
    sort_into_branches,
    whole_parcel,
)


@routine
def raised_estimate(state: PruningState, spare: Spare, parcel: Parcel, heavy: int) -> float:
    """The estimate for the heaviest child's subtree if it got all of its parent's rows.

    Its counts already hold its own rows, so it is enough to send down the difference: the other
    children's rows, and each row that is ever shared out, once with the negative of its old weight
    by the old shares and once anew. Where that is more work, all rows are sent from scratch.
    """
    nodes, counts, n_rows = state.nodes, state.counts, len(parcel.rows)
    rows, weights = np.empty(n_rows + 2, np.int32), np.empty(n_rows + 2, np.float64)
    n_sent = _difference(state, parcel, heavy, rows, weights)
    old = 1.0 if n_sent < n_rows else 0.0  # how much of the stored counts stands
    if n_sent >= n_rows:
        n_sent = n_rows
        for i in range(n_rows):
            rows[i], weights[i] = parcel.rows[i], parcel.weights[i]
    estimate, table = old * state.estimates[heavy], spare.table
    leaf, gaps = spare.children[0], spare.children[1]
    stack = [whole_parcel(heavy, rows[:n_sent], weights[:n_sent], parcel.starts[:0])]
    while stack:
        parcel = stack.pop()
        sent, weighing = gathered(parcel)
        first, n_children = nodes[parcel.node]["first_child"], nodes[parcel.node]["n_children"]
        starts = np.empty(n_children + 3, np.int64)
        sort_into_branches(state, spare, parcel.node, sent, weighing, starts)
        taken_back = table[n_children]  # from here on, only the gaps with a negative weight
        for k in range(len(leaf)):
            gaps[k] = taken_back[k] = 0.0
        for i in range(starts[n_children], len(sent)):
            gaps[state.y[sent[i]]] += max(weighing[i], 0.0)
            taken_back[state.y[sent[i]]] += min(weighing[i], 0.0)
        weight = total(counts[parcel.node])
        old_known = known = old * weight + total(taken_back)
        for b in range(n_children):
            known += total(table[b])
        for b in range(n_children):
            child, old_share = first + b, total(counts[first + b]) / weight
            share = share_of(old_share * old_known + total(table[b]), known)
            if starts[b] == starts[b + 1] and (starts[n_children] == len(sent) or share == 0.0):
                continue
            if nodes[child]["kind"] != LEAF:
                stack.append(child_parcel(child, sent, weighing, starts, b, share, old_share))
                continue
            for k in range(len(leaf)):
                leaf[k] = old * counts[child, k] + table[b, k]
                leaf[k] += share * gaps[k] + old_share * taken_back[k]
            estimate += leaf_estimate(leaf, state.confidence, state.z)
            estimate -= old * state.estimates[child]
    return float(estimate)


@helper
def _difference(
    state: PruningState, parcel: Parcel, heavy: int, rows: Ints, weights: Floats
) -> int:
    """Write what the heaviest child would gain and lose, and return the number of items."""
    node, n_items = state.nodes[parcel.node], 0
    b, gaps = heavy - node["first_child"], parcel.starts[node["n_children"]]
    start, end = parcel.starts[b], parcel.starts[b + 1]
    old_share = total(state.counts[heavy]) / total(state.counts[parcel.node])
    for i in range(len(parcel.rows)):
        row, weight = parcel.rows[i], parcel.weights[i]
        own, shared = start <= i < end, state.shared[unsigned(row)]
        rows[unsigned(n_items)], weights[unsigned(n_items)] = row, weight
        n_items += shared or not own
        if shared and (own or i >= gaps):
            rows[n_items], weights[n_items] = row, -weight * (1.0 if own else old_share)
            n_items += 1
        if n_items >= len(parcel.rows):
            break
    return n_items
