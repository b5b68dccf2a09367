"""The sizes of a tree: nested prunings in the order of training evidence, and one to suggest."""

from dataclasses import dataclass

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.links import critical_alphas
from nbc45.scoring.metrics import Metric
from nbc45.scoring.rates import Forecasts
from nbc45.scoring.sweeps import ANYTHING, Sweep
from nbc45.tree import Tree

# Chosen on public data sets, on other splits than docs/benchmarks.md reports.
_TRUST = 0.45  # in the validation score, against the training score
_FLATTERY = 0.8  # of the training score's lead over the validation score, which is taken off it
_PRICE = 0.07  # of all the leaves, as a score up to 1 or as a share of the root's cost
_MOST_PRICE = 0.3  # of what the root falls short by, so that a rare class keeps its leaves


@dataclass(frozen=True)
class Sizes:
    """Each tree of the sequence, smallest first."""

    leaves: list[int]
    training: list[float]
    validation: list[float]
    suggested: int  # the leaves of the most appealing: see `Ladder._appeal`
    standard_error: float  # of the best validation score


class Ladder:
    """A tree's weakest-link sequence. The links are judged by training rows alone.

    For a score of labels, they are ranked by the mistakes that they save under the tree's decision
    rule, and ties by entropy. For a score of probabilities, they are ranked by entropy.
    """

    def __init__(self, tree: Tree, metric: Metric) -> None:
        self._tree, self._metric, upwards = tree, metric, tree.inner[::-1]
        costs = [tree.weight * tree.entropy]
        if isinstance(metric, LabelMetric):
            costs.insert(0, tree.errors if tree.worth is None else _regrets(tree, tree.worth))
        alphas = np.round([critical_alphas(tree, c / tree.weight[0])[upwards] for c in costs], 12)
        ranking = np.lexsort(alphas[::-1])  # stable, so children stay before their parents
        self._order, self._alphas = upwards[ranking], alphas[0, ranking]
        starts_link = (np.diff(alphas[:, ranking], prepend=-1.0) != 0).any(axis=0)
        # How many nodes of the order each tree has pruned, smallest tree first.
        self._rungs = np.append(np.flatnonzero(starts_link), len(upwards))[::-1]
        lost = np.cumsum(np.append(0, tree.n_children[self._order] - 1))
        self._leaves = len(tree.leaves) - lost[self._rungs]

    def tree_of(self, leaves: int) -> Tree:
        """The largest tree with at most so many leaves."""
        rung = self._rungs[np.searchsorted(self._leaves, leaves, "right") - 1]
        return self._tree.pruned(self._order[:rung])

    def links(self) -> tuple[Ints, Floats]:
        """The tests in the order in which they go, and the price of a leaf at which each does."""
        return self._order, self._alphas

    def sizes(self, validation: HeldOut, train: HeldOut | None = None) -> Sizes:
        """Without the training rows, their scores come from the class weights at the leaves."""
        scores = self.scores(validation)
        merits = self._metric.merit(scores)
        best = self.tree_of(self._leaves[np.argmax(merits)])
        error = validation.outcome(best).standard_error
        training = self._scores_of_counts() if train is None else self.scores(train)
        suggested = int(self._leaves[np.argmax(self._appeal(scores, training).round(12))])
        return Sizes(self._leaves.tolist(), training.tolist(), scores.tolist(), suggested, error)

    def scores(self, rows: HeldOut) -> Floats:
        """Of each tree of the sequence."""
        if not len(self._order):
            return np.array([rows.score(self._tree)])
        trials = Sweep(self._tree, rows).click(self._order, ANYTHING)
        return np.append(trials.before[0], trials.after).take(self._rungs)

    def _appeal(self, validation: Floats, training: Floats) -> Floats:
        """Each tree's expected score on new rows, less a price for its share of the leaves.

        A few hundred validation rows are a noisy guide, so the training score has a say too, less
        what the leaves flatter it by. The whole tree shows how much that is, and a smaller one has
        its share.
        """
        tree, metric, filled = self._tree, self._metric, ~self._tree.is_empty
        lost = np.cumsum(np.append(0, tree.sum_children(filled.astype(float))[self._order] - 1))
        n_filled = np.count_nonzero(filled[tree.leaves]) - lost[self._rungs]
        leads = metric.merit(training - validation)
        flattery = _FLATTERY * max(leads[-1] - leads[0], 0.0) * n_filled / n_filled[-1]
        expected = metric.merit(validation) + (1 - _TRUST) * (leads - flattery)
        # What the root falls short of perfection by sets the scale of a score.
        shortfall = metric.merit(_perfect_score(metric, tree.rows[0]) - training[0])
        price = _PRICE * shortfall if metric.is_cost else min(_PRICE, _MOST_PRICE * shortfall)
        return np.asarray(expected - price * self._leaves / self._leaves[-1])

    def _scores_of_counts(self) -> Floats:
        tree, metric, sums = self._tree, self._metric, []
        if not isinstance(metric, LabelMetric):
            return np.array([metric.score(_at_leaves(self.tree_of(n))) for n in self._leaves])
        for term in metric.terms(tree.rows[0]):
            as_leaf = (tree.rows * term.T[tree.label]).sum(axis=1)
            changes = (as_leaf - tree.sum_children(as_leaf))[self._order]
            sums.append(np.cumsum(np.append(as_leaf[tree.leaves].sum(), changes)))
        return metric.ratio(np.stack(sums, axis=-1)).take(self._rungs)


def _perfect_score(metric: Metric, rows: Floats) -> float:
    return metric.score(np.diag(rows)) if isinstance(metric, LabelMetric) else 1.0 - metric.is_cost


def _regrets(tree: Tree, worth: Floats) -> Floats:
    """The worth that each node's training rows would lose to its best label."""
    return np.asarray((tree.counts @ (worth.max(axis=1, keepdims=True) - worth)).min(axis=1))


def _at_leaves(tree: Tree) -> Forecasts:
    places, y = np.nonzero(tree.rows[tree.leaves])
    leaves = tree.leaves[places]
    return Forecasts(y, tree.proba[leaves], tree.rows[leaves, y])
