"""Take the noise out of two classes' labels, so that a small tree follows the rates behind them.

The rates come from gradient boosting (Friedman, 2001) of trees with two levels of tests.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from nbc45.arrays import Floats, Ints
from nbc45.kernels.search.offers import NO_OFFER, Demands, make_offers, room_for
from nbc45.learning.jobs import stop_if_abandoned
from nbc45.learning.search.binning import Binned

_N_ROUNDS = 40
_STEP = 0.3
_DAMPING = 10.0  # added to a leaf's curvature, so that a few rows move it little
_TRUST = 0.8  # in the boosted rate, against the row's own label


def smoothed(binned: Binned) -> Binned:
    """Each row once for each of two classes, with its weight shared between them."""
    table, pair = binned.training.table, np.flatnonzero(binned.training.class_totals)
    is_second = table.y == pair[1]
    rates = _TRUST * _boosted_rates(binned, is_second.astype(float)) + (1 - _TRUST) * is_second
    rows = np.arange(len(rates)).repeat(2)
    weights = table.weights[rows] * np.column_stack([1 - rates, rates]).ravel()
    y = np.tile(pair, len(rates)).astype(np.int32)
    return replace(
        binned,
        training=replace(
            binned.training, table=replace(table, X=table.X[rows], y=y, weights=weights)
        ),
        bins=binned.bins._replace(codes=binned.bins.codes.repeat(2, axis=1)),
    )


def _boosted_rates(binned: Binned, labels: Floats) -> Floats:
    """A round's tests part the rows that are rated too low from those rated too high."""
    bins, (everyone, weights) = binned.bins, binned.training.sample
    (room, offers), y = room_for(bins, 2), labels.astype(np.int32)
    demands = Demands(np.ones(2), min_cases=2.0, charge=0.25)
    scores = np.full(len(y), np.log((weights @ labels) / (weights @ (1 - labels))))

    def parted(rows: Ints, misses: Floats) -> tuple[Ints, ...]:
        make_offers(bins, demands, y, misses, rows, 0.0, 1.0, room, offers)
        column = int(offers.gains.round(6).argmax())
        if offers.gains[column] == NO_OFFER:
            return (rows,)
        return binned.halves(rows, column, offers.sides[column])

    for _ in range(_N_ROUNDS):
        stop_if_abandoned()
        rates = expit(scores)
        slopes, curvatures = weights * (labels - rates), weights * rates * (1 - rates)
        misses = np.abs(slopes)
        for half in parted(everyone, misses):
            for leaf in parted(half, misses):
                step = slopes[leaf].sum() / (curvatures[leaf].sum() + _DAMPING)
                scores[leaf] += _STEP * np.clip(step, -4, 4)
    return np.asarray(expit(scores))
