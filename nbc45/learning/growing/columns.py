"""Lay the training rows out for the grower: codes for counted columns, entries for the rest."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Floats, Ints
from nbc45.data.tallies import tally
from nbc45.kernels.descent import cells_of
from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.growing import entries as kernels
from nbc45.kernels.growing.layout import FEATURE, Data, Task
from nbc45.kernels.nodes import EPSILON, GROUPS
from nbc45.learning.threads import WORTH_A_THREAD, map_threads
from nbc45.learning.training import Sample, Training

_MOST_COUNTED_CELLS = 512  # codes times classes; past this, sweeping a histogram costs too much
_ALL_ROWS = np.empty(0, np.int32)


class Start(NamedTuple):
    """Everything that the grower begins with."""

    data: Data
    root: list[Task]  # the driver takes it out, so that its memory can go when it is used up
    counts: Floats
    lookup: Floats
    n_threads: int


class _Column(NamedTuple):
    """The fields of FEATURE that depend on the values, and the codes if it is counted."""

    origin: float
    slot: int
    n_codes: int
    zero_rank: int
    codes: NDArray[np.uint8] | None


def prepare(training: Training, sample: Sample | None, rules: GrowthRules) -> Start:
    table = training.table
    if sample is None:
        X, by_column, y, weights = table.X, training.by_column, table.y, table.weights
    else:
        X, y, weights = table.X[sample.rows], table.y[sample.rows], sample.weights
        by_column = X.tocsc() if training.is_sparse else X
    n_rows, n_classes = len(y), len(table.classes.labels)
    features, lookup = _describe(training, rules)
    n_cells = by_column.nnz if training.is_sparse else n_rows * len(features)
    n_threads = training.n_threads if n_cells >= WORTH_A_THREAD else 1
    entries, spans = np.empty(n_cells, np.int64), np.empty((len(features), 2), np.int64)
    most_bins = min(_MOST_COUNTED_CELLS // n_classes, 2**8, 0xFFFF // max(len(features), 1))
    free_slots, most_codes = itertools.count(), most_bins - 1

    def lay_out(item: tuple[int, tuple[int, int]]) -> _Column:
        position, (column, n_values) = item
        if training.is_sparse:
            stored = slice(by_column.indptr[column], by_column.indptr[column + 1])
            values, rows = by_column.data[stored], by_column.indices[stored].astype(np.int32)
        else:
            values, rows = by_column[:, column], _ALL_ROWS
        skipped = 0.0 if training.is_sparse else np.nan
        if (edges := training.edges(column)) is not None:
            values = np.where(np.isnan(values), np.nan, np.searchsorted(edges, values))
            n_values, skipped = len(edges) + 1, skipped + float(np.searchsorted(edges, 0.0))
        values = np.array(values)
        if training.is_sparse:
            slot, start = position, stored.start
        else:
            origin, n_codes = (
                (0.0, n_values) if n_values else kernels.whole_span(values, most_codes)
            )
            if 0 < n_codes <= most_codes:
                codes = np.empty(n_rows, np.uint8)
                kernels.write_codes(values, origin, n_codes, codes)
                return _Column(origin, 0, n_codes, -1, codes)
            slot = next(free_slots)
            start = slot * n_rows
        order = _sort(values, skipped, entries[start : start + len(values)])
        zero_rank = kernels.write_entries(values, rows, y, n_values > 0, order)
        spans[slot] = start, start + len(order)
        if training.is_sparse:
            return _Column(0.0, slot, 0, int(skipped) if n_values else zero_rank, None)
        return _Column(0.0, slot, 0, -1, None)

    wanted = zip(features["column"].tolist(), features["n_values"].tolist(), strict=True)
    columns = map_threads(lay_out, list(enumerate(wanted)), n_threads)
    for place, field in enumerate(_Column._fields[:-1]):
        features[field] = [column[place] for column in columns]
    counted = np.flatnonzero(features["n_codes"])
    sizes = features["n_codes"][counted] + 1
    bins = np.full((n_rows, -(-len(counted) // 4) * 4), sizes.sum(), np.uint16)
    features["slot"][counted] = first_bins = np.cumsum(sizes) - sizes
    codes = np.array([column.codes for column in columns if column.codes is not None], np.uint8)
    kernels.write_bins(codes.reshape(len(counted), n_rows), first_bins, bins)
    spans = spans[: len(features) - len(counted)]
    data = Data(
        training.cells if sample is None else cells_of(X),
        y,
        features,
        bins.view(np.int64),
        _entries_by_row(entries, spans, n_rows),
    )
    rows, branches = np.arange(n_rows, dtype=np.int32), np.empty(n_rows, np.int32)
    entries = entries[: spans[-1, 1] if len(spans) else 0]
    root = Task(
        np.zeros(1, np.int64), np.ones(1), 0, rows, weights.copy(), branches, entries, spans
    )
    counts = tally(y, weights, n_classes)
    return Start(data, [root], counts, lookup, n_threads)


def _describe(training: Training, rules: GrowthRules) -> tuple[NDArray[np.void], Floats]:
    """The fields of FEATURE that the schema decides, and the lookup with their edges and groups."""
    columns = training.table.schema.columns
    used = [j for j, column in enumerate(columns) if not column.ignored]
    features = np.zeros(len(used), FEATURE)
    features["column"] = used
    n_values = np.array(
        [len(columns[j].categories) if columns[j].kind == "nominal" else 0 for j in used], np.int64
    )
    many_valued = 0.3 * training.weight - n_values < EPSILON
    features["averaged"] = ~many_valued | many_valued.all()
    parts = [np.empty(0)]
    if training.max_bins is not None or rules.nominal_kind == GROUPS:
        for i, column in enumerate(used):
            edges = training.edges(column)
            # One more place for the last bin keeps every part as long as its `n_values`.
            parts.append(np.zeros(n_values[i]) if edges is None else np.append(edges, np.inf))
            features["binned"][i] = edges is not None
            if edges is not None and training.branch_per_bin:
                n_values[i] = len(edges) + 1
        features["lookup_at"] = np.cumsum([len(part) for part in parts[:-1]])
    features["n_values"] = n_values
    return features, np.concatenate(parts)


def _sort(values: Floats, skipped: float, space: Ints) -> Ints:
    """The positions of the values other than `skipped`, in order of value, written into `space`."""
    order = space[: kernels.write_keys(values, values.view(np.int64), skipped, space)]
    order.sort()
    if not kernels.settle_keys(values, order):
        order[:] = order[np.argsort(values[order], kind="stable")]
    return order


def _entries_by_row(entries: Ints, spans: Ints, n_rows: int) -> Ints:
    if (spans[:, 1] - spans[:, 0] == n_rows).all():
        return np.full(n_rows, len(spans), np.int32)
    by_row = np.zeros(n_rows, np.int32)
    kernels.count_entries(entries, spans, by_row)
    return by_row
