"""Scores of probabilities: the area under the ROC curve, and log loss.

Their uncertainty comes from each row's influence on the score. For AUC that is the method of
DeLong, DeLong and Clarke-Pearson (1988).
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.language import Phrase
from nbc45.scoring.intervals import Z, wilson

DIGITS = 12  # probabilities that agree this far are equal but for rounding
_LEAST = float(np.finfo(float).eps)  # a probability of 0 counts as this, as in scikit-learn


class Forecasts(NamedTuple):
    """Rows with their probabilities. In `y`, labels that the model never saw follow its classes."""

    y: Ints
    proba: Floats
    weights: Floats


class Revisions(NamedTuple):
    """Other probabilities for some rows, in several trials that are each scored alone."""

    trials: Ints
    rows: Ints
    proba: Floats


@dataclass(frozen=True)
class RateMetric(ABC):
    name: str
    event: int | None = None  # the class that the score is about
    is_cost: ClassVar[bool] = False

    def merit(self, score: Any) -> Any:
        """A score turned so that more is better."""
        return -score if self.is_cost else score

    @abstractmethod
    def measure(self, rows: Forecasts) -> tuple[float, Floats]:
        """The score, and by how much one more copy of each row would change it."""

    @abstractmethod
    def changes(self, rows: Forecasts, revisions: Revisions, n_trials: int) -> Floats:
        """What each trial adds to the score."""

    @abstractmethod
    def interval(self, rows: Forecasts) -> tuple[float, float]:
        """The score's 95% interval."""

    def score(self, rows: Forecasts) -> float:
        return self.measure(rows)[0]

    def standard_error(self, rows: Forecasts) -> float:
        return math.sqrt(rows.weights @ self.measure(rows)[1] ** 2)

    def p_value(self, before: Forecasts, after: Forecasts) -> float:
        """The chance of so large a change between two equally good trees, on the same rows.

        The spread is taken about no change, so that a few changed rows cannot look certain.
        """
        (old, of_old), (new, of_new) = self.measure(before), self.measure(after)
        if (change := abs(new - old)) < 10.0**-DIGITS:
            return 1.0
        variance = before.weights @ (of_new - of_old) ** 2 + change**2 / before.weights.sum()
        return math.erfc(change / math.sqrt(2 * variance))


@dataclass(frozen=True)
class LogLoss(RateMetric):
    """The mean of minus the natural logarithm of the actual class's probability."""

    name: str = Phrase("log loss")
    is_cost: ClassVar[bool] = True

    def measure(self, rows: Forecasts) -> tuple[float, Floats]:
        losses, weight = surprise(rows.y, rows.proba), rows.weights.sum()
        score = float(rows.weights @ losses / weight)
        return score, (losses - score) / weight

    def changes(self, rows: Forecasts, revisions: Revisions, n_trials: int) -> Floats:
        at = revisions.rows
        added = surprise(rows.y[at], revisions.proba) - surprise(rows.y, rows.proba)[at]
        sums = np.bincount(revisions.trials, added * rows.weights[at], n_trials)
        return np.asarray(sums / rows.weights.sum())

    def interval(self, rows: Forecasts) -> tuple[float, float]:
        """Even on a logarithmic scale, since a few rows make up much of the loss."""
        score = self.score(rows)
        factor = math.exp(Z * self.standard_error(rows) / (score or 1.0))
        return score / factor, score * factor


def surprise(y: Ints, proba: Floats) -> Floats:
    last = proba.shape[1] - 1
    given = proba[np.arange(len(y)), np.minimum(y, last)] * (y <= last)
    return np.asarray(0.0 - np.log(np.where(given > 10.0**-DIGITS, np.minimum(given, 1), _LEAST)))


