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
from nbc45.editing import markup
from nbc45.editing.paths import Paths
from nbc45.editing.rows import Rows
from nbc45.estimators.fitted import Fitted
from nbc45.tree import Tree
from nbc45.tree.routing import predict_proba, visits
from nbc45.tree.tree import majority_of

_MOST_ROUTES = 200


@dataclass(frozen=True)
class Route:
    """A way from the root to a leaf, and the part of the row that takes it."""

    nodes: list[int]
    conditions: list[str]
    share: float
    prediction: str


@dataclass(frozen=True, repr=False)
class Trace:
    """Where a row goes, and what it is predicted to be. A row with a gap takes several routes."""

    values: dict[str, str]  # as given, by column; "" is a gap
    routes: list[Route]  # the 200 heaviest, heaviest first
    n_routes: int
    probabilities: dict[str, float]
    prediction: str
    actual: str | None
    notes: list[str]  # such as on values that were read as gaps

    def __repr__(self) -> str:
        return markup.trace_text(self)

    def _repr_html_(self) -> str:
        return markup.trace_html(self)


def trace_label(tree: Tree, paths: Paths, rows: Rows, label: Any) -> Trace:
    """The trace of the row with a label of the user's index, or else at that position."""
    matches = rows.index.get_indexer_for(pd.Index([label]))
    if len(matches) > 1:
        raise ValueError(f"{len(matches)} rows are labelled {label!r}. Pass position= instead.")
    if matches[0] >= 0:
        return trace_position(tree, paths, rows, int(matches[0]))
    absence = f"No {rows.name} row is labelled {label!r}"
    if not isinstance(label, int | np.integer) or not -len(rows) <= label < len(rows):
        raise ValueError(f"{absence}. Pass the row's values, or position=.")
    trace = trace_position(tree, paths, rows, int(label))
    return replace(trace, notes=[f"{absence}; this is the one at that position.", *trace.notes])


def trace_position(tree: Tree, paths: Paths, rows: Rows, position: int) -> Trace:
    """The trace of one of the rows."""
    if not -len(rows) <= position < len(rows):
        raise ValueError(f"There is no position {position}: there are {len(rows):,} rows.")
    at = np.array([position % len(rows)])
    actual = str(rows.labels(tree)[rows.held.y[position]])
    values = rows.frame(at, tree).astype(object).iloc[0].to_dict()
    return _trace(tree, paths, rows.held.X[at], values, actual)


def trace_values(tree: Tree, paths: Paths, fitted: Fitted, like: Rows, row: Any) -> Trace:
    """The trace of a row that has some or all of the columns of `like`. Values may be text."""
    values = _by_column(row, like.columns)
    return _trace(tree, paths, fitted.encode(_one_row(values, like, tree)), values, None)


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


def _trace(
    tree: Tree, paths: Paths, X: Matrix, given: Mapping[Any, Any], actual: str | None
) -> Trace:
    values = {str(name): "" if _is_gap(value) else str(value) for name, value in given.items()}
    labels = [str(label) for label in tree.classes.labels]
    _, nodes, shares = visits(tree, X)
    ends = np.flatnonzero(tree.is_leaf[nodes])
    routes = [
        Route(tree.lineage(leaf), paths.of(leaf), float(shares[end]), labels[tree.label[leaf]])
        for end in ends[np.argsort(-shares[ends], kind="stable")][:_MOST_ROUTES]
        for leaf in [int(nodes[end])]
    ]
    notes = []
    for feature in np.unique(tree.nodes["feature"][nodes[~tree.is_leaf[nodes]]]).tolist():
        column = tree.schema.columns[feature]
        text = values.get(column.name, "")
        if text and text.strip() not in tree.schema.na_values and np.isnan(X[0, feature]):
            hint = nearest(text, column.categories)
            notes.append(f"{column.name} = {text!r} is new to the model, and counts as a gap{hint}")
    proba = predict_proba(tree, X)
    probabilities = dict(zip(labels, proba[0].tolist(), strict=True))
    prediction = labels[majority_of(proba)[0]]
    return Trace(values, routes, len(ends), probabilities, prediction, actual, notes)
