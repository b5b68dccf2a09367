"""How well a tree's probabilities rank the rows of one class: the gains and ROC curves."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nbc45.arrays import Floats
from nbc45.data.tallies import tally
from nbc45.scoring.rates import DIGITS, Auc, Forecasts

_MOST_POINTS = 400


@dataclass(frozen=True, eq=False)
class Curve:
    """Rows taken from the highest probability down. Each array starts at 0 and ends at 1."""

    rows: Floats  # the share of all rows taken so far
    events: Floats  # and of the events: the gain, and the true positive rate
    others: Floats  # and of the rest: the false positive rate
    auc: float
    low: float  # of its 95% interval
    high: float

    @classmethod
    def of(cls, probabilities: Floats, events: Floats, others: Floats) -> Self | None:
        """From groups of rows, each with one probability. None unless both kinds of row occur."""
        if not (events.any() and others.any()):
            return None
        levels, places = np.unique(-probabilities.round(DIGITS), return_inverse=True)
        events, others = (tally(places, n, len(levels)) for n in (events, others))
        forecasts = Forecasts(
            np.repeat([0, 1], len(levels)), np.tile(-levels, 2)[:, None], np.r_[events, others]
        )
        auc, is_met = Auc("AUC", event=0), events + others > 0
        rows, events, others = (_running(n[is_met]) for n in (events + others, events, others))
        return cls(rows, events, others, auc.score(forecasts), *auc.interval(forecasts))

    @property
    def gini(self) -> float:
        return 2 * self.auc - 1

    @property
    def ks(self) -> float:
        """Kolmogorov and Smirnov's statistic: the widest gap between the events and the rest."""
        return float(np.abs(self.events - self.others).max())

    def outline(self) -> tuple[Floats, Floats, Floats]:
        """`rows`, `events` and `others`, at no more points than a plot can show."""
        way = self.events + self.others
        past = np.searchsorted(way, np.linspace(0, 2, _MOST_POINTS // 2))
        kept = np.unique(np.clip([past - 1, past], 0, len(way) - 1))
        return self.rows[kept], self.events[kept], self.others[kept]


def _running(counts: Floats) -> Floats:
    sums = np.r_[0.0, counts.cumsum()]
    return np.asarray(sums / sums[-1])
