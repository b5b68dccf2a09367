"""A score of probabilities, kept current as a few rows change at a time, at the cost of those."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.scoring.rates import DIGITS, Auc, Forecasts, RateMetric, surprise

FEW = 500  # a ledger of so many values costs less to join than to keep apart


class RunningScore(ABC):
    @abstractmethod
    def trial(self, at: Ints, old: Floats, new: Floats) -> float:
        """The score if these rows had `new` probabilities in place of their `old` ones."""

    @abstractmethod
    def keep(self) -> None:
        """Let the last trial stand."""


def running(metric: RateMetric, rows: Forecasts) -> RunningScore:
    return _RunningAuc(metric, rows) if isinstance(metric, Auc) else _RunningLogLoss(rows)


class _RunningLogLoss(RunningScore):
    def __init__(self, rows: Forecasts) -> None:
        self._y, self._shares = rows.y, rows.weights / rows.weights.sum()
        self._score = self._tried = float(self._shares @ surprise(rows.y, rows.proba))

    def trial(self, at: Ints, old: Floats, new: Floats) -> float:
        added = surprise(self._y[at], new) - surprise(self._y[at], old)
        self._tried = max(self._score + float(self._shares[at] @ added), 0.0)
        return self._tried

    def keep(self) -> None:
        self._score = self._tried


class _RunningAuc(RunningScore):
    def __init__(self, metric: Auc, rows: Forecasts) -> None:
        self._pairs = {
            k: _Pairs(rows.proba[:, k], is_event, rows.weights)
            for k, is_event in metric.contrasts(rows)
        }

    def trial(self, at: Ints, old: Floats, new: Floats) -> float:
        scores = [pairs.trial(at, old[:, k], new[:, k]) for k, pairs in self._pairs.items()]
        return sum(scores) / len(scores) if scores else 0.5

    def keep(self) -> None:
        for pairs in self._pairs.values():
            pairs.keep()


class _Ledger:
    """The weight of events and of other rows at each value. A row that leaves counts negatively."""

    def __init__(self, values: Floats, events: Floats, others: Floats) -> None:
        values, places = np.unique(values, return_inverse=True)
        sums = np.array([np.bincount(places, side, len(values)) for side in (events, others)])
        used = np.flatnonzero(sums.any(axis=0))
        self.values, (self.events, self.others) = values[used], sums.take(used, axis=1)
        self._others_below = np.append(0.0, self.others.cumsum())
        self._events_above = np.append(self.events[::-1].cumsum()[::-1], 0.0)

    def joined(self, other: Self) -> Self:
        mine, theirs = ((each.values, each.events, each.others) for each in (self, other))
        return type(self)(*map(np.append, mine, theirs))

    def wins_with(self, other: Self) -> float:
        """The pairs of a row from each ledger in which the event is ahead. Ties count half."""
        low, high = (self.values.searchsorted(other.values, side) for side in ("left", "right"))
        below, above = self._others_below, self._events_above
        beaten, ahead = below.take(low) + below.take(high), above.take(low) + above.take(high)
        return float(other.events @ beaten + other.others @ ahead) / 2


class _Pairs:
    """One class's AUC. Its rows lie in ledgers that are joined once they are of a like size, as in
    Bentley and Saxe's (1980) logarithmic method.
    """

    def __init__(self, values: Floats, is_event: Bools, weights: Floats) -> None:
        self._events, self._others = weights * is_event, weights * ~is_event
        self._n_pairs = float(self._events.sum() * self._others.sum())
        whole = _Ledger(values.round(DIGITS), self._events, self._others)
        self._ledgers, self._wins = [whole], whole.wins_with(whole) / 2

    def trial(self, at: Ints, old: Floats, new: Floats) -> float:
        signed = (np.append(-side[at], side[at]) for side in (self._events, self._others))
        moves = _Ledger(np.append(old, new).round(DIGITS), *signed)
        gained = moves.wins_with(moves) / 2 + sum(each.wins_with(moves) for each in self._ledgers)
        self._tried = moves, self._wins + gained
        return (self._wins + gained) / self._n_pairs

    def keep(self) -> None:
        moves, self._wins = self._tried
        while self._ledgers and len(self._ledgers[-1].values) <= max(4 * len(moves.values), FEW):
            moves = self._ledgers.pop().joined(moves)
        self._ledgers.append(moves)
