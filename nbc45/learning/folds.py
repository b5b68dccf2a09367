"""Seeded, stratified parts of the training rows."""

from numbers import Integral
from typing import Any

import numpy as np

from nbc45.arrays import Ints
from nbc45.data import Table


def seed_of(random_state: Any) -> int:
    """Without a `random_state` the seed is 0."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if not isinstance(random_state, int | np.integer | None) or (random_state or 0) < 0:
        raise ValueError(f"random_state must be a seed or a RandomState, not {random_state!r}.")
    return int(random_state or 0)


def shuffled_by_class(y: Ints, seed: int) -> Ints:
    """The rows class by class, in random order within each."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    return shuffled[np.argsort(y[shuffled], kind="stable")]


def folds(cv: Any, X: Any, y: Ints, random_state: Any) -> list[tuple[Ints, Ints]]:
    """Training and test rows for a number of folds, a scikit-learn splitter, or given pairs.

    A number deals the rows out like cards, so a class of any size will do.
    """
    if not isinstance(cv, Integral):
        pairs = cv.split(X, y) if hasattr(cv, "split") else cv
        return [(np.sort(train), np.sort(test)) for train, test in pairs]
    if cv < 2:
        raise ValueError(f"cv must be at least 2, not {cv}.")
    n_folds, fold = min(int(cv), len(y)), np.empty(len(y), np.int64)
    fold[shuffled_by_class(y, seed_of(random_state))] = np.arange(len(y)) % n_folds
    parts = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(n_folds)]
    return list(parts) if n_folds > 1 else []


def folds_of_table(
    cv: Any, table: Table, weights: Any, random_state: Any
) -> list[tuple[Ints, Ints]]:
    """`folds` for a table that has lost the rows of weight 0, which a given `cv` still counts."""
    if isinstance(cv, Integral) or weights is None or np.all(weights):
        return folds(cv, table.X, table.y, random_state)
    kept = np.asarray(weights, np.float64) > 0
    place = np.cumsum(kept) - 1
    parts = folds(cv, table.X[place], table.y[place], random_state)
    return [(place[train[kept[train]]], place[test[kept[test]]]) for train, test in parts]
