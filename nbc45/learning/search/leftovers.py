"""Whether the columns still tell anything about the class, once a tree's leaves are known."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from nbc45.data.tallies import tally_by
from nbc45.kernels.nodes import EPSILON
from nbc45.learning.search.refitting import Sketch

_LEAST_LEVEL = 0.01


def has_signal_left(sketch: Sketch) -> bool:
    """One chi-square test of all columns, which sees many effects that are each too weak to prove.

    An ordered column is tested for a trend within the leaves, and a nominal one by category.
    The more of its leaves the tree has spent, the likelier is a further effect, and the higher the
    test's level.
    """
    bins, y, weights = sketch.planner.binned.bins, sketch.planner.y, sketch.planner.weights
    leaf_of, n_classes = sketch.kept_leaf_of, sketch.counts.shape[1]
    sizes = np.maximum(sketch.counts.sum(axis=1), EPSILON)
    expected = (sketch.counts / sizes[:, None])[leaf_of] * weights[:, None]
    statistic, freedom = 0.0, 0
    for codes, size, is_nominal in zip(bins.codes, bins.sizes, bins.nominal, strict=True):
        if is_nominal:
            seen = tally_by(codes, size, y, weights, n_classes)
            due = np.column_stack([np.bincount(codes, own, size) for own in expected.T])
            found = _chi_square(seen - due, due, n_fitted=1)
        else:
            places = codes - (np.bincount(leaf_of, codes * weights, len(sizes)) / sizes)[leaf_of]
            trends = np.bincount(y, places * weights, n_classes)
            found = _chi_square(trends[None], (places**2 @ expected)[None], n_fitted=0)
        statistic, freedom = statistic + found[0], freedom + found[1]
    spent = np.count_nonzero(np.bincount(leaf_of)) / sketch.root.leaves
    return bool(freedom and chdtrc(freedom, statistic) <= max(spent**4, _LEAST_LEVEL))


def _chi_square(excess: NDArray[Any], variance: NDArray[Any], n_fitted: int) -> tuple[float, int]:
    """Pearson's statistic and its degrees of freedom, for figures by group and class."""
    held = variance > EPSILON
    n_groups, n_classes = (int(np.count_nonzero(held.any(axis=axis))) for axis in (1, 0))
    freedom = max(n_groups - n_fitted, 0) * max(n_classes - 1, 0)
    return float((excess[held] ** 2 / variance[held]).sum()), freedom
