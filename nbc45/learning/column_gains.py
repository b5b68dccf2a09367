"""What each column says about the class, over all training rows."""

import numpy as np

from nbc45.arrays import Floats
from nbc45.data.tallies import tally_by
from nbc45.learning.candidates import Candidate
from nbc45.learning.training import Training, quantile_edges
from nbc45.learning.working import Working, measured

NUMERIC = ("best_cut", "equal_width", "quantile", "categories")


def edges_for(training: Training, found: Candidate, numeric: str, n_bins: int) -> Floats:
    """The upper edges of the parts that a column is divided into, the last aside."""
    column = training.table.schema.columns[found.feature]
    if column.kind == "nominal":
        return np.arange(len(column.categories) - 1, dtype=np.float64)
    if numeric == "best_cut":
        return np.array([found.split.threshold] if found.split else [])
    values, weights = training.weighted_values(found.feature)
    if numeric != "equal_width":
        return quantile_edges(values, weights, n_bins if numeric == "quantile" else len(values))
    finite = values[np.isfinite(values)]
    edges = np.linspace(finite.min(), finite.max(), n_bins + 1)[1:-1] if len(finite) else finite
    return np.nextafter(edges, -np.inf)  # a value on an edge belongs to the bin above


def column_working(training: Training, feature: int, edges: Floats, charge: float) -> Working:
    """The figures of one column divided at `edges`. Parts with no rows are left out."""
    values, rows = training.stored(feature)
    y, weights = training.table.y[rows], training.table.weights[rows]
    n_classes = len(training.class_totals)
    parts = np.where(np.isnan(values), len(edges) + 1, edges.searchsorted(values))
    table = tally_by(parts, len(edges) + 2, y, weights, n_classes)
    if len(y) < len(training.table.y):
        table[edges.searchsorted(0.0)] += np.maximum(training.class_totals - table.sum(axis=0), 0)
    branches = table[:-1][table[:-1].any(axis=1)]
    gain, iv = measured(branches[None], training.weight)[0].tolist()
    return Working(branches, table[-1], 0, charge, gain - charge, iv)


def chi_square_strength(working: Working) -> float:
    """Pearson's statistic as a normal deviate (Wilson and Hilferty), to compare across sizes."""
    table = working.branches[:, working.branches.any(axis=0)]
    if min(table.shape) < 2:
        return -np.inf
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    ratio, variance = ((table - expected) ** 2 / expected).sum() / freedom, 2 / (9 * freedom)
    return float((np.cbrt(ratio) - 1 + variance) / np.sqrt(variance))
