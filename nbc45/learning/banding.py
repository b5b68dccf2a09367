"""Cut an ordered column into a few bands, at round values."""

from itertools import pairwise

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Column
from nbc45.data.tallies import tally_by
from nbc45.learning.search.thresholds import roundest
from nbc45.learning.training import Sample, Training
from nbc45.tree import EPSILON
from nbc45.tree.tree import entropy_of

MAX_BANDS = 20
_LEAST_SHARE = 0.05  # of the rows with a value, in each band
_N_SLICES = 64


def best_bands(training: Training, sample: Sample, feature: int, n_bands: int) -> list[float]:
    """The thresholds of at most so many bands that gain the most, among round ones.

    Entropy adds up over bands, so Fisher's (1958) dynamic programme finds the best set.
    """
    values = training.values(feature, sample.rows)
    finite, known = values[np.isfinite(values)], ~np.isnan(values)
    if not len(finite):
        return []
    knots = np.unique(finite)
    if len(knots) > _N_SLICES:
        knots = np.quantile(finite, np.linspace(0, 1, _N_SLICES + 1), method="lower")
    cuts = round_cuts(training.table.schema.columns[feature], knots)
    y, n_classes = training.table.y[sample.rows[known]], len(training.table.classes.labels)
    slices = cuts.searchsorted(values[known]) + 1
    below = tally_by(slices, len(cuts) + 2, y, sample.weights[known], n_classes).cumsum(axis=0)
    bands = np.maximum(below[None] - below[:, None], 0)  # by first and last end, and class
    weights = bands.sum(axis=2)
    least = max(_LEAST_SHARE * weights[0, -1], training.rules.min_cases, 2 * EPSILON) - EPSILON
    # The small charge leaves out a threshold that gains nothing.
    costs = np.where(weights >= least, weights * entropy_of(bands) + EPSILON, np.inf)
    costs[-1, -1] = 0.0  # bands that are not needed
    best, starts = costs[0], []
    for _ in range(n_bands - 1):
        starts.append((best[:, None] + costs).argmin(axis=0))
        best = (best[:, None] + costs).min(axis=0)
    ends = [len(cuts) + 1]
    for start in reversed(starts):
        ends.append(int(start[ends[-1]]))
    return [float(cuts[end - 1]) for end in sorted(set(ends)) if 0 < end <= len(cuts)]


def round_cuts(column: Column, knots: Floats) -> Floats:
    """The roundest threshold between each of some finite values and the next."""
    return np.unique([roundest(column, *pair) for pair in pairwise(np.unique(knots).tolist())])
