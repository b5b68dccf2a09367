"""Scores of labels, their uncertainty, and the test of whether two trees really differ.

Every score here is a ratio of two sums over rows, to which a row adds amounts that depend only on
its actual and predicted class. That lets a prune be scored from the rows it changes alone.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import gammaln

from nbc45.arrays import Floats, Ints
from nbc45.data.tallies import tally_by
from nbc45.scoring.intervals import wilson

_MOST_ENUMERATED = 200_000  # outcomes of the paired test; past that they are sampled
_DRAWS = 10_000


@dataclass(frozen=True, eq=False)
class LabelMetric:
    """A score of confusion matrices, whose rows are actual classes and columns predicted ones.

    A matrix may have further rows, for labels that the model never saw. The last row of `top` and
    `bottom` stands for all of those.
    """

    name: str
    top: Floats  # more is better, so costs are negative here
    bottom: Floats
    balanced: bool = False  # each actual class counts the same, whatever its size
    is_cost: bool = False
    event: int | None = None  # the class that the score is about

    def terms(self, support: Floats) -> tuple[Floats, Floats]:
        """What one row adds to the two sums, given the weight of each actual class."""
        actual = np.minimum(np.arange(len(support)), len(self.top) - 1)
        scale = np.where(support > 0, support, 1.0)[:, None] if self.balanced else 1.0
        return self.top[actual] / scale, self.bottom[actual] / scale

    def sums(self, confusion: Floats) -> Floats:
        """The two sums of a confusion matrix."""
        return np.array([(term * confusion).sum() for term in self.terms(confusion.sum(axis=1))])

    def ratio(self, sums: Floats) -> Floats:
        """Scores from pairs of sums along the last axis."""
        top, bottom = sums[..., 0], sums[..., 1]
        ratio = np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 1e-9)
        return np.asarray(0.0 - ratio if self.is_cost else ratio)

    def score(self, confusion: Floats) -> float:
        return float(self.ratio(self.sums(confusion)))

    def merit(self, score: Any) -> Any:
        """A score turned so that more is better."""
        return -score if self.is_cost else score

    def standard_error(self, confusion: Floats) -> float:
        """By the delta method, which for accuracy is sqrt(p(1 - p)/n)."""
        support = confusion.sum(axis=1)
        top, bottom = self.terms(support)
        residual = top - self.merit(self.score(confusion)) * bottom
        if self.balanced:  # class sizes cancel out of the score, so only spread within one counts
            residual -= ((residual * confusion).sum(axis=1) / np.maximum(support, 1))[:, None]
        return math.sqrt((residual**2 * confusion).sum()) / (float((bottom * confusion).sum()) or 1)

    def interval(self, confusion: Floats) -> tuple[float, float]:
        """Wilson's 95% interval, for the number of rows that would give the same standard error."""
        best, worst = (-self.top.max(), -self.top.min()) if self.is_cost else (0.0, 1.0)
        span = float(worst - best)
        p = min(max((self.score(confusion) - best) / span, 0.0), 1.0)
        if (error := self.standard_error(confusion) / span) > 1e-9:
            n = p * (1 - p) / error**2
        else:  # no spread to go by: Kish's effective number of rows
            bottom = self.terms(confusion.sum(axis=1))[1]
            n = (bottom * confusion).sum() ** 2 / ((bottom**2 * confusion).sum() or 1)
        low, high = wilson(p, n)
        return float(best + span * low), float(best + span * high)

    def p_value(self, y: Ints, before: Ints, after: Ints) -> float:
        """The chance of so large a change if each row's two predictions could as well be swapped.

        For accuracy this is McNemar's exact test. The swaps are enumerated where they fall into
        few enough kinds, and otherwise sampled with a fixed seed.
        """
        support = np.bincount(y, minlength=len(self.top)).astype(float)
        terms = np.stack(self.terms(support), axis=-1)
        old, new = (confusion_of(y, labels, len(self.top) - 1) for labels in (before, after))
        moved = np.flatnonzero(before != after)
        steps = terms[y[moved], after[moved]] - terms[y[moved], before[moved]]
        # As complex numbers the steps sort in one dimension; a step and its reverse are one kind.
        signed = steps[:, 0] + 1j * steps[:, 1]
        kinds, sizes = np.unique(np.maximum(signed, -signed)[signed != 0], return_counts=True)
        if not len(kinds):
            return 1.0
        heads, chances = _coin_tosses(sizes)
        halves = (heads - sizes / 2) @ np.column_stack([kinds.real, kinds.imag])
        middle = (self.sums(old) + self.sums(new)) / 2
        changes = np.abs(self.ratio(middle + halves) - self.ratio(middle - halves))
        observed = abs(self.score(new) - self.score(old))
        slack = 1e-9 * max(observed, float(changes.max()))
        return min(float(chances[changes >= observed - slack].sum()), 1.0)


def _coin_tosses(sizes: Ints) -> tuple[Ints, Floats]:
    """Outcomes of tossing heaps of fair coins, as the heads in each heap, and their chances."""
    if math.prod((sizes + 1).tolist()) > _MOST_ENUMERATED and len(sizes) > 1:
        heads = np.random.default_rng(0).binomial(sizes, 0.5, (_DRAWS, len(sizes)))
        return heads, np.full(_DRAWS, 1 / _DRAWS)
    heads = np.indices(tuple(sizes + 1)).reshape(len(sizes), -1).T
    ways = gammaln(sizes + 1) - gammaln(heads + 1) - gammaln(sizes - heads + 1)
    return heads, np.exp(ways.sum(axis=1) - sizes.sum() * math.log(2))


def confusion_of(y: Ints, predicted: Ints, n_classes: int, weights: Floats | None = None) -> Floats:
    """Weight by actual and predicted class. Rows from `n_classes` on are unseen labels."""
    n_rows = max(int(y.max(initial=0)), n_classes) + 1
    return tally_by(y, n_rows, predicted, weights, n_classes)
