"""Dealing a table's rows into training, validation and test rows."""

import numpy as np

from nbc45.arrays import Bools, Ints


def stratified_split(
    classes: Ints, validation: float, test: float, seed: int
) -> tuple[Ints, Ints, Ints]:
    """Positions of the training, validation and test rows, each in the table's order.

    Rows are shuffled, lined up by class and dealt at even intervals, so each class is shared out to
    within a row or so, however rare it is. Every class keeps a training row.
    """
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    line = shuffled[np.argsort(classes[shuffled], kind="stable")]
    is_held = _evenly(len(line), validation + test)
    _, firsts = np.unique(classes[line], return_index=True)
    is_held[firsts[np.logical_and.reduceat(is_held, firsts)]] = False
    held = line[is_held]
    is_test = _evenly(len(held), test / (validation + test) if test else 0.0)
    return np.sort(line[~is_held]), np.sort(held[~is_test]), np.sort(held[is_test])


def _evenly(count: int, share: float) -> Bools:
    return np.diff(np.floor(np.arange(count + 1) * share + 0.5)) > 0
