"""Reduced-error pruning (Quinlan, "Simplifying decision trees", 1987)."""

from collections.abc import Iterator

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import nearest
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import Metric
from nbc45.scoring.sweeps import BETTER, NO_WORSE, Decision, Sweep, Trials
from nbc45.tree import Tree

TIES = {"prune": NO_WORSE, "keep": BETTER}


def prune(
    tree: Tree,
    X: Matrix,
    y: Ints,
    metric: Metric,
    weights: Floats | None = None,
    *,
    ties: str = "prune",
) -> Tree:
    """From the leaves up, make a leaf of each node if held-out rows score no worse for it.

    With ``ties="keep"`` they must score better. A new leaf takes its class from the training rows.
    In `y`, -1 is a label the tree never saw.
    """
    passes = _passes(tree, HeldOut.of(tree, X, y, metric, weights), ties)
    pruned = [node for trials in passes for node in trials.nodes[trials.is_pruned].tolist()]
    return tree.pruned(pruned) if pruned else tree


def decisions(
    tree: Tree,
    X: Matrix,
    y: Ints,
    metric: Metric,
    weights: Floats | None = None,
    *,
    ties: str = "prune",
) -> list[Decision]:
    """The verdict of `prune` on each node in turn, and then any that it comes back to overturn."""
    first, *later = _passes(tree, HeldOut.of(tree, X, y, metric, weights), ties)
    overturned = [each for trials in later for each in trials.decisions() if each.is_pruned]
    return first.decisions() + overturned


def _passes(tree: Tree, rows: HeldOut, ties: str) -> Iterator[Trials]:
    """With gaps, F-beta or AUC, one prune can change the verdict on another, so passes repeat."""
    if not isinstance(ties, str) or ties not in TIES:
        raise ValueError(f"ties cannot be {ties!r}{nearest(ties, TIES)}")
    sweep = Sweep(tree, rows)
    while True:
        yield (trials := sweep.click(tree.inner[::-1], TIES[ties]))
        if not trials.is_pruned.any():
            return
        tree = tree.pruned(trials.nodes[trials.is_pruned])
