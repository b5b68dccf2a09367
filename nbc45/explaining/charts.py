"""One feature's values at a node, tallied for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data import Column
from nbc45.data.tallies import tally_by
from nbc45.editing.edits.branches import taken
from nbc45.editing.edits.round_numbers import roundest
from nbc45.explaining.explanation import NominalChart, NumericChart
from nbc45.learning import Sample, Training, cut_curve
from nbc45.learning.banding import round_cuts
from nbc45.tree import Split, Tree
from nbc45.tree.conditions import reaching

_BINS = 24
_MOST_CUTS = 200
_STOPS = 96
_CROWDED = 0.6  # with this share of the rows in one even bin, the bins follow ranks
_DWARFS = 5  # a bar so many times the next is cut off


@dataclass(frozen=True)
class BinAxis:
    """The bins of a histogram, which are drawn equally wide."""

    edges: Floats
    texts: list[str]
    is_uneven: bool

    @classmethod
    def of(cls, column: Column, values: Floats) -> Self | None:
        finite = values[np.isfinite(values)]
        return cls(*_bins(column, finite)) if len(finite) else None

    def places(self, codes: Floats | Sequence[float]) -> list[float]:
        """From 0 to 1."""
        halves = np.divide(codes, 2), self.edges / 2  # so that no span overflows
        return list(np.interp(*halves, np.linspace(0, 1, len(self.edges))).tolist())

    def stops(self, column: Column, finite: Floats) -> Floats:
        """Round thresholds, evenly spread over the drawing."""
        knots = np.unique(finite)
        if len(knots) > _STOPS:
            drawn = np.linspace(0, 1, len(self.edges))
            wanted = 2 * np.interp(np.linspace(0, 1, _STOPS), drawn, self.edges / 2)
            is_whole = (knots == np.floor(knots)).all()
            knots = np.clip(np.floor(wanted) if is_whole else wanted, knots[0], knots[-1])
        return round_cuts(column, knots)


def real_rows(tree: Tree, training: Training, sample: Sample) -> Sample:
    """The sample without any class weights."""
    if tree.class_factors is None:
        return sample
    factors = tree.class_factors[training.table.y[sample.rows]]
    return Sample(sample.rows, sample.weights / np.where(factors > 0, factors, 1.0))


def nominal_chart(
    tree: Tree, node: int, training: Training, sample: Sample, feature: int, split: Split | None
) -> NominalChart:
    column, codes = tree.schema.columns[feature], reaching(tree, node, feature)
    conditions = enumerate(taken(tree, node, split) if split else [])
    branches = {code: at for at, condition in conditions for code in condition.among or ()}
    values, n_values = training.values(feature, sample.rows), len(column.categories)
    counts = _tally(training, sample, values, np.nan_to_num(values).astype(int), n_values)
    texts = list(map(column.text, codes))
    return NominalChart(texts, counts[codes].tolist(), [branches.get(c, c) for c in codes])


def numeric_chart(
    training: Training, sample: Sample, feature: int, split: Split | None, rows: Sample
) -> NumericChart | None:
    """None if the feature has no finite value here. Infinities count in the outer bins.

    `rows` is the sample without any class weights.
    """
    column, values = training.table.schema.columns[feature], training.values(feature, sample.rows)
    if not (axis := BinAxis.of(column, values)):
        return None
    edges, finite = axis.edges, values[np.isfinite(values)]
    counts = _tally(training, rows, values, np.searchsorted(edges[1:-1], values), len(edges) - 1)
    *_, second, tallest = np.sort(np.append(counts.sum(axis=1), 0))
    cuts, gains = cut_curve(training, sample, feature, _MOST_CUTS)
    cuts, gains = cuts[np.isfinite(cuts)], gains[np.isfinite(cuts)]
    thresholds, stops = list(split.thresholds if split else ()), axis.stops(column, finite)
    roundings = []
    if len(thresholds) == 1 and column.kind == "numeric" and np.isfinite(cut := thresholds[0]):
        nearby = [float(f"{column.value(cut):.{digits}g}") for digits in (1, 2, 3)]
        codes = map(column.code, [*nearby, roundest(training, sample, feature, cut)])
        roundings = [column.text(c) for c in codes if finite.min() <= c < finite.max() and c != cut]
    return NumericChart(
        edges=edges.tolist(),
        edge_texts=axis.texts,
        counts=counts.tolist(),
        is_uneven=axis.is_uneven,
        ceiling=float(1.5 * second if 0 < _DWARFS * second < tallest else tallest),
        cuts=cuts.tolist(),
        cut_places=axis.places(cuts),
        gains=gains.tolist(),
        thresholds=thresholds,
        threshold_texts=list(map(column.text, thresholds)),
        threshold_places=axis.places(thresholds),
        stop_texts=list(map(column.text, stops)),
        stop_places=axis.places(stops),
        roundings=list(dict.fromkeys(roundings)),
    )


def _bins(column: Column, values: Floats) -> tuple[Floats, list[str], bool]:
    """The edges, their texts, and whether they are uneven."""
    low, high = float(values.min()), float(values.max())
    if low == high or (high - low < _BINS and (values == np.floor(values)).all()):
        edges = low + np.arange(high - low + 2) - 0.5  # a bin for each whole number or level
        return edges, [column.text(min(edge + 0.5, high)) for edge in edges], False
    steps = np.linspace(0, 1, _BINS + 1)
    edges = low * (1 - steps) + high * steps
    is_uneven = np.bincount(np.searchsorted(edges[1:-1], values)).max() > _CROWDED * len(values)
    if is_uneven:  # the lowest value, which is often a crowd of zeros, gets a bin of its own
        rest = np.quantile(values[values > low], steps[1:], method="lower")
        edges = np.array([low, low, *np.unique(rest)])
    is_plain = column.kind == "numeric" and column.origin is None
    return edges, [f"{e:.6g}" if is_plain else column.text(e) for e in edges], bool(is_uneven)


def _tally(training: Training, sample: Sample, values: Floats, bins: Ints, n_bins: int) -> Floats:
    """Weight by bin and class, without the gaps."""
    known, n_classes = ~np.isnan(values), len(training.table.classes.labels)
    y = training.table.y[sample.rows[known]]
    return tally_by(bins[known], n_bins, y, sample.weights[known], n_classes)
