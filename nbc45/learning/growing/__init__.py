"""Grow a tree: sort the columns once, drive the kernel, and put its decisions together."""

from nbc45.kernels.figures import GrowthRules
from nbc45.learning.growing.assembly import assemble, collapsing, with_final_thresholds
from nbc45.learning.growing.columns import prepare
from nbc45.learning.growing.driver import drive
from nbc45.learning.training import Sample, Training
from nbc45.tree import Tree


def grow_tree(
    training: Training,
    sample: Sample | None,
    rules: GrowthRules,
    *,
    collapse: bool = True,
    compact: bool = True,
) -> Tree:
    """An unpruned tree on some of the training rows, or on all.

    Until it is compact, its ids depend on how the threads took turns.
    """
    tree = assemble(drive(prepare(training, sample, rules), rules), training.table)
    if collapse and not rules.textbook:
        tree = tree.pruned(collapsing(tree))
    return with_final_thresholds(tree.compact() if compact else tree, training)
