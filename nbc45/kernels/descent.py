"""The way of a row through a tree."""

from typing import NamedTuple, TypeAlias

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.kernels.jit import helper, kernel, unsigned
from nbc45.kernels.nodes import (
    EPSILON,
    EQUALS,
    GROUPS,
    LEAF,
    MULTIWAY,
    THRESHOLD,
    Node,
    Nodes,
)

SHARED = -1  # the branch of a row whose value is missing: it takes them all
_DENSE = np.empty(0, np.int64)
_LANES = 128  # rows that descend in step, so that their memory reads overlap


#: A node's kind, threshold, branch for a gap, place in `lookup` and last branch for a value. Unlike
#: a record, a tuple stays in registers through a loop.
Test: TypeAlias = tuple[int, float, int, int, int]


class Cells(NamedTuple):
    """A dense or sparse matrix in the one form that kernels are compiled for."""

    data: Floats
    row_stride: int
    column_stride: int
    row_starts: Ints  # CSR; empty if dense
    columns: Ints


def cells_of(X: Matrix) -> Cells:
    """View an encoded matrix as Cells; contiguous data is not copied."""
    if not isinstance(X, np.ndarray):
        starts, columns = X.indptr.astype(np.int64), X.indices.astype(np.int64)
        return Cells(_read_only(X.data), 0, 0, starts, columns)
    if X.flags.f_contiguous:
        return Cells(_read_only(X.T), 1, X.shape[0], _DENSE, _DENSE)
    return Cells(_read_only(X), X.shape[1], 1, _DENSE, _DENSE)


def _read_only(values: Floats) -> Floats:
    flat = np.require(values, np.float64, ["C", "A"]).reshape(-1)
    flat.flags.writeable = False
    return flat


@helper
def _dense_cell(cells: Cells, row: int, column: int) -> float:
    value: float = cells.data[unsigned(row * cells.row_stride + column * cells.column_stride)]
    return value


@helper
def cell(cells: Cells, row: int, column: int) -> float:
    value: float = 0.0
    if len(cells.row_starts) == 0:
        value = _dense_cell(cells, row, column)
    else:
        low, high = cells.row_starts[row], cells.row_starts[row + 1]
        while low < high:
            middle = (low + high) >> 1
            if cells.columns[middle] == column:
                value = cells.data[middle]
                break
            if cells.columns[middle] < column:
                low = middle + 1
            else:
                high = middle
    return value


@helper
def unpacked(node: Node, shared: int) -> Test:
    """A node's test. A gap gives `shared`, unless it has or joins a branch."""
    last, side = node["n_children"] - 1, node["gap_side"]
    gap = last if node["gap_branch"] else shared if side < 0 else side
    return node["kind"], node["threshold"], gap, node["lookup_at"], last - node["gap_branch"]


@helper
def branch_of(test: Test, lookup: Floats, value: float) -> int:
    """The branch that a value takes at an inner node."""
    kind, threshold, gap, lookup_at, last = test
    known = value if value == value else 0.0
    if kind == THRESHOLD:
        branch = int(known > threshold)
    elif kind == MULTIWAY:
        branch = int(np.int32(known))
    elif kind == EQUALS:
        branch = int(known != threshold)
    elif kind == GROUPS:
        branch = int(lookup[lookup_at + int(known)])
    else:
        branch = 0
        while branch < last and known > lookup[lookup_at + branch]:
            branch += 1
    return branch if value == value else gap


@helper
def walk(
    nodes: Nodes,
    lookup: Floats,
    weight: Floats,
    cells: Cells,
    row: int,
    start: int,
    visited: Ints,
    shares: Floats,
) -> int:
    """List the nodes that a row visits from `start` down, parents first, with its share at each.

    Returns their number. `visited` and `shares` need room for every node.
    """
    visited[0], shares[0] = start, 1.0
    n_done, n_visited = 0, 1
    while n_done < n_visited:
        at, share = visited[n_done], shares[n_done]
        n_done += 1
        node = nodes[at]
        if node["kind"] == LEAF:
            continue
        branch = branch_of(unpacked(node, SHARED), lookup, cell(cells, row, node["feature"]))
        if branch != SHARED:
            visited[n_visited], shares[n_visited] = node["first_child"] + branch, share
            n_visited += 1
            continue
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            if weight[child] >= EPSILON:
                visited[n_visited], shares[n_visited] = child, share * weight[child] / weight[at]
                n_visited += 1
    return n_visited


@kernel
def descend(nodes: Nodes, lookup: Floats, cells: Cells, stops: Ints) -> None:
    """Move each row down from the node in `stops` to a leaf, or to a test that shares it out."""
    rows, others = np.empty(_LANES, np.int64), np.empty(_LANES, np.int64)
    usual = LEAF if len(cells.row_starts) else THRESHOLD  # its steps get a tight loop of their own
    for first in range(0, len(stops), _LANES):
        n_moving = min(_LANES, len(stops) - first)
        for lane in range(n_moving):
            rows[lane] = first + lane
        while n_moving:
            n_lanes, n_moving, n_others = n_moving, 0, 0
            for lane in range(n_lanes):
                row = rows[unsigned(n_moving)] = rows[lane]
                n_moving += nodes[unsigned(stops[unsigned(row)])]["kind"] != LEAF
            for lane in range(n_moving):
                row = rows[lane]
                node = nodes[unsigned(stops[unsigned(row)])]
                value = (
                    _dense_cell(cells, row, node["feature"]) if node["kind"] == usual else np.nan
                )
                if value == value:
                    stops[unsigned(row)] = node["first_child"] + (value > node["threshold"])
                else:
                    others[unsigned(n_others)] = lane
                    n_others += 1
            for i in range(n_others):
                lane = others[n_others - 1 - i]
                row = rows[unsigned(lane)]
                node = nodes[unsigned(stops[unsigned(row)])]
                value = cell(cells, row, node["feature"])
                branch = branch_of(unpacked(node, SHARED), lookup, value)
                if branch == SHARED:
                    n_moving -= 1
                    rows[lane] = rows[n_moving]
                else:
                    stops[unsigned(row)] = node["first_child"] + branch


@kernel
def blend(
    nodes: Nodes,
    lookup: Floats,
    weight: Floats,
    proba: Floats,
    cells: Cells,
    rows: Ints,
    starts: Ints,
    out: Floats,
) -> None:
    """Add to `out` the probabilities of the leaves that each row reaches, by its share in each."""
    visited, shares = np.empty(len(nodes), np.int64), np.empty(len(nodes), np.float64)
    for i in range(len(rows)):
        for j in range(walk(nodes, lookup, weight, cells, rows[i], starts[i], visited, shares)):
            if nodes[visited[j]]["kind"] == LEAF:
                for k in range(out.shape[1]):
                    out[i, k] += shares[j] * proba[visited[j], k]


@kernel
def list_visits(
    nodes: Nodes,
    lookup: Floats,
    weight: Floats,
    cells: Cells,
    starts: Ints,
    all_visited: Ints,
    all_shares: Floats,
) -> None:
    """Write every row's walk in CSR form. `starts` is filled in even if the rest has no room."""
    visited, shares = np.empty(len(nodes), np.int64), np.empty(len(nodes), np.float64)
    for row in range(len(starts) - 1):
        n_visited = walk(nodes, lookup, weight, cells, row, 0, visited, shares)
        starts[row + 1] = starts[row] + n_visited
        if starts[row + 1] <= len(all_visited):
            for j in range(n_visited):
                all_visited[starts[row] + j], all_shares[starts[row] + j] = visited[j], shares[j]
