"""Send a node's training rows down its branches."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.jit import helper, kernel, routine, unsigned
from nbc45.kernels.nodes import EPSILON, Node, Nodes, total
from nbc45.kernels.routing import Cells, branch_of, cell


@routine
def tally_branches(
    node: Node,
    lookup: Floats,
    cells: Cells,
    y: Ints,
    rows: Ints,
    weights: Floats,
    branches: Ints,
    table: Floats,
) -> None:
    """Write each row's branch, and class weights by branch; the table's last line is for gaps."""
    for branch in range(len(table)):
        for k in range(table.shape[1]):
            table[branch, k] = 0.0
    for i in range(len(rows)):
        branches[i] = branch_of(node, lookup, cell(cells, rows[i], node["feature"]))
    for i in range(len(rows)):
        table[branches[i], unsigned(y[unsigned(rows[i])])] += weights[i]  # SHARED is -1


@routine
def share_out(table: Floats, children: Floats) -> Floats:
    """Write each child's class weights, gaps included, and return its share of a gap row."""
    shares, known = np.empty(len(children), np.float64), 0.0
    for branch in range(len(shares)):
        shares[branch] = total(table[branch])
        known += shares[branch]
    for branch in range(len(shares)):
        shares[branch] = share_of(shares[branch], known)
        for k in range(table.shape[1]):
            children[branch, k] = table[branch, k] + shares[branch] * table[len(shares), k]
    return shares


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
) -> Floats:
    """`tally_branches` and `share_out` for an array of one node."""
    tally_branches(test[0], lookup, cells, y, rows, weights, branches, table)
    return share_out(table, children)
