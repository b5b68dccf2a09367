"""Picking and joining rows of any accepted table, or of labels."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.data.names import check_unique, check_width, find_all
from nbc45.data.source import Raw, Source, as_container, as_raw


def take(X: Any, positions: Any) -> Any:
    """Return the rows at `positions`. A pandas frame or series keeps its index."""
    data, positions = as_container(X), np.asarray(positions, dtype=np.intp)
    if isinstance(data, pd.DataFrame | pd.Series):
        return data.take(positions)
    return (sparse.csr_array(data) if sparse.issparse(data) else data)[positions]


def stack(batches: Sequence[Any]) -> Any:
    """Return a copy of several tables, or several runs of labels, as one.

    The first batch gives the columns. Later frames are matched to it by name.
    """
    containers = [as_container(batch) for batch in batches]
    if len(containers[0].shape) == 1:
        return _join([as_raw(labels) for labels in containers])
    sources = [Source(container) for container in containers]
    first = sources[0]
    positions = [_positions(first, source) for source in sources]
    if any(source.is_sparse for source in sources):
        parts = [sparse.csr_array(source.table) for source in sources]
        return sparse.csr_array(sparse.vstack(parts, format="csr"))
    if all(source.labels is None for source in sources):
        kinds = {array.dtype.kind for array in containers}
        alike = len(kinds) == 1 or kinds <= set("iuf")  # or NumPy would turn numbers into text
        return np.concatenate(containers, dtype=None if alike else object)
    columns = {
        name: _join([source.column(at[j]) for source, at in zip(sources, positions, strict=True)])
        for j, name in enumerate(first.labels or () if first.named else range(first.n_columns))
    }
    return pd.DataFrame(columns, copy=False)


def _positions(first: Source, source: Source) -> Sequence[int]:
    check_unique(source.labels or ())
    check_width(source.n_columns, first.n_columns, "the model")
    if first.named and source.named and source.labels != first.labels:
        return find_all(first.labels or (), source.labels or ())
    return range(first.n_columns)


def _join(parts: list[Raw]) -> Raw:
    """Join runs of one column. Runs of different types become objects, which loses nothing."""
    first = parts[0]
    if any(isinstance(part, pd.Categorical) for part in parts):
        return _join_categoricals(parts)
    if all(isinstance(p, np.ndarray) and p.dtype.kind == first.dtype.kind for p in parts):
        return np.concatenate(parts)
    if all(part.dtype == first.dtype for part in parts):
        return first._concat_same_type(parts)  # in pandas' documented extension interface
    return np.concatenate([pd.Series(part).astype(object) for part in parts])


def _join_categoricals(parts: list[Raw]) -> pd.Categorical:
    """Keep the declared order, with new values last; sorted declarations stay sorted."""
    ordered = any(getattr(part, "ordered", False) for part in parts)
    parts = [p if isinstance(p, pd.Categorical) else pd.Categorical(p) for p in parts]
    declared = [part.categories for part in parts]
    if all(names is declared[0] or names.equals(declared[0]) for names in declared):
        codes = np.concatenate([part.codes for part in parts])
        return pd.Categorical.from_codes(codes, dtype=parts[0].dtype)
    keep_sorted = not ordered and all(names.is_monotonic_increasing for names in declared)
    names = pd.Index(list(dict.fromkeys(chain.from_iterable(d.tolist() for d in declared))))
    if keep_sorted and not names.inferred_type.startswith("mixed"):
        names = names.sort_values()
    codes = np.concatenate([part.set_categories(names).codes for part in parts])
    return pd.Categorical.from_codes(codes, names, ordered=ordered)
