"""Reduced-error pruning (Quinlan, "Simplifying decision trees", 1987)."""

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.scoring.metrics import Metric
from nbc45.scoring.previews import HeldOut, Pruning
from nbc45.tree import Tree


def prune(tree: Tree, X: Matrix, y: Ints, metric: Metric, weights: Floats | None = None) -> Tree:
    """From the leaves up, make a leaf of each node if held-out rows score no worse for it.

    A new leaf takes its class from the training rows. In `y`, -1 is a label the tree never saw.
    With gaps or F-beta, one prune can change the verdict on another, so passes repeat until none
    prunes.
    """
    y = np.where(y < 0, len(tree.classes.labels), y)
    pruning = Pruning(tree, HeldOut(X, y, metric, weights))
    while True:
        order = tree.inner[::-1]
        pruning.prune(order, forced=False)
        if not pruning.closed[order].any():
            return tree
        tree = tree.pruned(order[pruning.closed[order]])
