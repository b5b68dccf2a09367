"""Intake: from the arguments of ``fit`` to encoded training rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Floats, Matrix
from nbc45.data.ambiguity import Doubt, refusal
from nbc45.data.cells import DEFAULT_NA_VALUES, Gaps
from nbc45.data.classes import Classes, read_classes
from nbc45.data.column import Column
from nbc45.data.inference import infer_column, is_float32
from nbc45.data.names import check_unique, position_of
from nbc45.data.picking import take
from nbc45.data.schema import Schema, with_columns
from nbc45.data.source import Source

_IDENTIFIER_VALUES = 20
_IDENTIFIER_SHARE = 0.3  # of the total weight
_UNIQUE_SHARE = 0.9  # of the rows


@dataclass(frozen=True, eq=False)
class Table:
    """Encoded training rows, without those of weight 0. `y` holds positions in `classes.labels`."""

    schema: Schema
    classes: Classes
    X: Matrix
    y: NDArray[np.int32]
    weights: Floats


def read_table(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    categorical_features: Any = None,
    na_values: Any = DEFAULT_NA_VALUES,
) -> Table:
    """Check training rows, decide each column's type and encode them.

    Parameters
    ----------
    X : DataFrame, array, sparse matrix or list of rows
    y : array-like
        One label for each row, paired by position.
    sample_weight : array-like, optional
        Rows of weight 0 are dropped before types are decided.
    categorical_features : list of names or positions, or a mask, optional
        Columns to use as categories, whatever they hold.
    na_values : list
        Marks for a gap, besides None, NaN, NA and NaT.
    """
    source, gaps = Source(X), Gaps(na_values)
    if not source.n_rows:
        raise ValueError(f"X has no rows (shape={source.table.shape}); at least 1 is required.")
    check_unique(source.labels or ())
    weights = read_weights(sample_weight, source.n_rows)
    classes, codes = read_classes(y, weights, gaps)
    if sample_weight is not None and not weights.all():
        kept = np.flatnonzero(weights)
        source, codes, weights = Source(take(source.table, kept)), codes[kept], weights[kept]
    columns, matrix = _read_columns(
        source, categorical_features, gaps, _identifying(source, weights)
    )
    numbered = source.labels is not None and not source.named
    return Table(
        Schema(columns, gaps.marks, source.named, numbered), classes, matrix, codes, weights
    )


def read_weights(sample_weight: Any, n_rows: int) -> Floats:
    """Return one checked weight for each row."""
    if sample_weight is None:
        return np.ones(n_rows)
    try:
        weights = np.asarray(sample_weight).astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"sample_weight must hold numbers, with no gaps: {error}") from None
    if weights.ndim == 0:
        weights = np.full(n_rows, weights)
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but X has {n_rows:,} rows.")
    if len(bad := np.flatnonzero(~np.isfinite(weights) | (weights < 0))):
        raise ValueError(
            "sample_weight must be finite and not negative, "
            f"but is {weights[bad[0]]} at position {bad[0]}."
        )
    if not weights.any():
        raise ValueError("Every sample weight is zero; at least one must be positive.")
    return weights


def _read_columns(
    source: Source, categorical_features: Any, gaps: Gaps, identifying: float
) -> tuple[tuple[Column, ...], Matrix]:
    names = tuple(source.labels or ()) if source.named else _default_names(source.n_columns)
    forced = chosen_columns(categorical_features, names)
    dtype, doubts = source.number_type(), []

    def inferred(positions: Iterable[int]) -> Iterator[tuple[int, Column, Floats]]:
        for j in positions:
            raw = source.column(j)
            found = infer_column(names[j], raw, gaps, forced=j in forced, identifying=identifying)
            if isinstance(found, Doubt):
                doubts.append(found)
            else:
                yield j, *found

    if dtype is not None and (source.is_sparse or not forced):
        columns, coded = list(_numeric_columns(names, is_float32(dtype))), {}
        for j, column, encoded in inferred(forced):
            columns[j], coded[j] = column, encoded
        return tuple(columns), with_columns(source.numbers(gaps, "F"), coded)

    columns, matrix = [], np.empty((source.n_rows, source.n_columns), order="F")
    for j, column, encoded in inferred(range(source.n_columns)):
        columns.append(column)
        matrix[:, j] = encoded
    if doubts:
        keys = source.keys or range(source.n_columns)
        raise refusal(doubts, gaps.marks, dict(zip(names, keys, strict=True)))
    return tuple(columns), matrix


def _identifying(source: Source, weights: Floats) -> float:
    """How many values make a column an identifier.

    Weights count as copies, as in a table of counts. But a column that has a value for each row
    identifies the rows, whatever they weigh, unless it is all that the table has.
    """
    total = max(float(weights.sum()), source.n_rows)  # light weights are scaled up to a mean of 1
    unique = _UNIQUE_SHARE * source.n_rows if source.n_columns > 1 else np.inf
    return max(_IDENTIFIER_VALUES, min(_IDENTIFIER_SHARE * total - 1e-6, unique))


# Wide matrices are fitted again and again in cross-validation, always with the same columns.
@lru_cache(maxsize=2)
def _default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{j}" for j in range(count))


@lru_cache(maxsize=2)
def _numeric_columns(names: tuple[str, ...], float32: bool) -> tuple[Column, ...]:
    return tuple(Column(name, "numeric", float32=float32) for name in names)


def chosen_columns(choice: Any, names: Sequence[str]) -> set[int]:
    """Return the positions that `categorical_features` names."""
    if choice is None:
        return set()
    keys = (
        list(choice) if isinstance(choice, Iterable) and not isinstance(choice, str) else [choice]
    )
    if keys and all(isinstance(key, bool | np.bool_) for key in keys):
        if len(keys) != len(names):
            raise ValueError(
                f"categorical_features is a mask of {len(keys)}, but X has {len(names)} columns."
            )
        return {j for j, is_chosen in enumerate(keys) if is_chosen}
    try:
        return {position_of(key, names) for key in keys}
    except ValueError as error:
        raise ValueError(f"categorical_features: {error}") from None
