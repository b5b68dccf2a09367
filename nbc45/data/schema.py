"""The columns of a fitted model, and the encoding of new rows to match them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from nbc45.arrays import Bools, Floats, Ints, Matrix
from nbc45.data.cells import DEFAULT_NA_VALUES, Gaps
from nbc45.data.column import Column
from nbc45.data.float32 import shortest_thresholds
from nbc45.data.names import check_same, check_unique, check_width, find_all, position_of
from nbc45.data.source import Source


@dataclass(frozen=True)
class Schema:
    """The columns as decided at fit. It holds no training rows.

    Attributes
    ----------
    columns : tuple of Column
    na_values : tuple
        The marks for a gap, besides None, NaN, NA and NaT.
    named : bool
        Whether the model was fitted on a frame with column names.
    numbered : bool
        Whether it was fitted on a frame with pandas' default labels, 0, 1, 2...
    """

    columns: tuple[Column, ...]
    na_values: tuple[Any, ...] = DEFAULT_NA_VALUES
    named: bool = False
    numbered: bool = False

    @cached_property
    def names(self) -> list[str]:
        """The names of the columns."""
        return [column.name for column in self.columns]

    def index(self, name_or_position: Any) -> int:
        """Return a column's position, or raise a ValueError with the nearest name."""
        return position_of(name_or_position, self.names)

    def renamed(self, names: Iterable[Any]) -> "Schema":
        """Return the same columns under other names."""
        pairs = zip(self.columns, names, strict=True)
        return replace(self, columns=tuple(replace(c, name=str(name)) for c, name in pairs))

    def check_names(self, X: Any, estimator_name: str) -> None:
        """Refuse, as scikit-learn does, a table without just the fitted columns in their order."""
        source = Source(X)
        if self.named and (labels := self._labels_to_match(source)) is not None:
            check_same(self.names, labels)
        check_width(source.n_columns, len(self.columns), estimator_name)

    def encode(self, X: Any, used: Sequence[int] | Ints | None = None) -> Matrix:
        """Encode rows. Columns are matched by name where both sides have names, else by position.

        Only the `used` columns (by default, all) are read. The others may hold anything or be
        absent from a frame, and their encoding is undefined.
        """
        source = Source(X)
        wanted = range(len(self.columns)) if used is None else np.unique(used).astype(int).tolist()
        positions = self._positions_in(source, wanted)
        if source.is_sparse:
            special = self._not_plain.intersection(wanted)
            encoded = {j: self.columns[j].encode(source.column(j), self._gaps) for j in special}
            return with_columns(source.numbers(self._gaps), encoded)
        in_place = source.n_columns == len(self.columns) and positions == wanted
        if in_place and self._not_plain.isdisjoint(wanted) and source.number_type() is not None:
            return source.numbers(self._gaps)
        matrix = np.zeros((source.n_rows, len(self.columns)), order="F")
        for j, position in zip(wanted, positions, strict=True):
            matrix[:, j] = self.columns[j].encode(source.column(position), self._gaps)
        return matrix

    def tidy(self, features: Ints, thresholds: Floats) -> Floats:
        """Shorten the thresholds of float32 columns (5.099999904632568 to 5.1).

        No float32 value changes sides. Entries with a negative feature or NaN stay as they are.
        """
        if not self._float32.any():
            return thresholds
        chosen = (features >= 0) & self._float32[features] & np.isfinite(thresholds)
        tidied = thresholds.copy()
        tidied[chosen] = shortest_thresholds(thresholds[chosen])
        return tidied

    def _labels_to_match(self, source: Source) -> list[str] | None:
        """Return the frame's labels if it is to be matched by them."""
        if source.labels is None or (self.named and source.named):
            return source.labels
        return source.labels if set(source.labels) == set(self._labels) else None

    def _positions_in(self, source: Source, wanted: Sequence[int]) -> Sequence[int]:
        labels = self._labels_to_match(source)
        if labels is None:
            check_width(source.n_columns, len(self.columns), "the model")
            check_unique(source.labels or ())
        elif labels != self._labels:
            return find_all([self._labels[j] for j in wanted], labels)
        return wanted

    @cached_property
    def _labels(self) -> list[str]:
        return self.names if self.named else [str(j) for j in range(len(self.columns))]

    @cached_property
    def _gaps(self) -> Gaps:
        return Gaps(self.na_values)

    @cached_property
    def _not_plain(self) -> set[int]:
        """The columns in which a number is not its own encoding."""
        return {
            j for j, c in enumerate(self.columns) if c.kind != "numeric" or c.origin is not None
        }

    @cached_property
    def _float32(self) -> Bools:
        return np.array([column.float32 for column in self.columns])


def with_columns(matrix: Matrix, columns: dict[int, Floats]) -> Matrix:
    """Return a sparse matrix with some columns replaced."""
    if not columns:
        return matrix
    order = np.arange(matrix.shape[1])
    order[list(columns)] = matrix.shape[1] + np.arange(len(columns))
    added = (sparse.csr_array(values[:, None]) for values in columns.values())
    widened = sparse.csr_array(sparse.hstack([matrix, *added], format="csr"))
    return widened[:, order].sorted_indices()
