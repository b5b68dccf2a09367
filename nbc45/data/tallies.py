"""Weight by class."""

import numpy as np

from nbc45.arrays import Floats, Ints


def tally(y: Ints, weights: Floats | None, n_classes: int) -> Floats:
    return np.asarray(np.bincount(y, weights, n_classes), np.float64)


def tally_by(
    groups: Ints, n_groups: int, y: Ints, weights: Floats | None, n_classes: int
) -> Floats:
    """A line for each group of rows."""
    cells = groups.astype(np.int64, copy=False) * n_classes + y
    return tally(cells, weights, n_groups * n_classes).reshape(n_groups, n_classes)
