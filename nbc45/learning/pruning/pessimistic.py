"""Pessimistic pruning (Quinlan, "Simplifying decision trees", 1987)."""

import numpy as np

from nbc45.kernels.nodes import EPSILON
from nbc45.tree import Tree

CONTINUITY = 0.5  # added to the training errors of each leaf


def prune(tree: Tree) -> Tree:
    """Make a leaf of each node that would err within one standard error of its subtree.

    The method works from the root down, so every node is judged against its whole subtree, and all
    can be judged at once.
    """
    inner = tree.inner
    as_leaf = tree.errors + CONTINUITY
    as_subtree, weight = tree.sum_leaves(as_leaf)[inner], tree.weight[inner]
    standard_error = np.sqrt(as_subtree * np.maximum(weight - as_subtree, 0.0) / weight)
    return tree.pruned(inner[as_leaf[inner] < as_subtree + standard_error + EPSILON])
