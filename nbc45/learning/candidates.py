"""What each feature offers at a node, straight from the grower."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Floats
from nbc45.kernels.layout import Verdict
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.kernels.signals import with_signals_held
from nbc45.learning.growing.assembly import final_thresholds
from nbc45.learning.growing.columns import prepare
from nbc45.learning.growing.driver import Grower
from nbc45.learning.training import Sample, Training
from nbc45.tree import Split


@dataclass(frozen=True)
class Candidate:
    """A feature's best split. Without one, `split` is None and the figures are 0."""

    feature: int
    verdict: Verdict
    split: Split | None = None
    gain: float = 0.0  # in the learner's own impurity, after its charge
    iv: float = 0.0
    charge: float = 0.0  # per row
    averaged: bool = False  # its gain counts towards the average that the winner must reach

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.iv if self.iv > 0 else 0.0


def candidates(training: Training, sample: Sample | None = None) -> list[Candidate]:
    """One for each feature that is not ignored, in column order; by default, at the root."""
    features, offers, lookup = _offers(training, sample)
    weight = training.weight if sample is None else float(sample.weights.sum())
    tests = BLANK_LEAF.repeat(len(offers))
    tests["feature"], tests["lookup_at"] = features["column"], features["lookup_at"]
    tests["kind"], tests["gap_branch"] = offers["kind"], offers["gap_branch"]
    tests["threshold"], tests["n_children"] = offers["threshold"], offers["n_branches"]
    offered = offers["verdict"] >= Verdict.OUTSCORED
    cuts = np.flatnonzero(offered & (offers["kind"] == Kind.THRESHOLD))
    midpoints = tests["threshold"][cuts]
    tests["threshold"][cuts] = final_thresholds(tests["feature"][cuts], midpoints, training)

    found = []
    for i, (feature, verdict) in enumerate(
        zip(tests["feature"].tolist(), offers["verdict"].tolist(), strict=True)
    ):
        if offered[i]:
            split = Split.of(tests[i], lookup, training.table.schema)
            gain, iv, bits = (float(offers[name][i]) for name in ("gain", "iv", "charge"))
            figures = (gain, iv, bits / weight, bool(features["averaged"][i]))
            found.append(Candidate(feature, Verdict(verdict), split, *figures))
        else:
            found.append(Candidate(feature, Verdict(verdict)))
    return found


def root_gains(training: Training) -> tuple[Floats, Floats]:
    """Each column's gain, before the charge, and IV at the root; 0 if it offers no split."""
    features, offers, _ = _offers(training, None)
    offered = offers["verdict"] >= Verdict.OUTSCORED
    columns, offers = features["column"][offered], offers[offered]
    gains, ivs = np.zeros((2, len(training.table.schema.columns)))
    gains[columns], ivs[columns] = offers["gain"] + offers["charge"] / training.weight, offers["iv"]
    return gains, ivs


def _offers(
    training: Training, sample: Sample | None
) -> tuple[NDArray[np.void], NDArray[np.void], Floats]:
    """The features, their offers and the lookup, after the grower has examined one node."""
    rules = training.rules._replace(max_depth=1)
    start = prepare(training, sample, rules)
    grower = Grower(start, rules)
    with_signals_held(grower.take_turn, start.root.pop(), 1, 1)  # a budget of one node
    return start.data.features, grower.work.offers, grower.work.lookup
