"""C4.5's error-based pruning, with subtree raising."""

import math
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.branching import share_of, share_out, tally_branches
from nbc45.kernels.jit import helper, kernel, routine, unsigned
from nbc45.kernels.nodes import EPSILON, LEAF, Nodes, majority, total
from nbc45.kernels.routing import SHARED, Cells

_SLACK = 0.1  # a simpler tree wins if it is estimated to make at most this many more errors


class Pruning(NamedTuple):
    """The state of a tree being pruned. A node made a leaf only has its `kind` changed."""

    nodes: Nodes
    counts: Floats
    lookup: Floats
    cells: Cells
    y: Ints
    confidence: float
    z: float  # the normal quantile at 1 - confidence
    estimates: Floats  # of the subtree under each node that is pruned; NaN until then
    changed: Bools  # nodes whose rows are no longer those they were grown on
    shared: Bools  # rows that some test has shared out
    branches: Ints  # work area, one for each row
    stop: Bools  # another thread sets this to end the work early


class Batch(NamedTuple):
    """The rows on their way to a node: those with a value, and a share of those with a gap."""

    node: int
    rows: Ints
    weights: Floats
    gap_rows: Ints
    gap_weights: Floats
    share: float
    old_share: float  # applies to negative weights, see `_raised_estimate`
    starts: Ints  # on the way back up, where each branch's rows start; else empty


@helper
def leaf_estimate(counts: Floats, confidence: float, z: float) -> float:
    """The errors that a leaf is expected to make: the upper limit of a confidence interval."""
    n = total(counts)
    if n < EPSILON:
        return 0.0
    errors = n - counts[majority(counts)]
    e = max(errors, 1.0)
    if e + 0.5 >= n:
        extra = max(n - e, 0.0)
    else:
        p = (e + 0.5) / n
        spread = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        extra = n * (p + z * z / (2 * n) + spread) / (1 + z * z / n) - e
    if errors < 1.0:
        base = n * (1 - confidence ** (1 / n))
        extra = base + errors * (extra - base)
    return float(errors + extra)


@kernel
def leaf_estimates(counts: Floats, confidence: float, z: float, out: Floats) -> None:
    for node in range(len(counts)):
        out[node] = leaf_estimate(counts[node], confidence, z)


@kernel
def prune(state: Pruning, root: int, rows: Ints, weights: Floats) -> None:
    """Prune under `root`, children first. Given its rows, which this reorders, raise subtrees too."""
    nodes, counts, estimates, raising = state.nodes, state.counts, state.estimates, len(rows) > 0
    down = np.empty(0, np.int64)
    stack = [_whole(root, rows, weights, down)]
    while stack and not state.stop[0]:
        batch = stack.pop()
        at, node = batch.node, nodes[batch.node]
        first, n_children = node["first_child"], node["n_children"]
        as_leaf = leaf_estimate(counts[at], state.confidence, state.z)
        if node["kind"] == LEAF:
            estimates[at] = as_leaf
            continue
        rows, weights = _gathered(batch)
        if len(batch.starts) == 0:
            table, starts = _sort_into_branches(state, at, rows, weights)
            children = np.empty((n_children, counts.shape[1]), np.float64)
            shares = share_out(table, children)
            if raising:
                _recount(state, first, children)
            stack.append(_whole(at, rows, weights, starts))
            for b in range(n_children):
                if nodes[first + b]["kind"] == LEAF:
                    estimate = leaf_estimate(counts[first + b], state.confidence, state.z)
                    estimates[first + b] = estimate
                elif estimates[first + b] != estimates[first + b]:
                    stack.append(_batch(first + b, rows, weights, starts, b, shares[b], 0.0))
            continue
        as_subtree = total(estimates[first : first + n_children])
        heavy = first + _heaviest(counts[first : first + n_children])
        raised = as_leaf if raising else np.inf
        if raising and nodes[heavy]["kind"] != LEAF:
            raised = _raised_estimate(state, batch, heavy)
        if as_leaf - min(as_subtree, raised) - _SLACK < EPSILON:
            node["kind"], estimates[at] = LEAF, as_leaf
        elif raised - as_subtree - _SLACK < EPSILON:
            nodes[at], state.changed[at] = nodes[heavy], True
            stack.append(_whole(at, rows, weights, down))
        else:
            estimates[at] = as_subtree


@helper
def _heaviest(children: Floats) -> int:
    heavy, held = 0, 0.0
    for branch in range(len(children)):
        if held - total(children[branch]) < EPSILON:
            heavy, held = branch, total(children[branch])
    return heavy


@helper
def _recount(state: Pruning, first: int, children: Floats) -> None:
    """Store the children's class weights. A child that gets other rows must be pruned again."""
    for b in range(len(children)):
        for k in range(children.shape[1]):
            if abs(children[b, k] - state.counts[first + b, k]) > 1e-11 * children[b, k]:
                state.counts[first + b, k] = children[b, k]
                state.estimates[first + b], state.changed[first + b] = np.nan, True


