"""Prune or open a tree's nodes one after another, and score held-out rows after each."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.sweeping import ANYTHING, BETTER, NO_WORSE, Score, meets, sweep
from nbc45.kernels.validation import Scored
from nbc45.kernels.walking import Listing
from nbc45.scoring.cohorts import Cohorts
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.rates import Forecasts, RateMetric
from nbc45.scoring.running import running
from nbc45.tree.outcomes import majority_of
from nbc45.tree.routing import answers_of
from nbc45.tree.tree import Tree

__all__ = ["ANYTHING", "BETTER", "NO_WORSE", "Decision", "Sweep", "Trials"]

_ROUNDING = 1e-12


class Decision(NamedTuple):
    """A pruner's verdict on a node."""

    node: int
    before: float  # the score of the tree as it stood
    after: float  # its score with the node pruned or, in pre-pruning, split
    is_pruned: bool


class Trials(NamedTuple):
    """The fields of `Decision`, for the nodes in the order in which they were tried."""

    nodes: Ints
    before: Floats
    after: Floats
    is_pruned: Bools

    def decisions(self) -> list[Decision]:
        return list(map(Decision._make, zip(*(field.tolist() for field in self), strict=True)))


class Sweep:
    """Held-out rows in a tree where a click closes an open node, and opens a closed one.

    The rows stop at closed nodes: at first the leaves or, if `shut`, every node.
    """

    def __init__(self, tree: Tree, rows: HeldOut, *, shut: bool = False) -> None:
        self._tree, self._metric, self._cohorts = tree, rows.metric, Cohorts(tree, rows)
        cohorts, self._closed = self._cohorts, tree.is_leaf | shut
        by_labels = isinstance(rows.metric, LabelMetric)
        self._routes = cohorts.routes._replace(closed=self._closed)
        self._answers = answers_of(tree, tree.votes if by_labels else tree.proba)
        n_blends = cohorts.n_shared if by_labels else len(cohorts.rows)
        self._blends = cohorts.blends(self._routes, self._answers, n_blends)
        self._predicted = tree.label[cohorts.stops * (not shut)]
        self._predicted[:n_blends] = majority_of(self._blends.answers)
        self._n_tries = 0
        self._last: tuple[Listing, Score] | None = None

    def click(self, order: Ints, demand: int) -> Trials:
        """Try each node whose parent is open, and keep the click if the score meets `demand`."""
        order = np.array(order, np.int64)
        was_closed, metric = self._closed[order], self._metric
        if isinstance(metric, LabelMetric):
            scores = self._score_labels(order, demand, metric)
        else:
            scores = self._score_rates(order, demand, metric)
        is_closed, tried = self._closed[order], ~np.isnan(scores[1:])
        is_kept = np.r_[True, is_closed != was_closed]
        standing = scores[np.maximum.accumulate(np.arange(len(scores)) * is_kept)]
        return Trials(order[tried], standing[:-1][tried], scores[1:][tried], is_closed[tried])

    def _score_labels(self, order: Ints, demand: int, metric: LabelMetric) -> Floats:
        """The score at the start, and with each click; NaN for a node that was not tried."""
        tree, cohorts = self._tree, self._cohorts
        confusion = confusion_of(cohorts.y, self._predicted, tree.counts.shape[1], cohorts.weights)
        terms, sums = metric.terms(confusion.sum(axis=1)), np.full((len(order) + 1, 2), np.nan)
        scored = Scored(cohorts.rows, cohorts.y, cohorts.weights, cohorts.n_shared, *terms)
        sums[0] = standing = metric.sums(confusion)
        for part, visits in cohorts.visits(order):
            if self._last is None or self._last[0] is not visits:
                untried, outcomes = np.full(len(tree.nodes), -1), np.empty_like(visits.others)
                self._last = visits, Score(standing, self._predicted, untried, outcomes)
            score = self._last[1]._replace(sums=standing)
            sweep(
                order[part],
                demand,
                self._routes,
                self._answers,
                tree.label,
                tree.parent,
                visits,
                scored,
                self._blends,
                score,
                self._n_tries + part.start,
                sums[1:][part],
            )
        self._n_tries += len(order)
        return np.where(np.isnan(sums[:, 0]), np.nan, metric.ratio(sums))

    def _score_rates(self, order: Ints, demand: int, metric: RateMetric) -> Floats:
        cohorts, closed, scores = self._cohorts, self._closed, np.full(len(order) + 1, np.nan)
        rows = Forecasts(cohorts.y, self._blends.answers, cohorts.weights)
        scores[0] = standing = metric.score(rows)
        tally = running(metric, rows)
        for part, visits in cohorts.visits(order):
            for at, node in enumerate(order[part].tolist(), part.start):
                if node and closed[self._tree.parent[node]]:
                    continue
                _, own, added = cohorts.changes(
                    order[at : at + 1], visits, self._routes, self._answers, self._blends
                )
                before = rows.proba[own]
                scores[at + 1] = score = tally.trial(own, before, after := before + added)
                if meets(demand, metric.merit(score - standing), _ROUNDING):
                    closed[node], standing, rows.proba[own] = not closed[node], score, after
                    tally.keep()
        return scores
