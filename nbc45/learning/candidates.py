"""What each feature offers at a node, straight from the grower."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Floats
from nbc45.kernels.figures import ratio_of
from nbc45.kernels.growing.layout import Verdict
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.kernels.signals import with_signals_held
from nbc45.learning.growing.assembly import final_thresholds
from nbc45.learning.growing.columns import prepare
from nbc45.learning.growing.driver import Grower
from nbc45.learning.training import Sample, Training
from nbc45.learning.working import scored_cuts, working
from nbc45.tree import Split


@dataclass(frozen=True)
class Candidate:
    """A feature's best test at a node, whether or not the learner would take it.

    The figures are those of its working, and 0 if the feature has no test at all.
    """

    feature: int
    verdict: Verdict
    best: Split | None = None
    gain: float = 0.0  # information gain, after the charge
    iv: float = 0.0
    charge: float = 0.0  # per row
    merit: float = 0.0  # the gain that the learner compares: Gini's, if that is its criterion
    averaged: bool = False  # its merit counts towards the average that the winner must reach

    @property
    def split(self) -> Split | None:
        """The test, if the feature offers it to the learner."""
        return self.best if self.verdict >= Verdict.OUTSCORED else None

    @property
    def gain_ratio(self) -> float:
        return ratio_of(self.gain, self.iv)


def candidates(training: Training, sample: Sample | None = None) -> list[Candidate]:
    """One for each feature that is not ignored, in column order; by default, at the root."""
    features, offers, lookup = _offers(training, sample)
    rows = training.sample if sample is None else sample
    weight = float(rows.weights.sum())
    tests = BLANK_LEAF.repeat(len(offers))
    tests["feature"], tests["lookup_at"] = features["column"], features["lookup_at"]
    tests["kind"], tests["gap_branch"] = offers["kind"], offers["gap_branch"]
    tests["threshold"], tests["n_children"] = offers["threshold"], offers["n_branches"]
    offered = offers["verdict"] >= Verdict.OUTSCORED
    cuts = np.flatnonzero(offered & (offers["kind"] == Kind.THRESHOLD))
    midpoints = tests["threshold"][cuts]
    tests["threshold"][cuts] = final_thresholds(tests["feature"][cuts], midpoints, training)

    found = []
    for i, verdict in enumerate(map(Verdict, offers["verdict"].tolist())):
        feature = int(tests["feature"][i])
        if offered[i]:
            best = Split.of(tests[i], lookup, training.table.schema)
            merit, iv, bits = (float(offers[name][i]) for name in ("gain", "iv", "charge"))
            averaged = bool(features["averaged"][i])
            offer = Candidate(feature, verdict, best, merit, iv, bits / weight, merit, averaged)
        else:
            offer = _passed_over(training, rows, Candidate(feature, verdict))
        found.append(_worked_out(training, rows, offer) if training.rules.gini else offer)
    return found


def _passed_over(training: Training, sample: Sample, offer: Candidate) -> Candidate:
    """With the test that the feature would have offered, had the rules allowed."""
    column = training.table.schema.columns[offer.feature]
    if column.kind == "nominal":
        best = Split(Kind.MULTIWAY, offer.feature) if len(column.categories) > 1 else None
        return _worked_out(training, sample, replace(offer, best=best))
    cuts = scored_cuts(training, sample, offer.feature)
    if not len(cuts.gains):
        return offer
    at = int(np.argmax(cuts.gains))
    [threshold] = final_thresholds(np.array([offer.feature]), cuts.midpoints[[at]], training)
    best, gain = Split(Kind.THRESHOLD, offer.feature, float(threshold)), float(cuts.gains[at])
    iv = float(cuts.ivs[at])
    return replace(offer, best=best, gain=gain, iv=iv, charge=cuts.charge, merit=gain)


def _worked_out(training: Training, sample: Sample, offer: Candidate) -> Candidate:
    if offer.best is None:
        return offer
    own = working(training, sample, offer.best)
    merit = own.gini_gain if training.rules.gini else own.gain
    return replace(offer, gain=own.gain, iv=own.iv, charge=own.charge, merit=merit)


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
