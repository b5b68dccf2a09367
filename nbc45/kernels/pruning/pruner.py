"""C4.5's error-based pruning, with subtree raising."""

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.branching import share_out
from nbc45.kernels.figures import gain_and_iv
from nbc45.kernels.jit import helper, kernel
from nbc45.kernels.nodes import EPSILON, LEAF, total
from nbc45.kernels.pruning.estimates import SLACK, leaf_estimate
from nbc45.kernels.pruning.parcels import (
    Parcel,
    PruningState,
    Spare,
    child_parcel,
    gathered,
    sort_into_branches,
    whole_parcel,
)
from nbc45.kernels.pruning.raising import raised_estimate

#: In levels. A raised subtree is pruned again, so on a long chain the time grows with its cube.
TALLEST_RAISED = 250


@kernel
def prune(state: PruningState, spare: Spare, parcel: Parcel, budget: int) -> list[Parcel]:
    """Prune under a node, children first, for about `budget` steps; return what is left to do.

    With the node's rows, which this reorders, it raises subtrees too. A test whose rows change gets
    its IV anew, and its gain before the charge.
    """
    nodes, counts, estimates, raising = state.nodes, state.counts, state.estimates, len(state.y) > 0
    stack, down = [parcel], np.empty(0, np.int64)
    while stack and budget > 0:
        parcel = stack.pop()
        at, node = parcel.node, nodes[parcel.node]
        first, n_children = node["first_child"], node["n_children"]
        as_leaf = leaf_estimate(counts[at], state.confidence, state.z)
        if node["kind"] == LEAF:
            estimates[at] = as_leaf
            continue
        rows, weights = gathered(parcel)
        budget -= 8 * len(rows) + n_children
        if len(parcel.starts) == 0:
            starts, shares = np.empty(n_children + 3, np.int64), spare.shares
            sort_into_branches(state, spare, at, rows, weights, starts)
            children = spare.children[:n_children]
            share_out(spare.table, children, shares)
            if raising:
                _recount(state, first, children)
            if state.changed[at]:
                node["gain"], node["iv"] = gain_and_iv(spare.table[:n_children], total(counts[at]))
            stack.append(whole_parcel(at, rows, weights, starts))
            for b in range(n_children):
                if nodes[first + b]["kind"] == LEAF:
                    estimate = leaf_estimate(counts[first + b], state.confidence, state.z)
                    estimates[first + b] = estimate
                elif estimates[first + b] != estimates[first + b]:
                    stack.append(child_parcel(first + b, rows, weights, starts, b, shares[b], 0.0))
            continue
        as_subtree = total(estimates[first : first + n_children])
        heavy = first + _heaviest(counts[first : first + n_children])
        raised = np.inf
        if raising and nodes[heavy]["kind"] != LEAF and state.heights[heavy] <= TALLEST_RAISED:
            raised = raised_estimate(state, spare, parcel, heavy)
        spare.weighed[0], spare.weighed[1], spare.weighed[2] = as_leaf, as_subtree, raised
        if as_leaf - min(as_subtree, raised) - SLACK < EPSILON:
            node["kind"], estimates[at], state.heights[at] = LEAF, as_leaf, 0
        elif raised - as_subtree - SLACK < EPSILON:
            nodes[at], state.changed[at] = nodes[heavy], True
            stack.append(whole_parcel(at, rows, weights, down))
        else:
            estimates[at], state.heights[at] = as_subtree, 0
            for child in range(first, first + n_children):
                state.heights[at] = max(state.heights[at], state.heights[child] + 1)
    return stack


@helper
def _heaviest(children: Floats) -> int:
    heavy, held = 0, 0.0
    for branch in range(len(children)):
        if held - total(children[branch]) < EPSILON:
            heavy, held = branch, total(children[branch])
    return heavy


@helper
def _recount(state: PruningState, first: int, children: Floats) -> None:
    """Store the children's class weights. A child that gets other rows must be pruned again."""
    for b in range(len(children)):
        for k in range(children.shape[1]):
            if abs(children[b, k] - state.counts[first + b, k]) > 1e-11 * children[b, k]:
                state.counts[first + b, k] = children[b, k]
                state.estimates[first + b], state.changed[first + b] = np.nan, True
