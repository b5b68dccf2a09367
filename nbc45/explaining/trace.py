"""Follow one row through a tree."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Matrix
from nbc45.data import nearest
from nbc45.data.names import position_of
from nbc45.editing import Editor
from nbc45.editing.rows import Rows
from nbc45.language import tr
from nbc45.tree import Tree
from nbc45.tree.routing import predict, predict_proba, visits

_MOST_ROUTES = 200


@dataclass(frozen=True)
class Route:
    """A way from the root to a leaf, and the part of the row that takes it."""

    nodes: list[int]
    conditions: list[str]
    share: float
    prediction: str


@dataclass(frozen=True)
class Trace:
    """Where a row goes, and what it is predicted to be. A row with a gap takes several routes."""

    values: dict[str, str]  # as given, by column; "" is a gap
    routes: list[Route]  # the 200 heaviest, heaviest first
    n_routes: int
    probabilities: dict[str, float]
    prediction: str
    actual: str | None
    notes: list[str]  # such as on values that were read as gaps
    position: int | None = None  # of a validation row
    index: str | None = None  # its label in the user's index


def trace(editor: Editor, row: Any = None, *, position: int | None = None) -> Trace:
    """Follow a row down the tree, to its weighted routes and its class probabilities.

    Parameters
    ----------
    row : dict, Series, one-row table, list of values, or label
        Values by column, where an absent column is a gap (0 for sparse rows); or the label of
        a validation row in its index.
    position : int, optional
        Instead of `row`: the position of a validation row.
    """
    rows = editor.evidence.validation
    if (row is None) == (position is None):
        raise TypeError("Give either a row or position=.")
    if position is not None:
        return trace_position(editor, rows, position)
    if pd.api.types.is_scalar(row) and not (isinstance(row, str) and len(rows.X.shape) == 1):
        return _trace_label(editor, rows, row)
    values = _by_column(row, rows.columns)
    return _trace(editor, editor.source.encode(_one_row(values, rows, editor.tree)), values)


def trace_position(editor: Editor, rows: Rows, position: int) -> Trace:
    if not -len(rows) <= position < len(rows):
        raise ValueError(f"There is no position {position}: there are {len(rows):,} rows.")
    at = np.array([position % len(rows)])
    values = rows.frame(at, editor.tree).astype(object).iloc[0].to_dict()
    return replace(
        _trace(editor, rows.held.X[at], values),
        actual=str(rows.labels(editor.tree)[rows.held.y[position]]),
        position=int(at[0]),
        index=str(rows.index[position]),
    )


def _trace_label(editor: Editor, rows: Rows, label: Any) -> Trace:
    """The trace of the row with a label of the user's index, or else at that position."""
    matches = rows.index.get_indexer_for(pd.Index([label]))
    if len(matches) > 1:
        raise ValueError(f"{len(matches)} rows are labelled {label!r}. Pass position= instead.")
    if matches[0] >= 0:
        return trace_position(editor, rows, int(matches[0]))
    if not isinstance(label, int | np.integer) or not -len(rows) <= label < len(rows):
        raise ValueError(
            f"No validation row is labelled {label!r}. Pass the row's values, or position=."
        )
    found = trace_position(editor, rows, int(label))
    note = tr(
        "No validation row is labelled {label}; this is the one at that position.", label=label
    )
    return replace(found, notes=[note, *found.notes])


def _one_row(values: dict[Any, Any], like: Rows, tree: Tree) -> Any:
    """A table of the kind of `like`. An absent value is a gap, or in a sparse table 0."""
    if sparse.issparse(like.X):
        numbers = [_typed(values.get(column, 0.0), like.X.dtype) for column in like.columns]
        return sparse.csr_array(np.array([numbers], float))
    dtypes = like.frame(np.arange(1), tree).dtypes
    cells = {column: _typed(values.get(column), dtype) for column, dtype in dtypes.items()}
    table = pd.DataFrame([cells], dtype=object).infer_objects()
    if len(like.X.shape) == 1:
        return table.iloc[:, 0]
    return table if hasattr(like.X, "columns") else table.to_numpy()


def _by_column(row: Any, columns: list[Any]) -> dict[Any, Any]:
    if isinstance(row, Mapping):  # typed by hand, so a name may be mistyped
        names = [str(column) for column in columns]
        return {columns[position_of(str(key), names)]: value for key, value in row.items()}
    if isinstance(row, pd.DataFrame) and len(row) == 1:
        row = row.astype(object).iloc[0]
    if isinstance(row, pd.Series) and row.index.isin(columns).any():  # it may hold its label too
        return {column: row[column] for column in columns if column in row.index}
    cells = np.asarray(row.toarray() if sparse.issparse(row) else row, object).ravel()
    if len(cells) != len(columns):
        raise ValueError(f"Give one row of {len(columns):,} values, not {len(cells):,} values.")
    return dict(zip(columns, cells, strict=True))


def _typed(value: Any, dtype: Any) -> Any:
    """Read typed text as its column's kind of value, for the steps of a pipeline."""
    is_numeric = dtype.kind in "iuf"
    if _is_gap(value):
        return np.nan
    if is_numeric and isinstance(value, str):
        with contextlib.suppress(ValueError):  # the model will name the column
            return pd.to_numeric(value)
    return value


def _is_gap(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else bool(pd.isna(value))


def _trace(editor: Editor, X: Matrix, given: Mapping[Any, Any]) -> Trace:
    tree, paths = editor.tree, editor.draft.paths
    values = {str(name): "" if _is_gap(value) else str(value) for name, value in given.items()}
    labels = [str(label) for label in tree.classes.labels]
    _, nodes, shares = visits(tree, X)
    ends = np.flatnonzero(tree.is_leaf[nodes])
    routes = [
        Route(tree.lineage(leaf), paths.worded(leaf), float(shares[end]), labels[tree.label[leaf]])
        for end in ends[np.argsort(-shares[ends], kind="stable")][:_MOST_ROUTES]
        for leaf in [int(nodes[end])]
    ]
    notes, met = [], set(tree.feature[nodes].tolist())
    for feature in [] if editor.source.transformers else tree.used_features:
        column, code = tree.schema.columns[feature], X[0, feature]
        text = values.get(column.name, "")
        if column.categories and text and not np.isnan(code):
            values[column.name] = column.text(code)  # the category 2 may have come as 2.0
        elif feature in met and np.isnan(code) and text.strip() not in ("", *tree.schema.na_values):
            notes.append(
                tr(
                    "{column} = {value!r} is new to the model, and counts as a gap{hint}",
                    column=column.name,
                    value=text,
                    hint=nearest(text, column.categories),
                )
            )
    probabilities = dict(zip(labels, predict_proba(tree, X)[0].tolist(), strict=True))
    prediction = labels[predict(tree, X)[0]]
    return Trace(values, routes, len(ends), probabilities, prediction, None, notes)
