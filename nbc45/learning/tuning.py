"""Choose how to grow and how hard to prune, by cross-validation on the training rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Floats
from nbc45.data import Table
from nbc45.learning.growing import grow_tree
from nbc45.learning.jobs import run_jobs
from nbc45.learning.pruning import error_based
from nbc45.learning.settings import Settings
from nbc45.learning.training import as_counts, rows_of
from nbc45.scoring.held_out import Outcome
from nbc45.scoring.labels import LabelMetric

TUNED = ("nominal_splits", "missing", "confidence")
FEW_ROWS = 50  # on fewer, a row or two would decide, so C4.5's own settings stay

Grid = dict[str, list[Any]]


def tune(
    table: Table, settings: Settings, grid: Grid, parts: list[tuple[Floats, Floats]], scoring: Any
) -> tuple[Settings, pd.DataFrame]:
    """The chosen settings, and a row of results for each combination in the grid.

    `parts` weigh the rows of each fold, for training and for testing.
    """
    for name, values in grid.items():
        for value in values:
            replace(settings, **{name: value})  # checks it
    is_small = as_counts(table.weights).sum() < FEW_ROWS
    grid = _fitted_to(table, grid, is_small)
    metric, confidences = settings.metric(scoring, table.classes), grid["confidence"]
    ways = [
        replace(settings, nominal_splits=splits, missing=missing, n_jobs=None)
        for splits, missing in product(grid["nominal_splits"], grid["missing"])
    ]
    parts = [part for part in parts if all(map(np.any, part))]
    parts = parts or [(table.weights, table.weights)]  # a single row
    jobs = [(table, way, confidences, scoring, *part) for way, part in product(ways, parts)]
    trials = run_jobs("Tuning", _try_fold, jobs, settings.n_jobs)
    tallies, leaves = (
        np.reshape(figures, (len(ways), len(parts), *figures[0].shape)).sum(axis=1)
        for figures in zip(*trials, strict=True)
    )
    results = pd.DataFrame(
        [(way.nominal_splits, way.missing, c) for way, c in product(ways, confidences)],
        columns=list(TUNED),
    )
    tallies = np.concatenate(tallies)
    if isinstance(metric, LabelMetric):
        results["score"] = [metric.score(confusion) for confusion in tallies]
        results["standard_error"] = [metric.standard_error(confusion) for confusion in tallies]
    else:
        weights, scores, variances = tallies.T
        results["score"], results["standard_error"] = scores / weights, variances**0.5 / weights
    results["leaves"] = leaves.ravel() / len(parts)
    best = 0 if is_small else _choose(results, metric.merit(results["score"].to_numpy()))
    results["chosen"] = results.index == best
    way, confidence = ways[best // len(confidences)], confidences[best % len(confidences)]
    in_order = np.lexsort((results["confidence"], results.index // len(confidences)))
    return replace(way, confidence=confidence, n_jobs=settings.n_jobs), results.iloc[in_order]


def _choose(results: pd.DataFrame, merits: Floats) -> int:
    """The first row is the favourite, and gives way only to a lead of over a standard error.

    Taking the top score would follow the noise of the folds, and does worse on new rows. The
    winner is then pruned as hard as it can be without scoring less.
    """
    merits = merits.round(12)
    best = int(np.lexsort((results["leaves"], -merits))[0])
    if merits[best] - merits[0] <= results["standard_error"][0]:
        best = 0
    ways = results[["nominal_splits", "missing"]].to_numpy()
    as_good = (ways == ways[best]).all(axis=1) & (merits >= merits[best])
    return int(np.where(as_good, results["confidence"], np.inf).argmin())


def _fitted_to(table: Table, grid: Grid, is_small: bool) -> Grid:
    """The grid with its favourites first, and without choices that change nothing in this table."""
    columns = table.schema.columns
    matters = {
        "nominal_splits": any(c.kind == "nominal" and len(c.categories) > 2 for c in columns),
        "missing": np.isnan(table.X.data if sparse.issparse(table.X) else table.X).any(),
        "confidence": True,
    }
    fitted = {}
    for name, values in grid.items():
        plain_first = sorted(values, key=lambda value: value != getattr(Settings, name))
        fitted[name] = (plain_first if is_small else values) if matters[name] else plain_first[:1]
    return fitted


def _try_fold(
    table: Table,
    settings: Settings,
    confidences: Sequence[float],
    scoring: Any,
    train: Floats,
    test: Floats,
) -> tuple[Floats, Floats]:
    """Grow once. For each confidence, the test rows' `_tally` and the leaves in use."""
    own, others = (rows_of(replace(table, weights=w), np.flatnonzero(w)) for w in (train, test))
    training, held = settings.training(own), settings.to_score(others, table, scoring)
    grown, factors = grow_tree(training, None, training.rules), settings.class_factors(own)
    rows, tallies, leaves = training if settings.subtree_raising else None, [], []
    for confidence in confidences:
        tree = error_based.prune(grown, confidence, rows, measure=False)
        tallies.append(_tally(held.outcome(settings.decided(replace(tree, class_factors=factors)))))
        leaves.append(np.count_nonzero(~tree.is_empty[tree.leaves]))
    return np.array(tallies), np.array(leaves, np.float64)


def _tally(outcome: Outcome) -> Floats:
    """Figures that add up over folds: a confusion matrix, or the terms of a weighted mean.

    Probabilities are scored fold by fold, since those of different trees do not rank together.
    """
    if isinstance(outcome.rows.metric, LabelMetric):
        return outcome.confusion
    weight = outcome.rows.row_weights.sum()
    return np.array([weight, weight * outcome.score, (weight * outcome.standard_error) ** 2])
