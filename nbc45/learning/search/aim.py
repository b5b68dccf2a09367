"""What the search minimises, for each kind of score.

The constants were chosen on public data sets, on other splits than docs/benchmarks.md reports.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.search.offers import Demands
from nbc45.kernels.search.outlook import Loss, Reach, leaf_losses

Bits = TypeVar("Bits", float, Floats)


@dataclass(frozen=True, eq=False)
class Aim:
    """A loss, for rows whose weights have been multiplied by their class's factor."""

    factors: Floats
    loss: Loss
    demands: Demands
    per_pure_leaf: float = 0.0
    # In loss, of the test of the highest gain: at the root, and further down.
    head_starts: tuple[float, float] = (0.0, 0.0)
    least_saving: float = -np.inf  # for which refitting takes another test

    @classmethod
    def for_labels(cls, worth: Floats, totals: Floats, min_cases: float | None, event: int) -> Self:
        """The least regret, in errors. Classes weigh as much as their mistakes do."""
        regret = worth.max(axis=1, keepdims=True) - worth
        stakes = regret.max(axis=1)
        if event >= 0 and len(totals) > 2:  # factors would change the order of the event's rates
            stakes = np.full(len(totals), stakes.max())
        stakes = np.maximum(stakes, 1e-6 * (stakes.max() or 1.0))
        loss = Loss(
            regret / stakes[:, None], caution=0.5, per_entropy=0.03, per_test=2.5, per_bit=0.05
        )
        factors = _scaled(stakes, totals)
        least = 2.0 if min_cases is None else float(min_cases)
        demands = Demands(1 / factors, least, 1.0, event)
        return cls(factors, loss, demands, head_starts=(5.0, 5.0), least_saving=1.0)

    @classmethod
    def for_rates(
        cls, totals: Floats, min_cases: float | None, event: int, *, by_ranks: bool
    ) -> Self:
        """The least entropy, in bits. To log loss, a leaf that is certain is a large risk."""
        regret, factors = np.zeros((len(totals), len(totals))), np.ones(len(totals))
        loss = Loss(regret, caution=0.0, per_entropy=1.0, per_test=1e-3, per_bit=0.75)
        least = min(30, totals.sum() / 20) if min_cases is None else min_cases
        demands = Demands(factors, float(least), charge=1.0, event=event)
        return cls(factors, loss, demands, 0.0 if by_ranks else 15.0, head_starts=(10.0, 0.0))

    def bolder(self) -> Self:
        """The aim for labels with tests ranked by Gini, which sets single classes apart sooner."""
        return replace(self, demands=self.demands._replace(by_gini=True), head_starts=(2.0, 2.0))

    def strict(self, n_columns: int) -> Self:
        """The aim for rates at which noise pays for a test about once in twenty times."""
        per_test = 1 + float(np.log2(n_columns))
        loss = self.loss._replace(per_test=per_test, per_bit=1.0)
        return replace(self, loss=loss, head_starts=(0.0, 0.0))

    def for_smoothed(self, totals: Floats, *, by_ranks: bool) -> tuple[Self, Self]:
        """An aim to plan by on smoothed labels, and one to check the plan by on the true labels.

        Such tests have less noise to pay for. To a ranking, both classes matter alike, and a test
        too many does little harm.
        """
        factors = _scaled(1 / np.maximum(totals, 1.0), totals) if by_ranks else self.factors
        demands = self.demands._replace(rows_per_weight=1 / factors, charge=0.3)
        to_plan = type(self)(
            factors, self.loss._replace(per_bit=0.03), demands, 0.0, self.head_starts
        )
        return to_plan, replace(self, loss=self.loss._replace(per_bit=0.15)) if by_ranks else self

    def reach(self, leaves: int, n_columns: int) -> Reach:
        """Of a greedy tree that is to show what so many leaves can do. Labels need less."""
        is_for_labels = self.loss.regret.any()
        return Reach(leaves + 1, 16) if is_for_labels else Reach(2 * leaves, n_columns)

    def price(self, bits: Bits) -> Bits:
        """Of a test."""
        return self.loss.per_test + self.loss.per_bit * bits

    def losses(self, counts: Floats) -> Floats:
        """Of leaves with these class weights."""
        losses = np.empty(len(counts))
        leaf_losses(self.loss, counts, losses)
        return np.asarray(losses + self.per_pure_leaf * (np.count_nonzero(counts, axis=1) == 1))

    def row_losses(self, counts: Floats) -> Floats:
        """About what one more row of each class would add to the loss of each leaf."""
        regret = self.loss.regret
        prior = counts[0] / counts[0].sum() + 1e-9
        proba = (counts + prior) / (counts + prior).sum(axis=1, keepdims=True)
        labels = (counts @ regret).round(6).argmin(axis=1)
        return np.asarray(regret.T[labels] - self.loss.per_entropy * np.log2(proba))


def _scaled(factors: Floats, totals: Floats) -> Floats:
    """So that the weights sum to the variance of that sum, as those of plain rows do."""
    factors = factors / factors.max()
    return np.asarray(factors * (totals @ factors) / (totals @ factors**2))
