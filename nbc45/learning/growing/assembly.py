"""From the grower's turns to a finished, unpruned tree."""

from dataclasses import replace

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data import Table
from nbc45.kernels.nodes import BLANK_LEAF, THRESHOLD
from nbc45.learning.growing.driver import TICKET_BITS, TurnLog
from nbc45.learning.threads import WORTH_A_THREAD, map_threads
from nbc45.learning.training import Training
from nbc45.tree import Tree


def assemble(turns: list[TurnLog], table: Table) -> Tree:
    first_nodes = np.cumsum([0] + [len(turn.counts) for turn in turns])
    nodes, n_lookup = BLANK_LEAF.repeat(first_nodes[-1]), 0
    for turn, first in zip(turns[1:], first_nodes[1:], strict=False):
        turn.tests["first_child"] += first
        turn.tests["lookup_at"] += n_lookup
        n_lookup += len(turn.lookup)
        numbers, rows = np.divmod(turn.tickets, 1 << TICKET_BITS)
        nodes.put(first_nodes[numbers] + rows, turn.tests)
    counts = np.concatenate([turn.counts for turn in turns])
    lookup = np.concatenate([turn.lookup for turn in turns])
    return Tree(nodes, counts, lookup, table.schema, table.classes)


def collapsing(tree: Tree) -> Ints:
    """The tests whose subtrees make no fewer training errors than they would as leaves."""
    return np.flatnonzero((tree.sum_leaves(tree.errors) >= tree.errors - 1e-3) & ~tree.is_leaf)


def with_final_thresholds(tree: Tree, training: Training) -> Tree:
    """Replace the grower's midpoints. No training row changes sides."""
    nodes = tree.nodes.copy()
    cuts = np.flatnonzero((nodes["kind"] == THRESHOLD) & (tree.depth >= 0))
    features, thresholds = nodes["feature"][cuts], nodes["threshold"][cuts]
    nodes["threshold"][cuts] = final_thresholds(features, thresholds, training)
    return replace(tree, nodes=nodes)


def final_thresholds(features: Ints, midpoints: Floats, training: Training) -> Floats:
    """C4.5 takes the nearest training value below a midpoint; the textbook tidies its digits."""
    thresholds = midpoints.copy()

    def settle(feature: int) -> None:
        values, own = training.sorted_values(feature), features == feature
        n_below = values.searchsorted(midpoints[own], "right")
        if training.rules.textbook:
            short = np.array([float(f"{x:.15g}") for x in midpoints[own].tolist()])
            same = values.searchsorted(short, "right") == n_below
            thresholds[own] = np.where(same, short, midpoints[own])
        else:
            thresholds[own] = values[n_below - 1] + 0.0  # no negative zero

    used = sorted(set(features.tolist()))
    is_large = len(used) * len(training.table.y) >= WORTH_A_THREAD
    map_threads(settle, used, training.n_threads if is_large else 1)
    return training.table.schema.tidy(features, thresholds)
