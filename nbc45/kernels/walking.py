"""All the ways of rows through a tree. A row with a gap goes down every branch.

Rows times the nodes that they visit can be far more than memory holds, so rows are walked a few at
a time. A walk need not follow them into the leaves: a test of 10,000 branches is then one step.
"""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.descent import SHARED, Cells, branch_of, cell, unpacked
from nbc45.kernels.jit import helper, kernel, loop, routine, unsigned
from nbc45.kernels.nodes import EPSILON, LEAF, Nodes

TOGETHER = 64  # rows; no step of theirs waits for another's
_TRAIL_CELLS = 2**18


class Routes(NamedTuple):
    """A tree, the rows to walk through it, and how far."""

    nodes: Nodes
    lookup: Floats
    weight: Floats
    cells: Cells
    onward: Ints  # for each id and one more, the first from there on that is followed
    closed: Bools  # nodes that rows visit but do not leave


class Answers(NamedTuple):
    """By node and class, what a row gets: probabilities or votes."""

    own: Floats  # if it ends at the node
    of_leaves: Floats  # from the node's children that are leaves, if it has a gap there


class Trail(NamedTuple):
    """The visits of some rows, parents first. It starts with each row's first."""

    owners: Ints  # a position among those rows
    nodes: Ints
    shares: Floats
    above: Ints  # the visit to the parent
    taken: Ints  # the child that the row goes to, SHARED, or the node itself if it is closed


