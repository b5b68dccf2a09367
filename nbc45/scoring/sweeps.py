"""Prune or open a tree's nodes one after another, and score held-out rows after each."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.validation import ANYTHING, BETTER, NO_WORSE, meets, sweep
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.rates import Forecasts, RateMetric
from nbc45.tree.outcomes import majority_of
from nbc45.tree.routing import visits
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
        by_labels = isinstance(rows.metric, LabelMetric)
        self._tree, self._rows = tree, rows if by_labels else rows.merged(tree)
        self._by_node = tree.votes if by_labels else tree.proba
        starts, nodes, shares = visits(tree, self._rows.X)
        reach = sparse.csr_array((shares, nodes, starts), (len(starts) - 1, len(tree.nodes)))
        self._closed = tree.is_leaf | shut
        ends = np.arange(len(tree.nodes)) == 0 if shut else tree.is_leaf
        self._blended = np.ascontiguousarray(reach @ np.where(ends[:, None], self._by_node, 0.0))
        reach = reach.tocsc()
        self._visits = reach.indptr.astype(np.int64), reach.indices.astype(np.int64), reach.data

    def click(self, order: Ints, demand: int) -> Trials:
        """Try each node whose parent is open, and keep the click if the score meets `demand`."""
        was_closed, metric = self._closed[order], self._rows.metric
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
        tree, y, weights = self._tree, self._rows.y.astype(np.int64), self._rows.row_weights
        confusion = confusion_of(y, majority_of(self._blended), self._blended.shape[1], weights)
        sums = np.full((len(order) + 1, 2), np.nan)
        sums[0] = metric.sums(confusion)
        sweep(
            np.array(order, np.int64),
            demand,
            tree.nodes,
            tree.parent,
            self._by_node,
            *self._visits,
            y,
            weights,
            *metric.terms(confusion.sum(axis=1)),
            self._blended,
            self._closed,
            sums,
        )
        return np.where(np.isnan(sums[:, 0]), np.nan, metric.ratio(sums))

    def _score_rates(self, order: Ints, demand: int, metric: RateMetric) -> Floats:
        closed, scores = self._closed, np.full(len(order) + 1, np.nan)
        rows = Forecasts(self._rows.y, self._blended, self._rows.row_weights)
        scores[0] = standing = metric.score(rows)
        for at, node in enumerate(order.tolist(), 1):
            if node and closed[self._tree.parent[node]]:
                continue
            own, change = self._closing(node)
            before = self._blended[own]
            self._blended[own] += -change if closed[node] else change
            scores[at] = metric.score(rows) if len(own) else standing
            if meets(demand, metric.merit(scores[at] - standing), _ROUNDING):
                closed[node], standing = not closed[node], scores[at]
            else:
                self._blended[own] = before
        return scores

    def _closing(self, node: int) -> tuple[Ints, Floats]:
        """The rows at a node, and what closing it adds to their probabilities."""
        starts, rows, shares = self._visits
        own = slice(starts[node], starts[node + 1])
        change, stack = np.outer(shares[own], self._by_node[node]), [*self._tree.children(node)]
        while stack:
            at = stack.pop()
            if not self._closed[at]:
                stack += self._tree.children(at)
            elif starts[at] < starts[at + 1]:
                below = slice(starts[at], starts[at + 1])
                places = rows[own].searchsorted(rows[below])
                change[places] -= np.outer(shares[below], self._by_node[at])
        return rows[own], change
