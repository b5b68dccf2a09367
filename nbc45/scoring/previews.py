"""Held-out rows, and exactly what pruning does to their score."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from nbc45.arrays import Bools, Floats, Ints, Matrix
from nbc45.kernels.validation import BROKEN, FIXED, TOP, refresh, sweep
from nbc45.scoring.metrics import Metric, confusion_of
from nbc45.tree.routing import predict, predict_proba, visits
from nbc45.tree.tree import Tree, majority_of


@dataclass(frozen=True, eq=False)
class Previews:
    """What a click on each node would do: prune it, or restore it if it is pruned. By node id."""

    rows: Floats  # the held-out rows that reach the node; a row with a gap counts by its share
    fixed: Ints  # rows that would become right
    broken: Ints  # rows that would become wrong
    score: Floats  # the score that would result
    leaves: Ints  # the leaves under the node while it is open


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Encoded rows to score trees on. Labels that the model never saw follow its classes in `y`."""

    X: Matrix
    y: Ints
    metric: Metric
    weights: Floats | None = None

    def confusion(self, predicted: Ints) -> Floats:
        return confusion_of(self.y, predicted, self.metric.top.shape[1], self.weights)

    def score(self, tree: Tree) -> float:
        return self.metric.score(self.confusion(predict(tree, self.X)))

    @cached_property
    def terms(self) -> tuple[Floats, Floats]:
        return self.metric.terms(np.bincount(self.y, self.weights).astype(np.float64))


class Pruning:
    """Held-out rows in a tree whose nodes are pruned one after another, children first."""

    def __init__(self, tree: Tree, rows: HeldOut) -> None:
        starts, nodes, shares = visits(tree, rows.X)
        by_node = sparse.csr_array((shares, nodes, starts), (len(rows.y), len(tree.nodes))).tocsc()
        self._visits = (
            by_node.indptr.astype(np.int64),
            by_node.indices.astype(np.int64),
            by_node.data,
        )
        self._tree, self._rows = tree, rows
        self._blended = predict_proba(tree, rows.X)
        self.closed = tree.is_leaf.copy()

    def prune(self, order: Ints, *, forced: bool) -> Floats:
        """Prune the nodes in turn: all if `forced`, else those that do not worsen the score.

        Returns the score at the start and after each node.
        """
        tree, rows = self._tree, self._rows
        sums = np.empty((len(order) + 1, 2))
        sums[0] = rows.metric.sums(rows.confusion(majority_of(self._blended)))
        weights = np.ones(len(rows.y)) if rows.weights is None else np.array(rows.weights, float)
        sweep(
            np.array(order, np.int64),
            forced,
            tree.nodes,
            tree.proba,
            *self._visits,
            rows.y.astype(np.int64),
            weights,
            *rows.terms,
            self._blended,
            self.closed,
            sums,
        )
        return rows.metric.ratio(sums)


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
        self._proba: Floats = np.full(tree.proba.shape, np.nan)  # so that every node has changed

    def update(self, shown: Tree) -> tuple[Ints, Previews]:
        """The predictions and previews for `shown`: this tree with nodes pruned or relabelled."""
        tree, rows = self.tree, self._rows
        in_sight = shown.depth >= 0
        # An empty leaf that is out of sight in `shown` has lost the parent that speaks for it.
        unspoken = tree.is_empty & (shown.nodes["relabel"] < 0)
        proba = np.where(unspoken[:, None], tree.proba, shown.proba)
        changed = (shown.is_leaf != self._closed) | (proba != self._proba).any(axis=1)
        self._closed, self._proba = shown.is_leaf, proba

        clickable = in_sight & ~tree.is_leaf
        refresh(
            changed,
            *self._visits,
            tree.parent,
            shown.is_leaf,
            clickable,
            proba,
            self._y,
            *rows.terms,
            self._predicted,
            self._outcomes,
            self._effects,
        )

        effects = self._effects * clickable[:, None]
        sums = rows.metric.sums(rows.confusion(self._predicted))
        leaves = shown.sum_leaves(shown.is_leaf)
        return self._predicted.copy(), Previews(
            rows=self._reach,
            fixed=effects[:, FIXED].astype(np.int64),
            broken=effects[:, BROKEN].astype(np.int64),
            score=rows.metric.ratio(sums + effects[:, TOP:]),
            leaves=tree.sum_children(leaves).astype(np.int64),
        )
