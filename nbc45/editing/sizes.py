"""The size slider: nested trees in the order of training evidence, and the size to suggest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbc45.arrays import Floats
from nbc45.editing.evidence import Evidence
from nbc45.learning.pruning.cost_complexity import critical_alphas
from nbc45.scoring.previews import HeldOut, Pruning
from nbc45.tree import Tree
from nbc45.tree.routing import predict

_COSTS = ("errors", "gain")  # links are ranked by the first, and ties by the second


@dataclass(frozen=True)
class Sizes:
    """Each tree of the sequence, smallest first."""

    leaves: list[int]
    training: list[float]
    validation: list[float]
    suggested: int  # the fewest leaves within one standard error of the best validation score
    standard_error: float


class Ladder:
    """A tree's weakest-link sequence. The links are judged by training rows alone."""

    def __init__(self, tree: Tree, evidence: Evidence) -> None:
        self._tree, self._evidence, upwards = tree, evidence, tree.inner[::-1]
        alphas = np.round([critical_alphas(tree, cost)[upwards] for cost in _COSTS], 12)
        ranking = np.lexsort(alphas[::-1])  # stable, so children stay before their parents
        self._order = upwards[ranking]
        starts_link = (np.diff(alphas[:, ranking], prepend=-1.0) != 0).any(axis=0)
        # How many nodes of the order each tree has pruned, smallest tree first.
        self._rungs = np.append(np.flatnonzero(starts_link), len(upwards))[::-1]
        lost = np.cumsum(np.append(0, tree.nodes["n_children"][self._order] - 1))
        self._leaves = len(tree.leaves) - lost[self._rungs]

    def tree_of(self, leaves: int) -> Tree:
        """The largest tree with at most so many leaves."""
        rung = self._rungs[np.searchsorted(self._leaves, leaves, "right") - 1]
        return self._tree.pruned(self._order[:rung])

    @cached_property
    def sizes(self) -> Sizes:
        validation, train = self._evidence.validation.held, self._evidence.train
        metric, scores = validation.metric, self._scores(validation)
        merits = metric.merit(scores)
        best = int(np.argmax(merits))
        predicted = predict(self.tree_of(self._leaves[best]), validation.X)
        error = metric.standard_error(validation.confusion(predicted))
        suggested = self._leaves[np.argmax(merits >= merits[best] - error - 1e-12)]
        training = self._scores(train.held) if train else self._scores_of_counts(validation)
        return Sizes(
            self._leaves.tolist(), training.tolist(), scores.tolist(), int(suggested), error
        )

    def _scores(self, rows: HeldOut) -> Floats:
        return Pruning(self._tree, rows).prune(self._order, forced=True).take(self._rungs)

    def _scores_of_counts(self, like: HeldOut) -> Floats:
        """Training scores without the training rows, from the class weights at the leaves."""
        tree, sums = self._tree, []
        for term in like.metric.terms(tree.counts[0]):
            as_leaf = (tree.counts * term.T[tree.label]).sum(axis=1)
            changes = (as_leaf - tree.sum_children(as_leaf))[self._order]
            sums.append(np.cumsum(np.append(as_leaf[tree.leaves].sum(), changes)))
        return like.metric.ratio(np.stack(sums, axis=-1)).take(self._rungs)
