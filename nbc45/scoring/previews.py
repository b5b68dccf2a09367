"""Exactly what pruning or restoring each node would do to the score of held-out rows."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.validation import BROKEN, FIXED, TOP, Scored, add_effects
from nbc45.kernels.walking import Answers
from nbc45.scoring.cohorts import Cohorts
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.rates import Forecasts, RateMetric, Revisions
from nbc45.tree import Tree
from nbc45.tree.routing import answers_of, count_visits, reach


@dataclass(frozen=True, eq=False)
class Previews:
    """What a click on each node would do: prune it, or restore it if it is pruned. By node id."""

    rows: Floats  # the held-out rows that reach the node; a row with a gap counts by its share
    wrong: Floats  # those of them that are misclassified now
    fixed: Ints  # rows that would become right
    broken: Ints  # rows that would become wrong
    score: Floats  # the score that would result
    leaves: Ints  # the leaves under the node while it is open


class _Look(NamedTuple):
    """A tree with nothing pruned, as it is labelled and decided, and the nodes to close in it."""

    tree: Tree
    answers: Answers
    closed: Bools


class Previewer:
    """Predictions and previews for held-out rows, kept current as one tree's nodes are pruned.

    An update redoes only the rows that may visit a node which changed.
    """

    def __init__(self, tree: Tree, rows: HeldOut) -> None:
        self.tree, self._metric = tree, rows.metric
        self._cohorts = cohorts = Cohorts(tree, rows)
        self._sizes = np.bincount(cohorts.of_row).astype(float)
        self._reach = reach(tree, rows.X, self._sizes, rows=cohorts.rows)
        self._predicted, self._wrong = cohorts.y.copy(), np.zeros(len(tree.nodes))
        self._effects = np.zeros((len(tree.nodes), 4))
        self._look: _Look | None = None
        if isinstance(rows.metric, LabelMetric):
            self._terms = rows.metric.terms(np.bincount(rows.y).astype(float))
        else:
            unscored = np.zeros((int(rows.y.max(initial=0)) + 1, tree.counts.shape[1]))
            self._terms = unscored, unscored

    def update(self, shown: Tree) -> tuple[Ints, Previews]:
        """The predictions and previews for `shown`.

        That is this tree with nodes pruned or relabelled, or with another decision rule.
        """
        cohorts, old, new = self._cohorts, self._look, self._look_of(shown)
        touched = self._touched(old, new) if old else None
        if old is None or touched is None:
            self._effects[:], touched = 0.0, np.arange(len(cohorts.rows))
        else:
            self._add_effects(old, touched, -1.0)
        self._predict(touched, self._add_effects(new, touched, 1.0))
        self._look = new

        clickable = (shown.depth >= 0) & ~self.tree.is_leaf
        effects = self._effects * clickable[:, None]
        if isinstance(metric := self._metric, LabelMetric):
            confusion = confusion_of(cohorts.y, self._predicted, shown.counts.shape[1], self._sizes)
            scores = metric.ratio(metric.sums(confusion) + effects[:, TOP:])
        else:
            scores = self._score_rates(metric, new, clickable)
        return self._predicted.astype(np.int32)[cohorts.of_row], Previews(
            rows=self._reach,
            wrong=self._wrong.round(7) + 0.0,  # counting in and out leaves crumbs
            fixed=effects[:, FIXED].astype(np.int64),
            broken=effects[:, BROKEN].astype(np.int64),
            score=scores,
            leaves=self.tree.sum_children(shown.sum_leaves(shown.is_leaf)).astype(np.int64),
        )

    def _look_of(self, shown: Tree) -> _Look:
        tree = self._look.tree if self._look else self.tree
        if tree.worth is not shown.worth or not np.array_equal(tree.relabel, shown.relabel):
            nodes = tree.nodes.copy()
            nodes["relabel"] = shown.relabel
            tree = replace(tree, nodes=nodes, worth=shown.worth)
        elif self._look:
            return self._look._replace(closed=shown.is_leaf)
        return _Look(tree, answers_of(tree, tree.votes), shown.is_leaf)

    def _touched(self, old: _Look, new: _Look) -> Ints | None:
        """The cohorts that visit a changed node; None if starting afresh is as quick."""
        changed = (old.closed != new.closed) | (old.tree.relabel != new.tree.relabel)
        if old.tree.worth is not new.tree.worth or self._reach @ changed > self._reach[0] / 2:
            return None
        tree, cohorts = self.tree, self._cohorts
        touched = tree.at_or_below(changed)[cohorts.stops]
        unsure = np.flatnonzero(tree.at_or_above(changed)[cohorts.stops] & ~touched)
        touched[unsure] = count_visits(
            tree, cohorts.X, cohorts.rows[unsure], changed, by_node=False
        )
        return np.flatnonzero(touched) if touched.mean() < 0.5 else None

    def _add_effects(self, look: _Look, touched: Ints, sign: float) -> Ints:
        """Count these cohorts in or out of the effects, and return their classes."""
        cohorts, predicted = self._cohorts, np.zeros(len(touched), np.int64)
        rows, y, weights = cohorts.rows[touched], cohorts.y[touched], sign * self._sizes[touched]
        scored = Scored(rows, y, weights, int(touched.searchsorted(cohorts.n_shared)), *self._terms)
        labels, routes = look.tree.label, cohorts.routes
        add_effects(routes, look.answers, labels, look.closed, scored, predicted, self._effects)
        return predicted

    def _predict(self, touched: Ints, classes: Ints) -> None:
        """Give these cohorts new classes, and count them in or out of the mistakes."""
        cohorts, y = self._cohorts, self._cohorts.y[touched]
        signs = (classes != y).astype(float) - (self._predicted[touched] != y)
        turned, self._predicted[touched] = touched[signs != 0], classes
        weights = signs[signs != 0] * self._sizes[turned]
        self._wrong += reach(self.tree, cohorts.X, weights, rows=cohorts.rows[turned])

    def _score_rates(self, metric: RateMetric, look: _Look, clickable: Bools) -> Floats:
        """The score of the rows' probabilities after a click on each node."""
        cohorts, answers = self._cohorts, answers_of(look.tree, look.tree.proba)
        routes = cohorts.routes._replace(closed=look.closed.copy())
        blended = (blends := cohorts.blends(routes, answers, len(cohorts.rows))).answers
        rows = Forecasts(cohorts.y, blended, cohorts.weights)
        scores, order = np.full(len(clickable), metric.score(rows)), np.flatnonzero(clickable)[::-1]
        for part, visits in cohorts.visits(order, width=4 + blended.shape[1]):
            nodes, own, added = cohorts.changes(order[part].copy(), visits, routes, answers, blends)
            scores += metric.changes(rows, Revisions(nodes, own, blended[own] + added), len(scores))
        return scores
