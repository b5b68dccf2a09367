"""One feature's values at a node, tallied for drawing."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data import Column
from nbc45.data.tallies import tally_by
from nbc45.editing.edits.rounding import roundest
from nbc45.explaining.explanation import NominalChart, NumericChart
from nbc45.learning import Sample, Training, cut_curve
from nbc45.tree import Kind, Split

_BINS = 24
_MOST_CUTS = 200
_CROWDED = 0.6  # with this share of the rows in one even bin, the bins follow ranks
_DWARFS = 5  # a bar so many times the next is cut off


def nominal_chart(
    training: Training, sample: Sample, feature: int, split: Split | None, codes: list[int]
) -> NominalChart:
    """For the categories with these codes."""
    column = training.table.schema.columns[feature]
    branches = np.arange(len(column.categories))
    if split and split.kind == Kind.GROUPS:
        branches = np.array(split.groups)
    elif split and split.kind != Kind.MULTIWAY:
        branches = (branches != split.threshold) * int(split.kind == Kind.EQUALS)
    values = training.values(feature, sample.rows)
    counts = _tally(training, sample, values, np.nan_to_num(values).astype(int), len(branches))
    texts = list(map(column.text, codes))
    return NominalChart(texts, counts[codes].tolist(), branches[codes].tolist())


def numeric_chart(
    training: Training, sample: Sample, feature: int, split: Split | None, rows: Sample
) -> NumericChart | None:
    """None if the feature has no finite value here. Infinities count in the outer bins.

    `rows` is the sample without any class weights.
    """
    column, values = training.table.schema.columns[feature], training.values(feature, sample.rows)
    finite = values[np.isfinite(values)]
    if not len(finite):
        return None
    edges, edge_texts, is_uneven = _bins(column, finite)
    counts = _tally(training, rows, values, np.searchsorted(edges[1:-1], values), len(edges) - 1)
    *_, second, tallest = np.sort(np.append(counts.sum(axis=1), 0))
    cuts, gains = cut_curve(training, sample, feature, _MOST_CUTS)
    cuts, gains = cuts[np.isfinite(cuts)], gains[np.isfinite(cuts)]
    thresholds: list[float] = []
    if split and split.kind in (Kind.THRESHOLD, Kind.INTERVALS):
        thresholds = list(split.edges or [split.threshold])
    roundings = []
    if len(thresholds) == 1 and column.kind == "numeric" and np.isfinite(cut := thresholds[0]):
        nearby = [float(f"{column.value(cut):.{digits}g}") for digits in (1, 2, 3)]
        codes = map(column.code, [*nearby, roundest(training, sample, feature, cut)])
        roundings = [column.text(c) for c in codes if finite.min() <= c < finite.max() and c != cut]

    def places(codes: Floats | list[float]) -> list[float]:
        halves = np.divide(codes, 2), edges / 2  # so that no span overflows
        return list(np.interp(*halves, np.linspace(0, 1, len(edges))).tolist())

    return NumericChart(
        edges=edges.tolist(),
        edge_texts=edge_texts,
        counts=counts.tolist(),
        is_uneven=is_uneven,
        ceiling=float(1.5 * second if 0 < _DWARFS * second < tallest else tallest),
        cuts=cuts.tolist(),
        cut_texts=list(map(column.text, cuts)),
        cut_places=places(cuts),
        gains=gains.tolist(),
        thresholds=thresholds,
        threshold_texts=list(map(column.text, thresholds)),
        threshold_places=places(thresholds),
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
    known = ~np.isnan(values)
    y, n_classes = training.table.y[sample.rows[known]], len(training.class_totals)
    return tally_by(bins[known], n_bins, y, sample.weights[known], n_classes)
