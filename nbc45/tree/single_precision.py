"""Thresholds of a library that rounds each value to float32 before it compares."""

import numpy as np

from nbc45.arrays import Floats


def double_threshold(thresholds: Floats) -> Floats:
    """The `t` for which ``x <= t`` just when ``float32(x) <= threshold``."""
    with np.errstate(over="ignore"):
        nearest = thresholds.astype(np.float32)
        below = np.where(nearest > thresholds, np.nextafter(nearest, np.float32("-inf")), nearest)
        midway = (below.astype(float) + np.nextafter(below, np.float32("inf"))) / 2
        rounds_down = midway.astype(np.float32) == below
    return np.asarray(np.where(rounds_down, midway, np.nextafter(midway, -np.inf)))


def as_compared(threshold: float) -> float:
    """The short float32 that a `double_threshold` stands for; any other number stays."""
    if len(repr(float(threshold))) < 16 or not abs(threshold) < np.finfo(np.float32).max:
        return threshold
    single = np.float32(threshold)
    is_edge = np.float32(np.nextafter(threshold, np.inf)) != single
    return float(str(single)) if is_edge else threshold
