"""The figures of a given split, as the learner reckons them."""

from dataclasses import dataclass

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.nodes import EPSILON
from nbc45.kernels.scoring import cut_charge, grouping_charge, measure, side_minimum
from nbc45.learning.growing.assembly import final_thresholds
from nbc45.learning.samples import Division, divide
from nbc45.learning.training import Sample, Training
from nbc45.tree import Kind, Split
from nbc45.tree.tree import entropy_of


@dataclass(frozen=True)
class Working:
    """How a split's figures come about: `gain` is
    `known_share * (known_entropy - conditional_entropy) - charge`.
    """

    branches: Floats  # class weights by branch, without the rows that are shared out
    gaps: Floats  # class weights of those rows
    n_cuts: int  # the cuts that a threshold was chosen among; else 0
    charge: float  # per row, for choosing the cut or the groups
    gain: float
    iv: float

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.iv if self.iv > 0 else 0.0

    @property
    def known_share(self) -> float:
        return float(self.branches.sum() / (self.branches.sum() + self.gaps.sum()))

    @property
    def entropy(self) -> float:
        """Of all rows at the node."""
        return float(entropy_of(self.branches.sum(axis=0) + self.gaps))

    @property
    def known_entropy(self) -> float:
        return float(entropy_of(self.branches.sum(axis=0)))

    @property
    def conditional_entropy(self) -> float:
        weights = self.branches.sum(axis=1)
        return float(weights @ entropy_of(self.branches) / (weights.sum() or 1.0))


def working(training: Training, sample: Sample, split: Split) -> Working:
    """The figures of a split of these rows."""
    division = divide(training, sample, *split.record(training.table.schema))
    return working_of(training, division, split.kind, split.feature)


def working_of(training: Training, division: Division, kind: int, feature: int) -> Working:
    rules, sample, n_cuts, bits = training.rules, division.sample, 0, 0.0
    if kind == Kind.THRESHOLD:
        n_cuts = len(_cuts(training, sample, feature)[2])
        bits = cut_charge(rules, n_cuts)
    elif kind == Kind.GROUPS:
        values = training.values(feature, sample.rows)
        known = ~np.isnan(values)
        n_groups = len(np.unique(division.branches[known]))
        bits = grouping_charge(rules, len(np.unique(values[known])), n_groups)
    weight = float(sample.weights.sum())
    gain, iv = measured(division.known[None], weight)[0].tolist()
    return Working(division.known, division.gaps, n_cuts, bits / weight, gain - bits / weight, iv)


def cut_curve(
    training: Training, sample: Sample, feature: int, most: int | None = None
) -> tuple[Floats, Floats]:
    """The thresholds that the learner may choose, and the gain at each after the charge.

    With `most`, only that many, evenly spread.
    """
    values, order, cuts = _cuts(training, sample, feature)
    weight, n_classes = float(sample.weights.sum()), len(training.table.classes.labels)
    charge = cut_charge(training.rules, len(cuts)) / weight
    if most is not None and len(cuts) > most:
        cuts = cuts[np.linspace(0, len(cuts) - 1, most).round().astype(int)]
    stretch = np.searchsorted(cuts, np.arange(len(order)), "right")
    cells = stretch * n_classes + training.table.y[sample.rows[order]]
    tallies = np.bincount(cells, sample.weights[order], (len(cuts) + 1) * n_classes)
    below = tallies.reshape(-1, n_classes).cumsum(axis=0)
    tables = np.stack([below[:-1], below[-1] - below[:-1]], axis=1)
    low, high = values[cuts - 1], values[cuts]
    with np.errstate(invalid="ignore", over="ignore"):
        middle = (low + high) / 2
    between = (low <= middle) & (middle < high) & (training.max_bins is None)
    middle = np.where(between, middle, low)
    thresholds = final_thresholds(np.full(len(cuts), feature), middle, training)
    return thresholds, measured(tables, weight)[:, 0] - charge


def _cuts(training: Training, sample: Sample, feature: int) -> tuple[Floats, Ints, Ints]:
    """The known values in order, their places in the sample, and the allowed cuts among them."""
    values = training.values(feature, sample.rows)
    if (edges := training.edges(feature)) is not None:
        values = np.where(
            np.isnan(values), np.nan, np.append(edges, np.inf)[edges.searchsorted(values)]
        )
    known = (values == values).nonzero()[0]
    order = known[values[known].argsort()]
    values, below = values[order], sample.weights[order].cumsum()
    if not len(order):
        return values, order, order
    lighter = np.minimum(below, below[-1] - below)[:-1]
    heavy_enough = side_minimum(training.rules, below[-1]) - lighter < EPSILON
    return values, order, (heavy_enough & (values[:-1] < values[1:])).nonzero()[0] + 1


def measured(tables: Floats, weight: float) -> Floats:
    """Gain and IV for each table of known class weights by branch."""
    figures = np.empty((len(tables), 2))
    measure(np.ascontiguousarray(tables), weight, figures)
    return figures
