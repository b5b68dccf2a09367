"""Seeded, stratified parts of the training rows."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from nbc45.arrays import Floats, Ints
from nbc45.data import Table
from nbc45.data.dealing import stratified_hands
from nbc45.data.messages import refusal
from nbc45.learning.training import rows_of

N_FOLDS = 10
_MOST_COPIES = 10**7  # past that, rows are dealt whole


def seed_of(random_state: Any) -> int:
    """Without a `random_state` the seed is 0."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if not isinstance(random_state, int | np.integer | None) or (random_state or 0) < 0:
        raise refusal("random_state", f"must be a seed or a RandomState, not {random_state!r}.")
    return int(random_state or 0)


def hold_out(table: Table, random_state: Any) -> tuple[Table, Table]:
    """The rows to grow on, and a third of each class to prune by."""
    aside = stratified_hands(table.y, 3, seed_of(random_state), afresh=True) == 2
    return rows_of(table, np.flatnonzero(~aside)), rows_of(table, np.flatnonzero(aside))


def folds(
    cv: Any, X: Any, y: Ints, random_state: Any, groups: Any = None
) -> list[tuple[Ints, Ints]]:
    """Training and test rows for a number of folds, a scikit-learn splitter, or given pairs.

    A number deals the rows out like cards, so a class of any size will do; or it deals whole
    `groups`.
    """
    if groups is not None and len(groups) != len(y):
        raise ValueError(f"X has {len(y):,} rows, but groups has {len(groups):,}.")
    if (n_folds := _number_of(cv)) is None:
        if hasattr(cv, "split"):
            cv = cv.split(X, y) if groups is None else cv.split(X, y, groups)
        return [(np.sort(train), np.sort(test)) for train, test in cv]
    if groups is None:
        hands = stratified_hands(y, n_folds, seed_of(random_state))
    else:
        places, names = pd.factorize(pd.Series(groups), use_na_sentinel=False)
        if len(names) < 2:
            raise ValueError("groups must hold at least two groups, to make folds of.")
        rarest = np.full(len(names), len(y))  # a group is dealt as its rarest class
        np.minimum.at(rarest, places, np.bincount(y).argsort().argsort()[y])
        hands = stratified_hands(rarest, n_folds, seed_of(random_state))[places]
    used = np.unique(hands)
    parts = [(np.flatnonzero(hands != k), np.flatnonzero(hands == k)) for k in used]
    return list(parts) if len(used) > 1 else []


def weighted_folds(
    cv: Any, table: Table, given_weights: Any, random_state: Any, groups: Any = None
) -> list[tuple[Floats, Floats]]:
    """The weight of each of a table's rows in the training and the test part of each fold.

    A number of folds deals a row of a whole weight as that many copies. The table has lost the rows
    of weight 0, which `groups` and any other `cv` still count.
    """
    weights, n_rows = table.weights, len(table.y)
    X, owners, shares = table.X, np.arange(n_rows), weights
    if _number_of(cv) and groups is None:
        if (weights == weights.round()).all() and weights.sum() <= _MOST_COPIES:
            owners = owners.repeat(weights.astype(np.int64))
            shares = np.ones(len(owners))
    elif given_weights is not None and not np.all(given_weights):
        kept = np.asarray(given_weights, np.float64) > 0
        owners = np.maximum(np.cumsum(kept) - 1, 0)
        X, shares = X[owners], weights[owners] * kept

    def weighed(part: Ints) -> Floats:
        return np.asarray(np.bincount(owners[part], shares[part], n_rows), float)

    parts = folds(cv, X, table.y[owners], random_state, groups)
    return [(weighed(train), weighed(test)) for train, test in parts]


def _number_of(cv: Any) -> int | None:
    """The number of folds to deal, unless `cv` brings its own."""
    if cv is None:
        return N_FOLDS
    if isinstance(cv, Integral) and int(cv) >= 2:
        return int(cv)
    if np.isscalar(cv):
        raise refusal("cv", f"must be at least 2, a splitter or a list of folds, not {cv!r}.")
    return None
