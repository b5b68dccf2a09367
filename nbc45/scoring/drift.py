"""Whether later rows fill some groups as earlier ones did."""

import numpy as np
from scipy.special import chdtrc

from nbc45.arrays import Floats

_LEAST_ROWS = 0.5  # an empty group counts as this, or the index would be infinite


def rate_p_values(events: Floats, rows: Floats, later_events: Floats, later_rows: Floats) -> Floats:
    """The chance of so large a difference between two rates: chi-square, with Yates's correction.

    It is 1 where either side has no rows, or all rows are alike.
    """
    total, all_events = rows + later_rows, events + later_events
    excess = np.maximum(np.abs(events * later_rows - later_events * rows) - total / 2, 0.0)
    spread = rows * later_rows * all_events * (total - all_events)
    return np.asarray(chdtrc(1, total * excess**2 / np.where(spread > 0, spread, np.inf)))


def stability_index(rows: Floats, later_rows: Floats) -> Floats:
    """The population stability index of the groups along the last axis."""
    before, after = (
        np.where(n > 0, n, _LEAST_ROWS) / n.sum(axis=-1, keepdims=True) for n in (rows, later_rows)
    )
    terms = (after - before) * np.log(after / before)
    return np.asarray(np.where(rows + later_rows > 0, terms, 0.0).sum(axis=-1))
