"""What the search minimises, for each kind of score."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.search.offers import Demands
from nbc45.kernels.search.outlook import Loss, leaf_losses

# These were chosen on public data sets; see docs/benchmarks.md. For labels, losses are in errors.
_CAUTION = 0.5
_PER_ENTROPY = 0.03
_PER_TEST = 2.0
_PER_BIT = 0.2
_CHARGE = 0.5
_RATE_PER_BIT = 0.5


@dataclass(frozen=True, eq=False)
class Aim:
    """A loss, for rows whose weights have been multiplied by their class's factor."""

    factors: Floats
    loss: Loss
    demands: Demands

    @classmethod
    def for_labels(cls, worth: Floats, totals: Floats, min_cases: float | None, event: int) -> Self:
        """The least expected regret. Classes weigh as much as their mistakes do."""
        regret = worth.max(axis=1, keepdims=True) - worth
        factors = regret.max(axis=1)
        if event >= 0 and len(totals) > 2:  # factors would change the order of the event's rates
            factors = np.full(len(totals), factors.max())
        factors = np.maximum(factors, 1e-6 * (factors.max() or 1.0))
        loss = Loss(regret / factors[:, None], _CAUTION, _PER_ENTROPY, _PER_TEST, _PER_BIT)
        return cls._of(factors, totals, loss, _CHARGE, 2 if min_cases is None else min_cases, event)

    @classmethod
    def for_rates(cls, totals: Floats, min_cases: float | None, event: int) -> Self:
        """The least entropy."""
        loss = Loss(np.zeros((len(totals), len(totals))), 0.0, 1.0, 1e-3, _RATE_PER_BIT)
        factors = np.ones(len(totals))
        return cls._of(
            factors,
            totals,
            loss,
            _CHARGE,
            min(30, totals.sum() / 20) if min_cases is None else min_cases,
            event,
        )

    @classmethod
    def _of(
        cls,
        factors: Floats,
        totals: Floats,
        loss: Loss,
        charge: float,
        min_cases: float,
        event: int,
    ) -> Self:
        # Scaled so that the weights sum to the variance of that sum, as those of plain rows do.
        factors = factors / factors.max()
        factors = factors * (totals @ factors) / (totals @ factors**2)
        return cls(factors, loss, Demands(1 / factors, float(min_cases), charge, event))

    def price(self, bits: float) -> float:
        """Of a test."""
        return self.loss.per_test + self.loss.per_bit * bits

    def losses(self, counts: Floats) -> Floats:
        """Of leaves with these class weights."""
        losses = np.empty(len(counts))
        leaf_losses(self.loss, counts, losses)
        return losses

    def row_losses(self, counts: Floats) -> Floats:
        """About what one more row of each class would add to the loss of each leaf."""
        regret = self.loss.regret
        prior = counts[0] / counts[0].sum() + 1e-9
        proba = (counts + prior) / (counts + prior).sum(axis=1, keepdims=True)
        labels = (counts @ regret).argmin(axis=1)
        return np.asarray(regret.T[labels] - self.loss.per_entropy * np.log2(proba))
