"""Reshape part of a tree from the training rows."""

from dataclasses import replace

import numpy as np

from nbc45.arrays import Bools
from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.nodes import BLANK_LEAF, EPSILON, GROUPS, THRESHOLD
from nbc45.learning.growing import grow_tree
from nbc45.learning.samples import arrivals, divide, sample_at
from nbc45.learning.training import Sample, Training
from nbc45.learning.working import choice_of, working_of
from nbc45.tree import Split, Tree


def grow(
    training: Training,
    sample: Sample | None = None,
    *,
    levels: int | None = None,
    split: Split | None = None,
) -> Tree:
    """An unpruned subtree, grown on request: past the limits on depth, size and gain ratio.

    It has at most `levels` levels of tests; grown fully, it is collapsed. `split` sets the first.
    """
    depth = GrowthRules().max_depth if levels is None else levels
    rules = training.rules._replace(max_depth=depth, min_split=0.0, min_gain_ratio=0.0)
    if split is None:
        return grow_tree(training, sample, rules, collapse=levels is None)
    table = training.table
    root, lookup = split.record(table.schema)
    division = divide(training, training.sample if sample is None else sample, root, lookup)
    figures = working_of(training, division, root[0], lookup)
    nodes = BLANK_LEAF.repeat(1 + len(division.counts))
    root["first_child"], root["gain"], root["iv"] = 1, figures.gain, figures.iv
    nodes[0] = root[0]
    counts = np.vstack([division.known.sum(axis=0) + division.gaps, division.counts])
    tree = Tree(nodes, counts, lookup, table.schema, table.classes)
    if depth > 1:
        below = rules._replace(max_depth=depth - 1)
        for branch in np.flatnonzero(tree.errors[1:] >= EPSILON).tolist():
            subtree = grow_tree(training, division.child(branch), below, collapse=levels is None)
            tree = tree.grafted(1 + branch, subtree)
    return tree


def recounted(tree: Tree, training: Training, node: int, split: Split) -> Tree:
    """The tree with another test, of as many branches, at a node, and its rows sent down anew.

    Ids and the tests below stay, but a test that no row with a value reaches becomes a leaf.
    """
    sample, nodes, counts = sample_at(tree, training, node), tree.nodes.copy(), tree.counts.copy()
    test, lookup = split.record(tree.schema)
    test["first_child"], test["lookup_at"] = nodes["first_child"][node], len(tree.lookup)
    nodes[node] = test[0]
    moved = replace(tree, nodes=nodes, lookup=np.concatenate([tree.lookup, lookup]))
    wanted, emptied = ~tree.is_leaf, []
    for arrival in arrivals(moved, training, node, sample, wanted):
        at, division = arrival.node, arrival.division
        children = slice(tree.children(at).start, tree.children(at).stop)
        counts[children] = division.counts
        if division.known.sum() < EPSILON:
            emptied.append(at)
            wanted[children] = False
        else:
            figures = working_of(training, division, nodes[at], moved.lookup)
            nodes["gain"][at], nodes["iv"][at] = figures.gain, figures.iv
    return replace(moved, counts=counts).pruned(emptied)


def charged(tree: Tree, training: Training, uncharged: Bools) -> Tree:
    """The tree with the charge for a cut or a grouping taken off these tests' gains."""
    kinds = tree.nodes["kind"]
    uncharged = uncharged & ((kinds == THRESHOLD) | (kinds == GROUPS)) & (tree.depth >= 0)
    if not uncharged.any():
        return tree
    nodes, wanted = tree.nodes.copy(), uncharged.copy()
    for node in np.flatnonzero(uncharged).tolist():
        while node > 0 and not wanted[node := tree.parent[node]]:
            wanted[node] = True
    for arrival in arrivals(tree, training, 0, training.sample, wanted):
        if uncharged[at := arrival.node]:
            nodes["gain"][at] -= choice_of(training, arrival.sample, nodes[at], tree.lookup)[1]
    return replace(tree, nodes=nodes)
