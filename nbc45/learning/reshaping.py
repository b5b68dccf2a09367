"""Change a test or the counts of a tree that is being edited, and keep what lies below."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nbc45.arrays import Floats
from nbc45.data.tallies import tally
from nbc45.learning.samples import sample_at
from nbc45.learning.subtrees import grow, recounted
from nbc45.learning.training import Sample, Training
from nbc45.tree import Split, Tree


def class_totals(training: Training, sample: Sample) -> Floats:
    return tally(training.table.y[sample.rows], sample.weights, len(training.class_totals))


def counted_afresh(tree: Tree, training: Training) -> Tree:
    """The same tests, with the counts of these rows."""
    counts = tree.counts.copy()
    counts[0] = training.class_totals
    tree = replace(tree, counts=counts)
    return tree if tree.is_leaf[0] else recounted(tree, training, 0, tree.split(0))


def with_raised(whole: Tree, pruned: Tree, training: Training) -> Tree:
    """The tests of a tree in which subtrees were raised, and under its leaves those of `whole`."""
    records = whole.nodes.copy()
    records[pruned.inner] = pruned.nodes[pruned.inner]
    return counted_afresh(replace(pruned, nodes=records), training)


def rebranched(
    tree: Tree, training: Training, node: int, split: Split, kept: Mapping[int, int]
) -> tuple[Tree, dict[int, int]]:
    """The tree with another test at a node, and the new id of each node that has moved.

    `kept` gives, for some branches, the former child whose subtree goes there. The rest get leaves.
    """
    stump = grow(training, sample_at(tree, training, node), levels=1, split=split)
    grafted = tree.grafted(node, stump)
    moves = {child: grafted.children(node)[branch] for branch, child in kept.items()}
    walk = list(moves)
    for each in walk:
        walk.extend(tree.children(each))
    below = walk[len(moves) :]
    moves |= {old: len(grafted.nodes) + at for at, old in enumerate(below)}
    ids = np.array([*range(len(grafted.nodes)), *below])
    ids[list(moves.values())] = list(moves)
    records = grafted.nodes[ids]
    for old, new in moves.items():
        records["first_child"][new] = moves.get(int(tree.first_child[old]), 0)
    moved = grafted.renumbered(ids, records, grafted.counts[ids], grafted.lookup)
    return recounted(moved, training, node, split), moves
