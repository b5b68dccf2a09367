"""Training rows together with the learner's settings."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table
from nbc45.kernels.routing import Cells, cells_of
from nbc45.kernels.scoring import Rules

MAX_WEIGHT = 1e15  # in all; past it a float no longer counts to the row


class Sample(NamedTuple):
    """The training rows at a node. A row that was shared out has part of its weight."""

    rows: Ints  # int32
    weights: Floats


def as_counts(weights: Floats) -> Floats:
    """Weights as C4.5 reads them: those with a mean below 1 are scaled up to a mean of 1."""
    mean = float(weights.sum()) / len(weights)
    if not mean * len(weights) <= MAX_WEIGHT:
        raise ValueError(f"The weights sum to more than {MAX_WEIGHT:.0e}; scale them down.")
    return weights / min(mean, 1.0)


def rows_of(table: Table, rows: Ints) -> Table:
    """Some rows of a table, given in ascending order."""
    if len(rows) == len(table.y):
        return table
    return replace(table, X=table.X[rows], y=table.y[rows], weights=table.weights[rows])


@dataclass(frozen=True, eq=False)
class Training:
    """What a tree is learnt from. The table's weights are final: see `as_counts`."""

    table: Table
    rules: Rules
    max_bins: int | None = None  # ordered columns are cut only at this many quantiles
    branch_per_bin: bool = False
    n_threads: int = 1

    @property
    def sample(self) -> Sample:
        """All rows, in arrays that the caller may reorder."""
        return Sample(np.arange(len(self.table.y), dtype=np.int32), self.table.weights.copy())

    @cached_property
    def cells(self) -> Cells:
        return cells_of(self.table.X)

    @cached_property
    def is_sparse(self) -> bool:
        return not isinstance(self.table.X, np.ndarray)

    @cached_property
    def by_column(self) -> Matrix:
        """The matrix in a form that gives up a column cheaply."""
        return self.table.X.tocsc() if self.is_sparse else self.table.X

    def values(self, feature: int, rows: Ints) -> Floats:
        """One feature's encoded values in some rows."""
        if self.is_sparse:
            return np.asarray(self.by_column[:, [feature]].toarray()[rows, 0])
        return np.asarray(self.table.X[:, feature].take(rows))

    def weighted_values(self, feature: int) -> tuple[Floats, Floats]:
        """One feature's values in all rows, and their weights. Sparse zeros come as one."""
        X, weights = self.by_column, self.table.weights
        if not self.is_sparse:
            return X[:, feature], weights
        stored = slice(X.indptr[feature], X.indptr[feature + 1])
        values, own = X.data[stored], weights[X.indices[stored]]
        if len(own) == len(weights):
            return values, own
        return np.append(values, 0.0), np.append(own, self.weight - own.sum())

    @cached_property
    def weight(self) -> float:
        return float(self.table.weights.sum())

    def edges(self, feature: int) -> Floats | None:
        """The upper edges of an ordered feature's bins, the last aside; None if it has no bins."""
        if self.max_bins is None or self.table.schema.columns[feature].kind == "nominal":
            return None
        if feature not in self._edges:
            self._edges[feature] = quantile_edges(*self.weighted_values(feature), self.max_bins)
        return self._edges[feature]

    @cached_property
    def _edges(self) -> dict[int, Floats]:
        return {}


def quantile_edges(values: Floats, weights: Floats, n_bins: int) -> Floats:
    """Values that part the known ones into at most `n_bins` bins of about equal weight."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    if len(distinct) <= n_bins:
        return distinct[:-1]
    below = np.cumsum(np.bincount(places, weights[known]))
    ends = np.searchsorted(below, below[-1] * np.arange(1, n_bins) / n_bins * (1 - 1e-12))
    return np.asarray(distinct[np.unique(np.minimum(ends, len(distinct) - 2))])
