"""The errors that C4.5 expects of a leaf."""

import math

from nbc45.arrays import Floats
from nbc45.kernels.jit import helper, kernel
from nbc45.kernels.nodes import EPSILON, majority, total

SLACK = 0.1  # a simpler tree wins if it is estimated to make at most this many more errors
FOREIGN, LEAST_BOUNDED = 0.6, 0.001  # a factor, and the lowest confidence for which it is tested


@helper
def leaf_estimate(counts: Floats, confidence: float, z: float) -> float:
    """The errors that a leaf is expected to make: the upper limit of a confidence interval."""
    n = total(counts)
    if n < EPSILON:
        return 0.0
    errors = n - counts[majority(counts)]
    e = max(errors, 1.0)
    if e + 0.5 >= n:
        extra = max(n - e, 0.0)
    else:
        p = (e + 0.5) / n
        spread = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        extra = n * (p + z * z / (2 * n) + spread) / (1 + z * z / n) - e
    if errors < 1.0:
        base = _pure(n, confidence)
        extra = base + errors * (extra - base)
    return float(errors + extra)


@helper
def is_sure_to_be_pruned(counts: Floats, min_cases: float, confidence: float, z: float) -> bool:
    """Whether no subtree at all could be expected to err clearly less than this leaf.

    Of a leaf's rows, let some be of this node's majority class and the rest foreign. It is expected
    to err at least `pure(some) + FOREIGN * pure(rest)`. That is concave, so further splits only add
    to it. Two branches of the top test weigh `min_cases`, raised or not, and the sum is least if
    one weighs no more and holds all that is foreign.
    """
    n = total(counts)
    foreign = n - counts[majority(counts)]
    if foreign > min_cases or confidence < LEAST_BOUNDED:
        return False
    least = _pure(n - min_cases, confidence) + _pure(min_cases - foreign, confidence)
    least += FOREIGN * _pure(foreign, confidence)
    return leaf_estimate(counts, confidence, z) < least + SLACK - 1e-3


@helper
def _pure(n: float, confidence: float) -> float:
    """The estimate for a leaf with no training errors."""
    return float(n * (1 - confidence ** (1 / n))) if n >= EPSILON else 0.0


@kernel
def leaf_estimates(counts: Floats, confidence: float, z: float, out: Floats) -> None:
    for node in range(len(counts)):
        out[node] = leaf_estimate(counts[node], confidence, z)
