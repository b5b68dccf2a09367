"""One feature's values at a node, tallied for drawing."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.editing.explanation import NominalChart, NumericChart
from nbc45.editing.splits import roundest
from nbc45.learning import Sample, Training, cut_curve
from nbc45.tree import Kind, Split

_BINS = 24
_MOST_CUTS = 200


def nominal_chart(
    training: Training, sample: Sample, feature: int, split: Split | None
) -> NominalChart:
    column = training.table.schema.columns[feature]
    codes = np.arange(len(column.categories))
    branches = codes
    if split and split.kind == Kind.GROUPS:
        branches = np.array(split.groups)
    elif split and split.kind != Kind.MULTIWAY:
        branches = (codes != split.threshold) * int(split.kind == Kind.EQUALS)
    values = training.values(feature, sample.rows)
    counts = _tally(training, sample, values, np.nan_to_num(values).astype(int), len(codes))
    return NominalChart(list(map(column.text, codes.tolist())), counts, branches.tolist())


def numeric_chart(
    training: Training, sample: Sample, feature: int, split: Split | None
) -> NumericChart | None:
    """None if the feature has no finite value here. Infinities count in the outer bins."""
    column, values = training.table.schema.columns[feature], training.values(feature, sample.rows)
    finite = values[np.isfinite(values)]
    if not len(finite):
        return None
    low, high = float(finite.min()), float(finite.max())
    if low == high or (high - low < _BINS and (finite == np.floor(finite)).all()):
        edges = low + np.arange(high - low + 2) - 0.5  # a bin for each whole number or level
        edge_texts = [column.text(min(edge + 0.5, high)) for edge in edges]
    else:
        steps = np.linspace(0, 1, _BINS + 1)
        edges = low * (1 - steps) + high * steps
        is_plain = column.kind == "numeric" and column.origin is None
        edge_texts = [f"{edge:.6g}" if is_plain else column.text(edge) for edge in edges]
    bins = np.searchsorted(edges[1:-1], values)
    cuts, gains = cut_curve(training, sample, feature, _MOST_CUTS)
    drawn = np.isfinite(cuts)
    cut = split if split and split.kind == Kind.THRESHOLD else None
    roundings = []
    if cut and column.kind == "numeric" and np.isfinite(cut.threshold):
        nearby = [float(f"{column.value(cut.threshold):.{digits}g}") for digits in (1, 2, 3)]
        codes = map(column.code, [*nearby, roundest(training, sample, cut)])
        roundings = [column.text(c) for c in codes if low <= c < high and c != cut.threshold]
    return NumericChart(
        edges=edges.tolist(),
        edge_texts=edge_texts,
        counts=_tally(training, sample, values, bins, len(edges) - 1),
        cuts=cuts[drawn].tolist(),
        cut_texts=[column.text(code) for code in cuts[drawn]],
        gains=gains[drawn].tolist(),
        threshold=cut.threshold if cut else None,
        threshold_text=column.text(cut.threshold) if cut else "",
        roundings=list(dict.fromkeys(roundings)),
    )


def _tally(
    training: Training, sample: Sample, values: Floats, bins: Ints, n_bins: int
) -> list[list[float]]:
    """Weight by bin and class, without the gaps."""
    known, n_classes = ~np.isnan(values), len(training.table.classes.labels)
    cells = (bins * n_classes + training.table.y[sample.rows])[known]
    weights = np.bincount(cells, sample.weights[known], n_bins * n_classes)
    return list(weights.reshape(n_bins, n_classes).astype(float).tolist())
