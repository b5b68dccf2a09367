"""Send a node's training rows down its branches."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.descent import Cells, branch_of, cell, unpacked
from nbc45.kernels.jit import helper, kernel, loop, unsigned
from nbc45.kernels.nodes import EPSILON, Node, Nodes, total

CHUNK = 256  # rows that go through each step together: short loops are fast loops
_LANES = 4  # copies of a table that take turns, so that no addition waits for the one before
_MANY = 64  # rows or lines


def table_lines(n_branches: int) -> int:
    """The room that `tally_branches` needs for tests of up to so many branches."""
    return max(n_branches + 1, _MANY)


@loop
def tally_branches(
    node: Node,
    lookup: Floats,
    cells: Cells,
    y: Ints,
    rows: Ints,
    weights: Floats,
    branches: Ints,
    table: Floats,
    chunk: Floats,
) -> None:
    """Write each row's branch, and class weights by branch. Gaps come after the last branch."""
    test, column = unpacked(node, node["n_children"]), node["feature"]
    values, labels = chunk[0], chunk[1]
    n_lines, n_classes = node["n_children"] + 1, table.shape[1]
    n_lanes = _LANES if _LANES * n_lines <= _MANY <= len(rows) // n_classes else 1
    for line in range(n_lanes * n_lines):
        for k in range(n_classes):
            table[line, k] = 0.0
    for start in range(0, len(rows), CHUNK):
        end = min(start + CHUNK, len(rows))
        own, taken, weighing = rows[start:end], branches[start:end], weights[start:end]
        for i in range(len(own)):
            values[i] = cell(cells, own[i], column)
        for i in range(len(own)):
            labels[i] = y[unsigned(own[i])]
        for i in range(len(own)):
            taken[i] = branch_of(test, lookup, values[i])
        for i in range(len(own)):
            line = unsigned(taken[i] + (i & (n_lanes - 1)) * n_lines)
            table[line, unsigned(int(labels[i]))] += weighing[i]
    for lane in range(1, n_lanes):
        for line in range(n_lines):
            for k in range(n_classes):
                table[line, k] += table[lane * n_lines + line, k]


@helper
def share_out(table: Floats, children: Floats, shares: Floats) -> None:
    """Write each child's class weights, gaps included, and its share of a gap row."""
    known = 0.0
    for branch in range(len(children)):
        shares[branch] = total(table[branch])
        known += shares[branch]
    for branch in range(len(children)):
        shares[branch] = share_of(shares[branch], known)
        for k in range(table.shape[1]):
            children[branch, k] = table[branch, k] + shares[branch] * table[len(children), k]


@helper
def share_of(part: float, known: float) -> float:
    return part / known if part > EPSILON * known > 0.0 else 0.0


@kernel
def send_down(
    test: Nodes,
    lookup: Floats,
    cells: Cells,
    y: Ints,
    rows: Ints,
    weights: Floats,
    branches: Ints,
    table: Floats,
    children: Floats,
    shares: Floats,
) -> None:
    """`tally_branches` and `share_out` for an array of one node."""
    chunk = np.empty((2, CHUNK), np.float64)
    tally_branches(test[0], lookup, cells, y, rows, weights, branches, table, chunk)
    share_out(table, children, shares)