@routine
def trail_for(routes: Routes, n_classes: int) -> Trail:
    """Long enough for one row at least, and short enough to hold classes for each visit."""
    n_nodes = len(routes.nodes)
    size = max(min(TOGETHER * n_nodes, _TRAIL_CELLS // n_classes), n_nodes) + 1
    owners, nodes = np.empty(size, np.int64), np.empty(size, np.int64)
    above, taken = np.empty(size, np.int64), np.empty(size, np.int64)
    return Trail(owners, nodes, np.empty(size, np.float64), above, taken)


@loop
def walk(routes: Routes, rows: Ints, starts: Ints, trail: Trail) -> tuple[int, int]:
    """Walk the first few rows, each from its start. Returns their number, and that of visits."""
    n_rows, room = min(len(rows), TOGETHER, len(trail.nodes) - 1), len(trail.nodes) - 1
    while True:
        for i in range(n_rows):
            trail.owners[i], trail.nodes[i], trail.shares[i] = i, starts[i], 1.0
        done, n_visits = 0, n_rows
        while done < n_visits <= room:
            n_visits = _step(routes, rows, done, n_visits, trail)
            done += 1
        if n_visits <= room:
            return n_rows, n_visits
        n_rows //= 2


@helper
def _step(routes: Routes, rows: Ints, visit: int, n_visits: int, trail: Trail) -> int:
    j = unsigned(visit)
    owner, at, share = trail.owners[j], trail.nodes[j], trail.shares[j]
    node, trail.taken[j] = routes.nodes[unsigned(at)], at
    if routes.closed[unsigned(at)]:
        return n_visits
    value = cell(routes.cells, rows[unsigned(owner)], node["feature"])
    branch, first = branch_of(unpacked(node, SHARED), routes.lookup, value), node["first_child"]
    if branch != SHARED:
        trail.taken[j] = first + branch
        _add_visit(n_visits, owner, first + branch, share, visit, trail)
        return n_visits + int(is_followed(routes, first + branch))
    trail.taken[j], child = SHARED, routes.onward[first]
    while child < first + node["n_children"] and n_visits < len(trail.nodes):
        part = share * routes.weight[child] / routes.weight[at]
        _add_visit(n_visits, owner, child, part, visit, trail)
        n_visits += int(routes.weight[child] >= EPSILON)
        child = routes.onward[child + 1]
    return n_visits


@helper
def _add_visit(visit: int, owner: int, node: int, share: float, above: int, trail: Trail) -> None:
    j = unsigned(visit)
    trail.owners[j], trail.nodes[j], trail.shares[j], trail.above[j] = owner, node, share, above


@helper
def is_followed(routes: Routes, node: int) -> bool:
    return bool(routes.onward[unsigned(node)] == node)


@helper
def add_ending(routes: Routes, answers: Answers, trail: Trail, visit: int, out: Floats) -> None:
    """Add what a row gets at this visit and at no later one, in a walk that follows the tests."""
    j = unsigned(visit)
    at, taken, share = trail.nodes[j], trail.taken[j], trail.shares[j]
    if taken == SHARED:
        for k in range(len(out)):
            out[k] += share * answers.of_leaves[unsigned(at), k]
    elif taken == at or not is_followed(routes, taken):
        for k in range(len(out)):
            out[k] += share * answers.own[unsigned(taken), k]


@kernel
def fold_leaves(nodes: Nodes, weight: Floats, answers: Answers) -> None:
    """Fill in `of_leaves`, which comes as zeros."""
    for at in range(len(nodes)):
        first = nodes[at]["first_child"]
        for child in range(first, first + nodes[at]["n_children"]):
            if nodes[child]["kind"] == LEAF and min(weight[child], weight[at]) >= EPSILON:
                for k in range(answers.own.shape[1]):
                    answers.of_leaves[at, k] += weight[child] / weight[at] * answers.own[child, k]


@kernel
def blend(routes: Routes, answers: Answers, rows: Ints, starts: Ints, out: Floats) -> None:
    """Add to `out` the answers of the nodes where each row ends, by its share in each."""
    trail, first = trail_for(routes, 1), 0
    while first < len(rows):
        n_rows, n_visits = walk(routes, rows[first:], starts[first:], trail)
        for j in range(n_visits):
            add_ending(routes, answers, trail, j, out[unsigned(first + trail.owners[j])])
        first += n_rows


@kernel
def add_reach(routes: Routes, rows: Ints, y: Ints, weights: Floats, out: Floats) -> None:
    """Write the rows' weight by node and class into zeros, from a walk that follows the tests."""
    trail, first, roots = trail_for(routes, 1), 0, np.zeros(TOGETHER, np.int64)
    gaps = np.zeros(out.shape)
    while first < len(rows):
        n_rows, n_visits = walk(routes, rows[first:], roots, trail)
        for j in range(n_visits):
            row, taken = unsigned(first + trail.owners[j]), trail.taken[j]
            k, weight = unsigned(y[row]), weights[row] * trail.shares[j]
            if j < n_rows:
                out[0, k] += weight
            if taken == SHARED:
                gaps[trail.nodes[j], k] += weight
            elif taken:
                out[unsigned(taken), k] += weight
        first += n_rows
    for at in range(len(out)):
        start, weight = routes.nodes[at]["first_child"], routes.weight[at]
        for child in range(start, start + routes.nodes[at]["n_children"]):
            if min(routes.weight[child], weight) >= EPSILON:
                for k in range(out.shape[1]):
                    out[child, k] += gaps[at, k] * routes.weight[child] / weight


class Listing(NamedTuple):
    """Visits grouped by row or by node, like a sparse matrix."""

    starts: Ints
    others: Ints  # each visit's node, or its row's position
    shares: Floats
    taken: Ints


@kernel
def list_visits(
    routes: Routes, rows: Ints, by_node: bool, wanted: Bools, places: Ints, out: Listing
) -> None:
    """Count the visits to `wanted` nodes on in `places`; write them there, if `out` has room."""
    trail, first, roots = trail_for(routes, 1), 0, np.zeros(TOGETHER, np.int64)
    while first < len(rows):
        n_rows, n_visits = walk(routes, rows[first:], roots, trail)
        for j in range(n_visits):
            row, at = first + trail.owners[j], trail.nodes[j]
            if wanted[unsigned(at)]:
                group = unsigned(at if by_node else row)
                to = unsigned(places[group])
                places[group] += 1
                if len(out.others):
                    out.others[to] = row if by_node else at
                    out.shares[to], out.taken[to] = trail.shares[j], trail.taken[j]
        first += n_rows