@dataclass(frozen=True)
class Auc(RateMetric):
    """The chance that a row of a class is given more of its probability than another row is.

    Ties count half. Without an `event`, this is the mean over the classes that the rows hold. Rows
    of one class alone score 0.5.
    """

    def measure(self, rows: Forecasts) -> tuple[float, Floats]:
        scores, influences = [], []
        for k, is_event in self.contrasts(rows):
            ranking = _Ranking(rows.proba[:, k], is_event, rows.weights)
            wins = ranking.wins_at(ranking.places, is_event)
            scores.append(ranking.auc)
            influences.append((wins - ranking.auc) / ranking.weight_like(is_event))
        if not scores:
            return 0.5, np.zeros(len(rows.y))
        return float(np.mean(scores)), np.mean(influences, axis=0)

    def changes(self, rows: Forecasts, revisions: Revisions, n_trials: int) -> Floats:
        """A revision takes a row away at one value and adds it at another.

        AUC is a sum over pairs, so it changes by the pairs between those signed rows and all the
        rows, and by the pairs among the signed rows.
        """
        contrasts, changes = self.contrasts(rows), np.zeros(n_trials)
        trials, at = np.tile(revisions.trials, 2).astype(np.int64), np.tile(revisions.rows, 2)
        signs = np.repeat([-1.0, 1.0], len(revisions.rows))
        for k, is_event in contrasts:
            old, new = rows.proba[:, k], revisions.proba[:, k]
            ranking = _Ranking(np.r_[old, new], is_event, rows.weights)
            places = np.r_[ranking.places[revisions.rows], ranking.places[len(old) :]]
            own = is_event[at]
            shares = signs * rows.weights[at] / ranking.weight_like(own)
            changes += np.bincount(trials, shares * ranking.wins_at(places, own), n_trials)
            # A trial's signed rows sum to nothing, so one running sum serves all trials in turn.
            keys, slots = np.unique(trials * len(ranking.beaten) + places, return_inverse=True)
            events, others = (np.bincount(slots, shares * side, len(keys)) for side in (own, ~own))
            pairs = events * (others.cumsum() - others / 2)
            changes += np.bincount(keys // len(ranking.beaten), pairs, n_trials)
        return changes / max(len(contrasts), 1)

    def interval(self, rows: Forecasts) -> tuple[float, float]:
        """Wilson's, for the number of rows that would give the same standard error."""
        score, error = min(self.score(rows), 1.0), self.standard_error(rows)
        if error > 1e-9:
            return wilson(score, score * (1 - score) / error**2)
        sizes = [rows.weights @ side for _, own in self.contrasts(rows) for side in (own, ~own)]
        return wilson(score, float(min(sizes, default=0.0)))

    def contrasts(self, rows: Forecasts) -> list[tuple[int, Bools]]:
        """Each class to rank for, and its rows."""
        n_classes = rows.proba.shape[1]
        is_pair = n_classes == 2 and rows.y.max(initial=0) < 2  # either class gives the same score
        every = range(1 if is_pair else 0, n_classes)
        contrasts = [(k, rows.y == k) for k in (every if self.event is None else [self.event])]
        return [(k, own) for k, own in contrasts if rows.weights @ own and rows.weights @ ~own]


class _Ranking:
    """Rows in the order of their values. Values past the rows' are only given a place."""

    def __init__(self, values: Floats, is_event: Bools, weights: Floats) -> None:
        distinct, self.places = np.unique(values.round(DIGITS), return_inverse=True)
        events, others = (
            np.bincount(self.places[: len(weights)], weights * side, len(distinct))
            for side in (is_event, ~is_event)
        )
        self._weights = float(events.sum()), float(others.sum())
        self.beaten = (others.cumsum() - others / 2) / others.sum()  # by an event, at each place
        self._ahead = 1 - (events.cumsum() - events / 2) / events.sum()  # of any other row
        self.auc = float(events @ self.beaten / events.sum())

    def wins_at(self, places: Ints, is_event: Bools) -> Floats:
        """The share of a row's pairs that are in the right order."""
        return np.asarray(np.where(is_event, self.beaten[places], self._ahead[places]))

    def weight_like(self, is_event: Bools) -> Floats:
        return np.asarray(np.where(is_event, *self._weights))
