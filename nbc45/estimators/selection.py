"""Rank columns before a tree is grown."""

from numbers import Integral
from typing import Any

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Table, nearest, read_table
from nbc45.data.cells import DEFAULT_NA_VALUES
from nbc45.kernels.figures import ratio_of
from nbc45.learning.candidates import candidates, root_gains
from nbc45.learning.column_gains import chi_square_strength, column_working, edges_for
from nbc45.learning.settings import Settings

RANKINGS = ("gain_ratio", "mutual_info", "chi2")
_CHI_SQUARE_BINS = 5


def gain_ratio_scores(X: Any, y: Any) -> Floats:
    """Return each column's gain ratio: a score function for scikit-learn's ``SelectKBest``.

    A numeric column is cut where C4.5 would cut it. It scores 0 if C4.5 would put the gain down to
    chance, as does an identifier; otherwise noise that splits off a few rows would rank high.

    Parameters
    ----------
    X, y
        As for `C45Classifier.fit`. Sparse input stays sparse.
    """
    return _scores(read_table(X, y), "gain_ratio")


def best_columns(
    X: Any,
    y: Any,
    k: int,
    by: str = "gain_ratio",
    *,
    categorical_features: Any = None,
    na_values: Any = DEFAULT_NA_VALUES,
) -> list[str]:
    """Return the names of the `k` best columns of a mixed table, in the table's order.

    `by` is "gain_ratio", "mutual_info" (the information gain) or "chi2".
    """
    if by not in RANKINGS:
        raise ValueError(f"Columns cannot be ranked by {by!r}{nearest(by, RANKINGS)}")
    if not isinstance(k, Integral) or k < 1:
        raise ValueError(f"The number of columns to keep must be at least 1, not {k!r}.")
    table = read_table(X, y, categorical_features=categorical_features, na_values=na_values)
    is_ignored = [column.ignored for column in table.schema.columns]
    best = np.lexsort((-_scores(table, by), is_ignored))[:k]
    return [table.schema.names[j] for j in sorted(best.tolist())]


def _scores(table: Table, by: str) -> Floats:
    training = Settings().training(table)
    if by != "chi2":
        gains, ivs = root_gains(training)
        return gains if by == "mutual_info" else ratio_of(gains, ivs)
    scores = np.full(len(table.schema.columns), -np.inf)
    for found in candidates(training):
        edges = edges_for(training, found, "quantile", _CHI_SQUARE_BINS)
        scores[found.feature] = chi_square_strength(
            column_working(training, found.feature, edges, 0.0)
        )
    return scores