@routine
def _raised_estimate(state: Pruning, batch: Batch, heavy: int) -> float:
    """The estimate for the heaviest child's subtree if it got all of its parent's rows.

    Its counts already hold its own rows, so it is enough to send down the difference: the other
    children's rows, and each row that is ever shared out, once with the negative of its old weight
    by the old shares and once anew. Where that is more work, all rows are sent from scratch.
    """
    nodes, counts, n_rows = state.nodes, state.counts, len(batch.rows)
    rows, weights = np.empty(2 * n_rows, np.int32), np.empty(2 * n_rows, np.float64)
    n_sent = _difference(state, batch, heavy, rows, weights)
    old = 1.0 if n_sent < n_rows else 0.0  # how much of the stored counts stands
    if n_sent >= n_rows:
        n_sent = n_rows
        for i in range(n_rows):
            rows[i], weights[i] = batch.rows[i], batch.weights[i]
    estimate, leaf = old * state.estimates[heavy], np.empty(counts.shape[1], np.float64)
    stack = [_whole(heavy, rows[:n_sent], weights[:n_sent], batch.starts[:0])]
    while stack:
        batch = stack.pop()
        rows, weights = _gathered(batch)
        table, starts = _sort_into_branches(state, batch.node, rows, weights)
        first, n_children = nodes[batch.node]["first_child"], nodes[batch.node]["n_children"]
        taken_back = table[n_children]  # from here on, only the gaps with a negative weight
        gaps = np.empty(len(leaf), np.float64)
        for k in range(len(leaf)):
            gaps[k] = taken_back[k] = 0.0
        for i in range(starts[n_children], len(rows)):
            gaps[state.y[rows[i]]] += max(weights[i], 0.0)
            taken_back[state.y[rows[i]]] += min(weights[i], 0.0)
        weight = total(counts[batch.node])
        old_known = known = old * weight + total(taken_back)
        for b in range(n_children):
            known += total(table[b])
        for b in range(n_children):
            child, old_share = first + b, total(counts[first + b]) / weight
            share = share_of(old_share * old_known + total(table[b]), known)
            if starts[b] == starts[b + 1] and (starts[n_children] == len(rows) or share == 0.0):
                continue
            if nodes[child]["kind"] != LEAF:
                stack.append(_batch(child, rows, weights, starts, b, share, old_share))
                continue
            for k in range(len(leaf)):
                leaf[k] = old * counts[child, k] + table[b, k]
                leaf[k] += share * gaps[k] + old_share * taken_back[k]
            estimate += leaf_estimate(leaf, state.confidence, state.z)
            estimate -= old * state.estimates[child]
    return float(estimate)


@helper
def _difference(state: Pruning, batch: Batch, heavy: int, rows: Ints, weights: Floats) -> int:
    """Write what the heaviest child would gain and lose, and return the number of items."""
    node, n_items = state.nodes[batch.node], 0
    b, gaps = heavy - node["first_child"], batch.starts[node["n_children"]]
    start, end = batch.starts[b], batch.starts[b + 1]
    old_share = total(state.counts[heavy]) / total(state.counts[batch.node])
    for i in range(len(batch.rows)):
        row, weight = batch.rows[i], batch.weights[i]
        own, shared = start <= i < end, state.shared[unsigned(row)]
        rows[unsigned(n_items)], weights[unsigned(n_items)] = row, weight
        n_items += shared or not own
        if shared and (own or i >= gaps):
            rows[n_items], weights[n_items] = row, -weight * (1.0 if own else old_share)
            n_items += 1
    return n_items


@routine
def _sort_into_branches(
    state: Pruning, at: int, rows: Ints, weights: Floats
) -> tuple[Floats, Ints]:
    """Order the rows by branch, gaps last. Returns the branch table and where each branch starts."""
    node, branches = state.nodes[at], state.branches
    n_children = node["n_children"]
    table = np.empty((n_children + 1, state.counts.shape[1]), np.float64)
    tally_branches(node, state.lookup, state.cells, state.y, rows, weights, branches, table)
    starts = np.empty(n_children + 3, np.int64)
    for b in range(len(starts)):
        starts[b] = 0
    for i in range(len(rows)):
        if branches[i] == SHARED:
            branches[i], state.shared[rows[i]] = n_children, True
        starts[unsigned(branches[i] + 2)] += 1
    for b in range(2, len(starts)):
        starts[b] += starts[b - 1]
    sorted_rows, sorted_weights = np.empty(len(rows), np.int32), np.empty(len(rows), np.float64)
    for i in range(len(rows)):
        to = unsigned(starts[unsigned(branches[i] + 1)])
        sorted_rows[to], sorted_weights[to] = rows[i], weights[i]
        starts[unsigned(branches[i] + 1)] += 1
    for i in range(len(rows)):
        rows[i], weights[i] = sorted_rows[i], sorted_weights[i]
    return table, starts


@routine
def _whole(node: int, rows: Ints, weights: Floats, starts: Ints) -> Batch:
    return Batch(node, rows, weights, rows[:0], weights[:0], 0.0, 0.0, starts)


@routine
def _batch(
    child: int, rows: Ints, weights: Floats, starts: Ints, b: int, share: float, old_share: float
) -> Batch:
    start, end, gaps = starts[b], starts[b + 1], starts[len(starts) - 3] if share else len(rows)
    return Batch(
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
def _gathered(batch: Batch) -> tuple[Ints, Floats]:
    """The batch's rows in one piece; copied only if there are gaps."""
    n_known, n_gaps = len(batch.rows), len(batch.gap_rows)
    if n_gaps == 0:
        return batch.rows, batch.weights
    rows, weights = np.empty(n_known + n_gaps, np.int32), np.empty(n_known + n_gaps, np.float64)
    for i in range(n_known):
        rows[i], weights[i] = batch.rows[i], batch.weights[i]
    for i in range(n_gaps):
        weight = batch.gap_weights[i]
        rows[n_known + i] = batch.gap_rows[i]
        weights[n_known + i] = weight * (batch.share if weight > 0.0 else batch.old_share)
    return rows, weights
