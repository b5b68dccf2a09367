"""The way of a row down a tree, as far as a leaf or a test that shares it out."""

from typing import NamedTuple, TypeAlias

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.kernels.jit import helper, kernel, unsigned
from nbc45.kernels.nodes import (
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
