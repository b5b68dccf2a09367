"""Training rows together with the learner's settings."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table, read_weights
from nbc45.data.tallies import tally
from nbc45.kernels.descent import Cells, cells_of
from nbc45.kernels.figures import GrowthRules
from nbc45.tree import Tree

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


def table_for(like: Tree | Table, X: Any, y: Any, sample_weight: Any) -> Table:
    """Rows in the encoding of a tree or of other rows. Their labels must be among its classes."""
    encoded, labels = like.schema.encode(X), like.classes.encode(y, like.schema.na_values)
    if len(labels) != encoded.shape[0] or not len(labels):
        raise ValueError(f"X has {encoded.shape[0]:,} rows, and y has {len(labels):,} labels.")
    if (labels < 0).any():
        stray = np.asarray(y, object).ravel()[np.argmax(labels < 0)]
        raise ValueError(f"The label {stray!r} is not among the classes of the training rows.")
    weights = read_weights(sample_weight, len(labels))
    table = Table(like.schema, like.classes, encoded, labels.astype(np.int32), weights)
    return rows_of(table, np.flatnonzero(weights))


@dataclass(frozen=True, eq=False)
class Training:
    """What a tree is learnt from. The table's weights are final: see `as_counts`."""

    table: Table
    rules: GrowthRules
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

    def stored(self, feature: int) -> tuple[Floats, Ints | slice]:
        """One feature's values and their rows: all, or those that a sparse matrix stores."""
        X = self.by_column
        if not self.is_sparse:
            return X[:, feature], slice(None)
        stored = slice(X.indptr[feature], X.indptr[feature + 1])
        return X.data[stored], X.indices[stored]

    def weighted_values(self, feature: int) -> tuple[Floats, Floats]:
        """One feature's values in all rows, and their weights. Sparse zeros come as one."""
        values, rows = self.stored(feature)
        weights = self.table.weights[rows]
        if len(weights) == len(self.table.y):
            return values, weights
        return np.append(values, 0.0), np.append(weights, self.weight - weights.sum())

    def sorted_values(self, feature: int) -> Floats:
        """One feature's values in order, gaps last. They are kept, since every node asks."""
        if feature not in self._sorted:
            self._sorted[feature] = np.sort(self.weighted_values(feature)[0])
        return self._sorted[feature]

    @cached_property
    def _sorted(self) -> dict[int, Floats]:
        return {}

    @cached_property
    def class_totals(self) -> Floats:
        return tally(self.table.y, self.table.weights, len(self.table.classes.labels))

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
