"""Pessimistic pruning (Quinlan, "Simplifying decision trees", 1987)."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats
from nbc45.kernels.nodes import EPSILON
from nbc45.tree import Tree

CONTINUITY = 0.5  # added to the training errors of each leaf


class Weighing(NamedTuple):
    """By node: its corrected training errors, and the verdict on them."""

    as_leaf: Floats
    as_subtree: Floats
    standard_error: Floats
    is_pruned: Bools


def prune(tree: Tree) -> Tree:
    """Make a leaf of each node that would err within one standard error of its subtree.

    The method works from the root down, so every node is judged against its whole subtree, and all
    can be judged at once.
    """
    return tree.pruned(tree.inner[weighing(tree).is_pruned[tree.inner]])


def weighing(tree: Tree) -> Weighing:
    as_leaf = tree.errors + CONTINUITY
    as_subtree, weight = tree.sum_leaves(as_leaf), np.maximum(tree.weight, EPSILON)
    standard_error = np.sqrt(as_subtree * np.maximum(weight - as_subtree, 0.0) / weight)
    is_pruned = as_leaf < as_subtree + standard_error + EPSILON
    return Weighing(as_leaf, as_subtree, standard_error, is_pruned)
