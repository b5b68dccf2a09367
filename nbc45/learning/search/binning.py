"""Columns as bins, and the way back from a test on bins to a test on values."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.nodes import Kind
from nbc45.kernels.search.offers import Bins, bin_values
from nbc45.learning.candidates import root_gains
from nbc45.learning.training import Training, quantile_edges
from nbc45.tree import Split

N_BINS = 64  # for the values of an ordered column
_ENOUGH_ROWS = 10_000  # to place the edges
_MOST_CATEGORIES = 2**16 - 2  # any further ones share a bin
_MOST_SPARSE_COLUMNS = 500  # bins are dense, so only the columns of the highest gain get any


@dataclass(frozen=True, eq=False)
class Binned:
    """The columns of some training rows that are worth a search."""

    training: Training
    features: list[int]  # the table's column behind each binned one
    edges: list[Floats]  # the highest value of each bin but the last; none for a nominal column
    bins: Bins

    @classmethod
    def of(cls, training: Training, directions: Ints) -> Self:
        table, features = training.table, _useful_features(training)
        n_rows, rows = len(table.y), training.sample.rows
        some = rows
        if n_rows > _ENOUGH_ROWS:
            some = np.sort(np.random.default_rng(0).choice(rows, _ENOUGH_ROWS, replace=False))
        codes, weights = np.empty((len(features), n_rows), np.uint16), table.weights[some]
        edges, sizes = [], np.empty(len(features), np.int64)
        nominal = np.array([table.schema.columns[j].kind == "nominal" for j in features], bool)
        for at, feature in enumerate(features):
            values = training.values(feature, rows)
            if nominal[at]:
                n_known = min(len(table.schema.columns[feature].categories), _MOST_CATEGORIES)
                codes[at] = np.fmin(np.minimum(values, n_known - 1), n_known)
                edges.append(np.empty(0))
            else:
                edges.append(_edges(values[some], weights))
                n_known = len(edges[at]) + 1
                bin_values(values, edges[at], codes[at])
            sizes[at] = n_known + 1
        return cls(training, features, edges, Bins(codes, sizes, nominal, directions[features]))

    def halves(self, rows: Ints, column: int, sides: Bools) -> tuple[Ints, Ints]:
        goes_right = sides.take(self.bins.codes[column].take(rows))
        return rows.compress(~goes_right), rows.compress(goes_right)

    def split(self, column: int, sides: Bools, rows: Ints) -> tuple[Split, bool]:
        """The test that parts these rows as `sides` does, and whether it swaps the two sides."""
        feature, size = self.features[column], self.bins.sizes[column]
        held = np.flatnonzero(np.bincount(self.bins.codes[column].take(rows), minlength=size)[:-1])
        swaps = bool(sides[held[0]])
        sides = sides[:size] ^ swaps
        if not sides[held].any():
            return Split(Kind.KNOWN, feature, gap_branch=True), swaps
        if not self.bins.nominal[column]:
            edge = float(self.edges[column][held[~sides[held]][-1]])
            return Split(Kind.THRESHOLD, feature, edge, gap_side=int(sides[-1])), swaps
        n_categories = len(self.training.table.schema.columns[feature].categories)
        groups = sides[np.minimum(np.arange(n_categories), size - 2)]
        for alone in (False, True):
            if len(only := np.flatnonzero(groups == alone)) == 1 and n_categories > 2:
                gap_side = int(sides[-1] ^ alone)
                return Split(Kind.EQUALS, feature, float(only[0]), gap_side=gap_side), swaps ^ alone
        subsets = tuple(groups.astype(int).tolist())
        return Split(Kind.GROUPS, feature, groups=subsets, gap_side=int(sides[-1])), swaps

    def sharpened(self, split: Split, rows: Ints, pulls: Floats) -> Split:
        """A cut moved, inside the bins on either side, to where the most pull lies to its right."""
        if split.kind != Kind.THRESHOLD:
            return split
        edges = np.r_[-np.inf, self.edges[self.features.index(split.feature)], np.inf]
        low = edges[max(edges.searchsorted(split.threshold) - 1, 0)]
        high = edges[edges.searchsorted(split.threshold, "right")]
        values = self.training.values(split.feature, rows)
        near = np.flatnonzero((low < values) & (values <= high))
        distinct, places = np.unique(values[near], return_inverse=True)
        lost = np.bincount(places, pulls[rows[near]]).cumsum().round(6)[:-1]
        now = distinct.searchsorted(split.threshold, "right") - 1
        if not 0 <= now < len(lost) or lost[now] == lost.min():
            return split
        return replace(split, threshold=float(distinct[lost.argmin()]))


def _useful_features(training: Training) -> list[int]:
    columns = training.table.schema.columns
    features = [j for j, column in enumerate(columns) if not column.ignored]
    if training.is_sparse and len(features) > _MOST_SPARSE_COLUMNS:
        ranking = np.argsort(-root_gains(training)[0][features], kind="stable")
        return sorted(features[at] for at in ranking[:_MOST_SPARSE_COLUMNS])
    return features


def _edges(values: Floats, weights: Floats) -> Floats:
    """Quantiles, except that a common value, such as 0, uses up one bin only."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    if len(distinct) <= N_BINS:
        return distinct[:-1]
    masses = np.bincount(places, weights[known]).astype(float)
    for _ in range(4):
        masses = np.minimum(masses, masses.sum() / N_BINS)
    return quantile_edges(distinct, masses, N_BINS)
