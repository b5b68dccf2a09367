"""The errors that C4.5 expects of a leaf."""

import math

from nbc45.arrays import Floats
from nbc45.kernels.jit import helper, kernel
from nbc45.kernels.nodes import EPSILON, majority, total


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
        base = n * (1 - confidence ** (1 / n))
        extra = base + errors * (extra - base)
    return float(errors + extra)


@kernel
def leaf_estimates(counts: Floats, confidence: float, z: float, out: Floats) -> None:
    for node in range(len(counts)):
        out[node] = leaf_estimate(counts[node], confidence, z)
