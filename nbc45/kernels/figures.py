"""The arithmetic of a split. Impurities are per-row impurity times weight, so they add up."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.jit import helper, kernel
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import EPSILON, MULTIWAY, total

Figure = TypeVar("Figure", float, Floats)


class GrowthRules(NamedTuple):
    """The learner's settings, with limits made absolute."""

    gini: bool = False  # measure impurity by Gini's index, not by entropy
    by_ratio: bool = True  # rank splits by gain over IV, not by gain
    textbook: bool = False
    nominal_kind: int = MULTIWAY
    informative_gaps: bool = False
    min_cases: float = 2.0
    min_split: float = 0.0
    min_gain_ratio: float = 0.0
    max_depth: int = 2**62
    n_declared_classes: int = 2
    confidence: float = 0.0  # of the error-based pruning that is sure to follow, if any
    z: float = 0.0  # the normal quantile at 1 - confidence


@helper
def term(gini: bool, x: float) -> float:
    """One class's part in an impurity, which lets a sweep update that class alone."""
    return x * x if gini else xlogx(x)


@helper
def impurity(gini: bool, weight: float, terms: float) -> float:
    if gini:
        return weight - terms / weight if weight >= EPSILON else 0.0
    return xlogx(weight) - terms


@helper
def sum_terms(gini: bool, counts: Floats) -> float:
    terms = 0.0
    for k in range(len(counts)):
        terms += term(gini, counts[k])
    return terms


@helper
def impurity_of(gini: bool, counts: Floats) -> float:
    return impurity(gini, total(counts), sum_terms(gini, counts))


@helper
def tolerance(rules: GrowthRules) -> float:
    """The lead in score that a later candidate needs. Textbook ties only allow for rounding."""
    return 1e-12 if rules.textbook else EPSILON


@helper
def opening_score(rules: GrowthRules) -> float:
    """The score to beat. C4.5 wants some gain; the textbook takes the best there is."""
    return -1.0 if rules.textbook else 0.0


@helper
def at_least(weight: float, minimum: float) -> bool:
    return minimum - weight < EPSILON


@helper
def side_minimum(rules: GrowthRules, known: float) -> float:
    """The least weight on each side of a numeric cut."""
    share = 0.0 if rules.textbook else min(0.1 * known / rules.n_declared_classes, 25.0)
    return max(rules.min_cases, share)


@helper
def cut_charge(rules: GrowthRules, n_cuts: int) -> float:
    """The bits that it takes to name one cut among many."""
    return 0.0 if rules.textbook or rules.gini or n_cuts < 2 else math.log2(n_cuts)


@helper
def grouping_charge(rules: GrowthRules, n_values: int, n_groups: int) -> float:
    """The bits that it takes to say which group each further value joins."""
    return max(n_values - n_groups, 0) * cut_charge(rules, n_groups)


@helper
def gain_of(drop: float, known: float, weight: float) -> float:
    """Gain, from the drop in the impurity of the rows with a known value."""
    return drop / weight if abs(drop * known / weight) >= EPSILON else 0.0


@helper
def iv_of(branch_terms: float, known: float, weight: float) -> float:
    """Split information, from the sum of `xlogx` over the branches; gaps are one more branch."""
    information = xlogx(weight) - branch_terms - xlogx(weight - known)
    return information / weight if information >= EPSILON else 0.0


@helper
def ratio_of(gain: Figure, iv: Figure) -> Figure:
    """The gain ratio; 0 where IV is 0. From Python it takes arrays too."""
    return gain * (iv > 0.0) / (iv + (iv <= 0.0)) + 0.0


@helper
def score_of(rules: GrowthRules, gain: float, iv: float) -> float:
    return ratio_of(gain, iv) if rules.by_ratio else gain


@helper
def gain_and_iv(table: Floats, weight: float) -> tuple[float, float]:
    """Information gain, before any charge, and IV from known class weights by branch."""
    known, before, after, branch_terms = 0.0, 0.0, 0.0, 0.0
    for k in range(table.shape[1]):
        of_class = 0.0
        for branch in range(len(table)):
            of_class += table[branch, k]
            after += xlogx(table[branch, k])
        known += of_class
        before += xlogx(of_class)
    for branch in range(len(table)):
        branch_terms += xlogx(total(table[branch]))
    drop = xlogx(known) - before - (branch_terms - after)
    return gain_of(drop, known, weight), iv_of(branch_terms, known, weight)


@kernel
def measure(tables: Floats, weight: float, out: Floats) -> None:
    """`gain_and_iv` of each table."""
    for i in range(len(tables)):
        out[i, 0], out[i, 1] = gain_and_iv(tables[i], weight)


@kernel
def row_impurities(gini: bool, counts: Floats, out: Floats) -> None:
    """Entropy or Gini's index for each line of class weights; 0 where there is no weight."""
    scaled = np.empty(counts.shape[1])
    for line in range(len(counts)):
        weight = total(counts[line])
        for k in range(len(scaled)):  # so that no weight is too slight to count
            scaled[k] = counts[line, k] / weight if 0.0 < weight < 1.0 else counts[line, k]
        out[line] = max(impurity_of(gini, scaled), 0.0) / max(weight, 1.0)
