"""Short thresholds for columns of single precision."""

import numpy as np

from nbc45.arrays import Floats


def shortest_thresholds(thresholds: Floats) -> Floats:
    """Return short decimals that part float32 values alike, compared in either precision."""
    best = thresholds.copy()
    with np.errstate(all="ignore"):
        rounded = thresholds.astype(np.float32)
        floor = np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)
        low = floor.astype(np.float64)
        magnitude = np.floor(np.log10(np.abs(low)))
        for digits in range(10, 0, -1):
            places = digits - 1 - magnitude
            scale = 10.0 ** np.abs(places)
            short = np.where(places > 0, np.ceil(low * scale) / scale, np.ceil(low / scale) * scale)
            best = np.where((short >= low) & (short.astype(np.float32) == floor), short, best)
    return best
