"""From training rows and a goal to a finished tree."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data.messages import Phrasing, refusal
from nbc45.data.tallies import tally
from nbc45.kernels.nodes import BLANK_LEAF, EPSILON, Kind
from nbc45.learning.samples import sample_at
from nbc45.learning.search.aim import Aim
from nbc45.learning.search.binning import Binned
from nbc45.learning.search.goal import Goal, checked_leaves
from nbc45.learning.search.leftovers import has_signal_left
from nbc45.learning.search.planning import LARGE, Part, Planner
from nbc45.learning.search.refitting import Sketch, best_sketch
from nbc45.learning.search.smoothing import smoothed
from nbc45.learning.search.thresholds import roundest
from nbc45.learning.subtrees import grow
from nbc45.learning.training import Sample, Training
from nbc45.scoring.decisions import decided, worth_for
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.rates import Auc
from nbc45.tree import Tree

_MORE_ROUNDS = 2  # of searching and deciding, for F-beta, whose rule depends on the tree
_N_BOLD_PLANS = 2  # for labels; for rates, a second plan gained nothing on new rows
_CLEAR_LEAD = 4.0  # errors; the best of many trees owes a smaller lead to chance
_MANY_ROWS = 16_000  # more can prove any test that is worth a leaf


def searched(training: Training, leaves: int, goal: Goal, class_factors: Floats | None) -> Tree:
    """The best tree of at most so many leaves, with the decision rule for the goal's metric."""
    table, metric = training.table, goal.metric
    root = Tree(
        BLANK_LEAF.repeat(1), training.class_totals[None], np.empty(0), table.schema, table.classes
    )
    root = replace(root, named_event=metric.event, class_factors=class_factors)
    search = _Search(root, training, 0, goal)
    if not isinstance(metric, LabelMetric) or metric.name == "accuracy":
        return search.best(leaves, None)
    trees = [decided(search.best(leaves, worth_for(root, metric)), metric)]
    for _ in range(_MORE_ROUNDS if metric.event is not None else 0):
        trees.append(decided(search.best(leaves, trees[-1].worth), metric))
    hits = np.eye(len(table.classes.labels))
    scores = [metric.score(t.rows[t.leaves].T @ hits[t.label[t.leaves]]) for t in trees]
    return trees[int(np.argmax(metric.merit(np.round(scores, 9))))]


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
                example = Phrasing.current().setting(
                    "scoring", f"roc_auc:{table.classes.labels[-1]}"
                )
                raise refusal(
                    "monotonic",
                    f"needs to know whose rate is meant, among more than two classes. "
                    f"Name the class, as in {example}.",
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
        totals, leaf = own.class_totals, self._leaf(worth)
        if np.count_nonzero(totals) < 2 or not self._binned.features:
            return leaf
        if not isinstance(goal.metric, LabelMetric):
            return self._built(leaf, self._for_rates(leaves)).compact()
        worth = np.eye(len(totals)) if worth is None else worth
        sketch = self._for_labels(leaves, worth)
        return _without_idle_tests(self._built(leaf, sketch)).compact()

    def _leaf(self, worth: Floats | None) -> Tree:
        like, table, (rows, weights) = self._tree, self._training.table, self._sample
        counts = tally(table.y[rows], weights, len(table.classes.labels))[None]
        leaf = Tree(BLANK_LEAF.repeat(1), counts, np.empty(0), table.schema, table.classes, worth)
        leaf = replace(leaf, named_event=like.named_event, class_factors=like.class_factors)
        return leaf.credited("search")

    def _sketch(self, aim: Aim, leaves: int, n_plans: int = 1) -> Sketch:
        planner = Planner(self._binned, aim)
        root = Part(self._binned.training.sample.rows, leaves, *self._bounds(aim.factors))
        return best_sketch(planner, root, n_plans)

    def _for_labels(self, leaves: int, worth: Floats) -> Sketch:
        """A plan that seldom leaves the tests of the highest gain, or a clearly better bold one."""
        own = self._binned.training
        aim = Aim.for_labels(worth, own.class_totals, self._goal.min_cases, self._event)
        careful = self._sketch(aim, leaves)
        if len(own.sample.rows) > LARGE:
            return careful
        bold = self._sketch(aim.bolder(), leaves, _N_BOLD_PLANS)
        return bold if bold.loss < careful.loss - _CLEAR_LEAD - EPSILON else careful

    def _for_rates(self, leaves: int) -> Sketch:
        """The tests that chance does not explain or, if those leave signal, the likeliest tests.

        Two classes are then planned on smoothed labels, unless the true rates must be monotonic.
        """
        own, by_ranks = self._binned.training, isinstance(self._goal.metric, Auc)
        totals, rows = own.class_totals, own.sample.rows
        aim = Aim.for_rates(totals, self._goal.min_cases, self._event, by_ranks=by_ranks)
        proven = self._sketch(aim.strict(len(self._binned.features)), leaves)
        if len(rows) > _MANY_ROWS or not has_signal_left(proven):
            return proven
        if np.count_nonzero(totals) > 2 or self._event >= 0:
            return self._sketch(aim, leaves)
        to_plan, to_check = aim.for_smoothed(totals, by_ranks=by_ranks)
        doubled = Part(self._smoothed.training.sample.rows, leaves)
        plan = best_sketch(Planner(self._smoothed, to_plan), doubled).steps
        return Sketch.of(Planner(self._binned, to_check), Part(rows, leaves), plan)

    @cached_property
    def _smoothed(self) -> Binned:
        return smoothed(self._binned)

    def _bounds(self, factors: Floats) -> tuple[float, float]:
        """The rates that keep the subtree in step with the monotonic tests above it."""
        tree, low, high = self._tree, 0.0, 1.0
        for above, below in pairwise(tree.lineage(self._node) if self._event >= 0 else ()):
            direction = self._directions[tree.feature[above]]
            if not direction or tree.kind[above] == Kind.KNOWN:
                continue
            for sibling in tree.children(above):
                under = [leaf for leaf in tree.leaves if sibling in tree.lineage(leaf)]
                counts = tree.counts[under][~tree.is_empty[under]] * factors
                rates = counts[:, self._event] / counts.sum(axis=1)
                if (sibling - below) * direction < 0:
                    low = rates.max(initial=low)
                elif sibling != below:
                    high = rates.min(initial=high)
        return float(low), float(high)

    def _built(self, tree: Tree, sketch: Sketch) -> Tree:
        """Graft the sketch's tests on a leaf, with round thresholds and the learner's figures."""
        training, ids = self._training, {0: 0}
        for at, (node, split, _) in enumerate(sketch.steps):
            if node not in ids or not sketch.pruning[1][node]:
                continue
            side = sketch.sides(at).take(sketch.leaf_of)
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
