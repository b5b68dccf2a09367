"""The record that holds a node, and passes over arrays of them."""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.jit import helper, kernel

EPSILON = 1e-6  # C4.5 treats smaller differences as none


class Kind(IntEnum):
    """What a node tests, and so what its branches mean."""

    LEAF = 0
    THRESHOLD = 1  # x <= threshold, x > threshold
    MULTIWAY = 2  # a branch for each category
    EQUALS = 3  # x is the category `threshold`, x is another
    GROUPS = 4  # `lookup` gives the branch of each category
    INTERVALS = 5  # `lookup` gives the upper edge of each branch but the last
    KNOWN = 6  # one branch for every value; only of use with a gap branch


# Plain integers compile faster than members of an enum.
LEAF, THRESHOLD, MULTIWAY, EQUALS, GROUPS, INTERVALS, KNOWN = map(int, Kind)

NODE = np.dtype(
    [
        ("threshold", "f8"),
        ("gain", "f8"),
        ("iv", "f8"),
        ("feature", "i4"),
        ("first_child", "i4"),
        ("n_children", "i4"),
        ("lookup_at", "i4"),  # where this node's part of the tree's `lookup` starts
        ("relabel", "i4"),  # the class that a user gave this leaf, or -1
        ("gap_side", "i2"),  # the ordinary branch that the rows with a gap join, or -1
        ("kind", "i1"),
        ("gap_branch", "?"),  # the last child takes the rows with a gap
    ],
    align=True,
)
Nodes: TypeAlias = NDArray[np.void]
Node: TypeAlias = Any

BLANK_LEAF = np.array((np.nan, np.nan, np.nan, -1, 0, 0, 0, -1, -1, LEAF, False), NODE)


@helper
def majority(weights: Floats) -> int:
    """The running best: a later class takes over only if it leads by more than EPSILON."""
    best, held = 0, 0.0
    for k in range(len(weights)):
        if weights[k] - held > EPSILON:
            best, held = k, weights[k]
    return best


@helper
def total(weights: Floats) -> float:
    result = 0.0
    for k in range(len(weights)):
        result += weights[k]
    return result


@kernel
def majorities(weights: Floats, out: Ints) -> None:
    for row in range(len(weights)):
        out[row] = majority(weights[row])


@kernel
def survey(nodes: Nodes, preorder: Ints, parent: Ints, depth: Ints, stack: Ints) -> int:
    """Fill in the nodes that the root reaches, and return how many there are."""
    stack[0], depth[0] = 0, 0
    n_stacked, n_reached = 1, 0
    while n_stacked:
        n_stacked -= 1
        at = stack[n_stacked]
        preorder[n_reached] = at
        n_reached += 1
        for branch in range(nodes[at]["n_children"] - 1, -1, -1):
            child = nodes[at]["first_child"] + branch
            parent[child], depth[child] = at, depth[at] + 1
            stack[n_stacked] = child
            n_stacked += 1
    return n_reached


@kernel
def sum_leaves(nodes: Nodes, values: Floats) -> None:
    """Replace each inner node's value by the sum over the leaves under it."""
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        if node["kind"] != LEAF:
            values[at] = 0.0
            for child in range(node["first_child"], node["first_child"] + node["n_children"]):
                values[at] += values[child]


@kernel
def spread(preorder: Ints, parent: Ints, upwards: bool, marked: Bools) -> None:
    """Mark the ancestors of marked nodes, or their descendants."""
    for i in range(1, len(preorder)):
        if upwards:
            marked[parent[preorder[-i]]] |= marked[preorder[-i]]
        else:
            marked[preorder[i]] |= marked[parent[preorder[i]]]
