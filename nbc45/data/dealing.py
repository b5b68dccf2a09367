"""Dealing a table's rows into parts.

Rows are shuffled, lined up by class and dealt at even intervals, so each class is shared out to
within a row or so, however rare it is.
"""

import numpy as np

from nbc45.arrays import Bools, Ints


def stratified_split(
    classes: Ints, validation: float, test: float, seed: int
) -> tuple[Ints, Ints, Ints]:
    """Positions of the training, validation and test rows, each in the table's order.

    Every class keeps a training row.
    """
    line = _lined_up(classes, seed)
    is_held = _evenly(len(line), validation + test)
    _, firsts = np.unique(classes[line], return_index=True)
    is_held[firsts[np.logical_and.reduceat(is_held, firsts)]] = False
    held = line[is_held]
    is_test = _evenly(len(held), test / (validation + test) if test else 0.0)
    return np.sort(line[~is_held]), np.sort(held[~is_test]), np.sort(held[is_test])


def stratified_hands(classes: Ints, n_hands: int, seed: int, *, afresh: bool = False) -> Ints:
    """The hand that each row is dealt to. With `afresh`, each class starts at the first hand."""
    line, hands = _lined_up(classes, seed), np.empty(len(classes), np.int64)
    starts = classes[line].searchsorted(classes[line]) if afresh else 0
    hands[line] = (np.arange(len(line)) - starts) % n_hands
    return hands


def _lined_up(classes: Ints, seed: int) -> Ints:
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    return shuffled[np.argsort(classes[shuffled], kind="stable")]


def _evenly(count: int, share: float) -> Bools:
    return np.diff(np.floor(np.arange(count + 1) * share + 0.5)) > 0
