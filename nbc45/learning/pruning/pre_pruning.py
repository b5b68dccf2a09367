"""Pre-pruning against held-out rows (Zhou, "Machine Learning", 2016, section 4.3.1).

A node's test does not depend on what becomes of other nodes, so cutting a grown tree back gives
the same tree as stopping early would.
"""

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import Metric
from nbc45.scoring.sweeps import BETTER, Decision, Sweep
from nbc45.tree import Tree


def prune(tree: Tree, X: Matrix, y: Ints, metric: Metric, weights: Floats | None = None) -> Tree:
    """From the root down, keep a test only if held-out rows score better for it alone.

    In `y`, -1 is a label the tree never saw.
    """
    verdicts = decisions(tree, X, y, metric, weights)
    return tree.pruned(verdict.node for verdict in verdicts if verdict.is_pruned)


def decisions(
    tree: Tree, X: Matrix, y: Ints, metric: Metric, weights: Floats | None = None
) -> list[Decision]:
    """The verdicts of `prune`, level by level."""
    order = tree.inner[np.argsort(tree.depth[tree.inner], kind="stable")]
    sweep = Sweep(tree, HeldOut.of(tree, X, y, metric, weights), shut=True)
    return sweep.click(order, BETTER).decisions()
