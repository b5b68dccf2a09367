"""From training rows and a goal to a finished tree."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.learning.samples import sample_at
from nbc45.learning.search.aim import Aim
from nbc45.learning.search.binning import Binned
from nbc45.learning.search.goal import Goal, checked_leaves
from nbc45.learning.search.planning import Part, Planner
from nbc45.learning.search.refitting import Draft
from nbc45.learning.search.thresholds import roundest
from nbc45.learning.subtrees import grow
from nbc45.learning.training import Sample, Training
from nbc45.scoring.decisions import worth_for
from nbc45.scoring.labels import LabelMetric
from nbc45.tree import Tree

_ROUNDS = 3  # of searching and deciding, for a score whose rule depends on the tree


def searched(training: Training, leaves: int, goal: Goal, class_factors: Floats | None) -> Tree:
    """The best tree of at most so many leaves, with the decision rule for the goal's metric."""
    table, metric = training.table, goal.metric
    root = Tree(
        BLANK_LEAF.repeat(1), training.class_totals[None], np.empty(0), table.schema, table.classes
    )
    root = replace(root, named_event=metric.event, class_factors=class_factors)
    if not isinstance(metric, LabelMetric) or metric.name == "accuracy":
        return best_subtree(root, training, 0, leaves, goal)
    search, best, best_merit = _Search(root, training, 0, goal), root, -np.inf
    for _ in range(_ROUNDS):
        worth = worth_for(best, metric)
        tree = search.best(leaves, worth)
        tree = replace(tree, worth=worth_for(tree, metric))
        confusion = (
            tree.rows[tree.leaves].T @ np.eye(len(table.classes.labels))[tree.label[tree.leaves]]
        )
        if (merit := metric.merit(metric.score(confusion))) <= best_merit:
            break
        best, best_merit = tree, merit
        if metric.event is None:
            break
    return best


def best_subtree(tree: Tree, training: Training, node: int, leaves: int, goal: Goal) -> Tree:
    """The best subtree of at most so many leaves for the training rows at a node, to graft there.

    For a score of labels, it is the best under the tree's own decision rule.
    """
    return _Search(tree, training, node, goal).best(leaves, tree.worth)


def best_trees(tree: Tree, training: Training, sizes: Iterable[int], goal: Goal) -> Iterator[Tree]:
    """`best_subtree` at the root for each number of leaves, worked out as it is asked for."""
    search = _Search(tree, training, 0, goal)
    return (search.best(leaves, tree.worth) for leaves in sizes)


class _Search:
    """The training rows at a node, binned once for any number of searches."""

    def __init__(self, tree: Tree, training: Training, node: int, goal: Goal) -> None:
        table, self._sample = training.table, sample_at(tree, training, node)
        self._tree, self._training, self._goal = tree, training, goal
        directions, self._event = goal.directions(table.schema), -1
        if directions.any() and len(table.classes.labels) > 1:
            if tree.event is None:
                raise ValueError(
                    "With more than two classes, monotonic needs to know whose rate is meant. "
                    f"Name the class in scoring, as in 'roc_auc:{table.classes.labels[-1]}'."
                )
            self._event = tree.event
        self._directions, self._node = directions, node
        rows, weights = self._sample
        if node:
            table = replace(table, X=table.X[rows], y=table.y[rows], weights=weights)
        if not isinstance(goal.metric, LabelMetric) and goal.metric.event is not None:
            others = (goal.metric.event + 1) % len(table.classes.labels)
            y = np.where(table.y == goal.metric.event, table.y, others).astype(np.int32)
            table = replace(table, y=y)
        self._binned = Binned.of(replace(training, table=table), directions)

    def best(self, leaves: int, worth: Floats | None) -> Tree:
        leaves, goal, own = checked_leaves(leaves), self._goal, self._binned.training
        totals, by_labels = own.class_totals, isinstance(goal.metric, LabelMetric)
        table = self._training.table
        counts = np.bincount(table.y[self._sample.rows], self._sample.weights, len(totals))
        leaf = Tree(
            BLANK_LEAF.repeat(1),
            counts[None].astype(float),
            np.empty(0),
            table.schema,
            table.classes,
        )
        tree = replace(
            leaf,
            worth=worth,
            named_event=self._tree.named_event,
            class_factors=self._tree.class_factors,
        ).credited("search")
        if np.count_nonzero(totals) < 2 or not self._binned.features:
            return tree
        if by_labels:
            worth = np.eye(len(totals)) if worth is None else worth
            aim = Aim.for_labels(worth, totals, goal.min_cases, self._event)
        else:
            aim = Aim.for_rates(totals, goal.min_cases, self._event)
        planner = Planner(self._binned, aim)
        root = Part(own.sample.rows, leaves, *self._bounds(aim.factors))
        drafts = [Draft.of(planner, root, plan).refitted() for plan in planner.plans(root)]
        if not drafts:
            return tree
        tree = self._built(tree, min(drafts, key=lambda draft: round(draft.loss, 6)))
        return (_without_idle_tests(tree) if by_labels else tree).compact()

    def _bounds(self, factors: Floats) -> tuple[float, float]:
        """The rates that keep the subtree in step with the monotonic tests above it."""
        tree, low, high = self._tree, 0.0, 1.0
        for above, below in pairwise(tree.lineage(self._node) if self._event >= 0 else ()):
            direction = self._directions[tree.feature[above]]
            for sibling in (
                tree.children(above) if direction and tree.kind[above] != Kind.KNOWN else ()
            ):
                under = [leaf for leaf in tree.leaves if sibling in tree.lineage(leaf)]
                counts = tree.counts[under][~tree.is_empty[under]] * factors
                rates = counts[:, self._event] / counts.sum(axis=1)
                if (sibling - below) * direction < 0:
                    low = rates.max(initial=low)
                elif sibling != below:
                    high = rates.min(initial=high)
        return float(low), float(high)

    def _built(self, tree: Tree, draft: Draft) -> Tree:
        """Graft the draft's tests on a leaf, with round thresholds and the learner's figures."""
        training, ids = self._training, {0: 0}
        for at, (node, split, _) in enumerate(draft.steps):
            if node not in ids or not draft.pruning[1][node]:
                continue
            side = draft.sides(at).take(draft.leaf_of)
            own = np.flatnonzero(side >= 0)
            sample = Sample(self._sample.rows.take(own), self._sample.weights.take(own))
            values = training.values(split.feature, sample.rows)
            if split.kind == Kind.THRESHOLD:
                low = np.fmax.reduce(np.where(side.take(own) == 0, values, np.nan))
                high = np.fmin.reduce(np.where(side.take(own) == 1, values, np.nan))
                if low < high:
                    column = training.table.schema.columns[split.feature]
                    split = replace(split, threshold=roundest(column, float(low), float(high)))
            ids |= {2 * at + 1: len(tree.nodes), 2 * at + 2: len(tree.nodes) + 1}
            stump = grow(training, sample, levels=1, split=split)
            tree = tree.grafted(ids[node], stump.credited("search"))
        return tree


def _without_idle_tests(tree: Tree) -> Tree:
    """Prune where all leaves have one label."""
    labels: Ints = tree.label
    n_leaves, sums = tree.sum_leaves(tree.is_leaf), tree.sum_leaves(labels.astype(float))
    squares = tree.sum_leaves(labels.astype(float) ** 2)
    return tree.pruned(np.flatnonzero(squares * n_leaves == sums**2))
