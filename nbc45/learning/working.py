"""The figures of a given split, as the learner reckons them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data.tallies import tally_by
from nbc45.kernels.figures import cut_charge, grouping_charge, measure, ratio_of, side_minimum
from nbc45.kernels.nodes import EPSILON, GROUPS, THRESHOLD, Node
from nbc45.learning.growing.assembly import final_thresholds
from nbc45.learning.samples import Division, divide
from nbc45.learning.training import Sample, Training
from nbc45.tree import Split
from nbc45.tree.tree import entropy_of, gini_of


@dataclass(frozen=True)
class Working:
    """How a split's figures come about: `gain` is `known_entropy - conditional_entropy`, times the
    share of the rows with a value, less `charge`.
    """

    branches: Floats  # class weights by branch, without the rows that are shared out
    gaps: Floats  # class weights of those rows
    n_cuts: int  # the cuts that a threshold was chosen among; else 0
    charge: float  # per row, for choosing the cut or the groups
    gain: float
    iv: float

    @property
    def gain_ratio(self) -> float:
        return ratio_of(self.gain, self.iv)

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

    @property
    def gini_gain(self) -> float:
        """The drop in Gini impurity; like the gain, it is discounted by the share of gaps."""
        known = self.branches.sum(axis=0)
        drop = known.sum() * gini_of(known) - self.branches.sum(axis=1) @ gini_of(self.branches)
        return float(max(drop, 0.0) / (known.sum() + self.gaps.sum()))


def working(training: Training, sample: Sample, split: Split) -> Working:
    """The figures of a split of these rows."""
    test, lookup = split.record(training.table.schema)
    return working_of(training, divide(training, sample, test, lookup), test[0], lookup)


def working_of(training: Training, division: Division, node: Node, lookup: Floats) -> Working:
    n_cuts, charge = choice_of(training, division.sample, node, lookup)
    gain, iv = measured(division.known[None], float(division.sample.weights.sum()))[0].tolist()
    return Working(division.known, division.gaps, n_cuts, charge, gain - charge, iv)


def choice_of(training: Training, sample: Sample, node: Node, lookup: Floats) -> tuple[int, float]:
    """The cuts that a test was chosen among, and the charge per row for its cut or its groups."""
    kind, feature, n_cuts, bits = int(node["kind"]), int(node["feature"]), 0, 0.0
    if kind == THRESHOLD:
        n_cuts = len(_cuts(training, sample, feature)[2])
        bits = cut_charge(training.rules, n_cuts)
    elif kind == GROUPS:
        values = training.values(feature, sample.rows)
        codes = np.unique(values[values == values]).astype(int)
        n_groups = len(np.unique(lookup[node["lookup_at"] + codes]))
        bits = grouping_charge(training.rules, len(codes), n_groups)
    return n_cuts, bits and bits / float(sample.weights.sum())


class Cuts(NamedTuple):
    """The cuts that the learner may choose on one feature."""

    midpoints: Floats
    gains: Floats  # after the charge
    ivs: Floats
    charge: float  # per row


def cut_curve(
    training: Training, sample: Sample, feature: int, most: int | None = None
) -> tuple[Floats, Floats]:
    """The thresholds that the learner may choose, and the gain at each after the charge.

    With `most`, only that many, evenly spread.
    """
    midpoints, gains, *_ = scored_cuts(training, sample, feature, most)
    return final_thresholds(np.full(len(gains), feature), midpoints, training), gains


def scored_cuts(training: Training, sample: Sample, feature: int, most: int | None = None) -> Cuts:
    values, order, cuts = _cuts(training, sample, feature)
    weight, n_classes = float(sample.weights.sum()), len(training.table.classes.labels)
    charge = cut_charge(training.rules, len(cuts)) / weight
    if most is not None and len(cuts) > most:
        cuts = cuts[np.linspace(0, len(cuts) - 1, most).round().astype(int)]
    stretch = np.bincount(cuts, minlength=len(order)).cumsum()
    y, weights = training.table.y[sample.rows[order]], sample.weights[order]
    below = tally_by(stretch, len(cuts) + 1, y, weights, n_classes).cumsum(axis=0)
    tables = np.stack([below[:-1], below[-1] - below[:-1]], axis=1)
    low, high = values[cuts - 1], values[cuts]
    with np.errstate(invalid="ignore", over="ignore"):
        middle = (low + high) / 2
    between = (low <= middle) & (middle < high) & (training.max_bins is None)
    gains, ivs = measured(tables, weight).T
    return Cuts(np.where(between, middle, low), gains - charge, ivs, charge)


def _cuts(training: Training, sample: Sample, feature: int) -> tuple[Floats, Ints, Ints]:
    """The known values in order, their places in the sample, and the allowed cuts among them."""
    values = training.values(feature, sample.rows)
    if (edges := training.edges(feature)) is not None:
        values = np.where(
            np.isnan(values), np.nan, np.append(edges, np.inf)[edges.searchsorted(values)]
        )
    known = (values == values).nonzero()[0]  # one NaN makes NumPy's sort five times as slow
    order = known.take(values.take(known).argsort())
    values, below = values.take(order), sample.weights.take(order).cumsum()
    if not len(order):
        return values, order, order
    least = side_minimum(training.rules, float(below[-1])) - EPSILON
    first, last = below.searchsorted(least, "right"), below.searchsorted(below[-1] - least)
    allowed = values[first : last + 1]
    return values, order, (allowed[:-1] < allowed[1:]).nonzero()[0] + (first + 1)


def measured(tables: Floats, weight: float) -> Floats:
    """Gain and IV for each table of known class weights by branch."""
    figures = np.empty((len(tables), 2))
    measure(np.ascontiguousarray(tables), weight, figures)
    return figures
