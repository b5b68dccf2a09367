"""Exactly what pruning or restoring each node would do to the score of held-out rows."""

from dataclasses import dataclass, replace

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.validation import BROKEN, FIXED, TOP, refresh
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.rates import Forecasts, RateMetric, Revisions
from nbc45.tree import Tree
from nbc45.tree.routing import visits


@dataclass(frozen=True, eq=False)
class Previews:
    """What a click on each node would do: prune it, or restore it if it is pruned. By node id."""

    rows: Floats  # the held-out rows that reach the node; a row with a gap counts by its share
    fixed: Ints  # rows that would become right
    broken: Ints  # rows that would become wrong
    score: Floats  # the score that would result
    leaves: Ints  # the leaves under the node while it is open


class Previewer:
    """Predictions and previews for held-out rows, kept current as one tree's nodes are pruned.

    The rows are routed once. An update redoes only the rows that visit a node which changed.
    """

    def __init__(self, tree: Tree, rows: HeldOut) -> None:
        self.tree, self._rows = tree, rows
        self._visits = visits(tree, rows.X)
        _, nodes, shares = self._visits
        self._reach = np.asarray(np.bincount(nodes, shares, len(tree.nodes)), float)
        self._y = rows.y.astype(np.int64)
        self._predicted = np.zeros(len(rows.y), np.int32)
        self._outcomes = np.zeros(len(nodes), np.int32)
        self._effects = np.zeros((len(tree.nodes), 4))
        self._closed: Bools = tree.is_leaf
        self._votes: Floats = np.full(tree.proba.shape, np.nan)  # so that every node has changed
        self._scorer: LabelMetric | _RatePreviewer
        if isinstance(rows.metric, LabelMetric):
            self._scorer = rows.metric
            self._terms = rows.metric.terms(np.bincount(rows.y).astype(float))
        else:
            self._scorer = _RatePreviewer(tree, rows, rows.metric)
            unscored = np.zeros((int(rows.y.max(initial=0)) + 1, tree.proba.shape[1]))
            self._terms = unscored, unscored

    def update(self, shown: Tree) -> tuple[Ints, Previews]:
        """The predictions and previews for `shown`.

        That is this tree with nodes pruned or relabelled, or with another decision rule.
        """
        tree = (
            self.tree if self.tree.worth is shown.worth else replace(self.tree, worth=shown.worth)
        )
        # An empty leaf that is out of sight in `shown` has lost the parent that speaks for it.
        unspoken = (tree.is_empty & ~shown.is_relabelled)[:, None]
        votes = np.where(unspoken, tree.votes, shown.votes)
        changed = (shown.is_leaf != self._closed) | (votes != self._votes).any(axis=1)
        self._closed, self._votes = shown.is_leaf, votes

        clickable = (shown.depth >= 0) & ~self.tree.is_leaf
        refresh(
            changed,
            *self._visits,
            self.tree.parent,
            shown.is_leaf,
            clickable,
            votes,
            self._y,
            *self._terms,
            self._predicted,
            self._outcomes,
            self._effects,
        )

        effects = self._effects * clickable[:, None]
        if isinstance(scorer := self._scorer, LabelMetric):
            sums = scorer.sums(confusion_of(self._y, self._predicted, votes.shape[1]))
            scores = scorer.ratio(sums + effects[:, TOP:])
        else:
            proba = np.where(unspoken, tree.proba, shown.proba)
            scores = scorer.scores(proba, shown.is_leaf, clickable)
        return self._predicted.copy(), Previews(
            rows=self._reach,
            fixed=effects[:, FIXED].astype(np.int64),
            broken=effects[:, BROKEN].astype(np.int64),
            score=scores,
            leaves=self.tree.sum_children(shown.sum_leaves(shown.is_leaf)).astype(np.int64),
        )


class _RatePreviewer:
    """The score of the rows' probabilities after a click on each node."""

    def __init__(self, tree: Tree, rows: HeldOut, metric: RateMetric) -> None:
        self._rows, self._metric = rows.merged(tree), metric
        starts, self._nodes, self._shares = visits(tree, self._rows.X)
        self._firsts, self._row = starts[:-1], np.arange(len(starts) - 1).repeat(np.diff(starts))
        keys = self._row * len(tree.nodes) + self._nodes
        order, above = keys.argsort(), keys - self._nodes + tree.parent[self._nodes]
        self._above = order[keys.searchsorted(above, sorter=order)]  # the visit to the parent
        depths = tree.depth[self._nodes]
        self._levels = np.split(depths.argsort(kind="stable"), np.bincount(depths).cumsum()[:-1])

    def scores(self, proba: Floats, closed: Bools, clickable: Bools) -> Floats:
        own, is_closed = self._shares[:, None] * proba[self._nodes], closed[self._nodes, None]
        below = np.zeros(own.shape)  # what a visit's children add to the row's probabilities
        for at in self._levels[:0:-1]:
            np.add.at(below, self._above[at], np.where(is_closed[at], own[at], below[at]))
        blended = np.where(is_closed, own, below)[self._firsts]
        at = np.flatnonzero(clickable[self._nodes])
        clicked = blended[self._row[at]] + np.where(is_closed, below - own, own - below)[at]
        rows = Forecasts(self._rows.y, blended, self._rows.row_weights)
        revisions = Revisions(self._nodes[at], self._row[at], clicked)
        return self._metric.score(rows) + self._metric.changes(rows, revisions, len(closed))
