"""Choose how to grow and how hard to prune, by cross-validation on the training rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Floats, Ints
from nbc45.data import Table
from nbc45.learning.folds import folds
from nbc45.learning.growing import grow_tree
from nbc45.learning.jobs import run_jobs
from nbc45.learning.metrics import confusion_of, metric_for
from nbc45.learning.pruning import error_based
from nbc45.learning.settings import Settings
from nbc45.learning.training import rows_of
from nbc45.tree import routing

TUNED = ("nominal_splits", "missing", "confidence")


def tune(
    table: Table, settings: Settings, grid: dict[str, Sequence[Any]], cv: Any, scoring: Any
) -> tuple[Settings, pd.DataFrame]:
    """The best settings, and a row of results for each combination in the grid."""
    for name, values in grid.items():
        for value in values:
            replace(settings, **{name: value})  # checks it
    metric, confidences = metric_for(scoring, table.classes), grid["confidence"]
    ways = [
        replace(settings, nominal_splits=splits, missing=missing, n_jobs=None)
        for splits, missing in _ways_that_differ(table, grid)
    ]
    parts = folds(cv, table.X, table.y, settings.random_state)
    parts = parts or [(np.arange(1), np.arange(1))]  # a single row
    jobs = [(table, way, confidences, *part) for way, part in product(ways, parts)]
    trials = run_jobs("Tuning", _try_fold, jobs, settings.n_jobs)
    confusions, leaves = (
        np.reshape(figures, (len(ways), len(parts), *figures[0].shape)).sum(axis=1)
        for figures in zip(*trials, strict=True)
    )
    results = pd.DataFrame(
        [(way.nominal_splits, way.missing, c) for way, c in product(ways, confidences)],
        columns=list(TUNED),
    )
    confusions = np.concatenate(confusions)
    results["score"] = [metric.score(confusion) for confusion in confusions]
    results["standard_error"] = [metric.standard_error(confusion) for confusion in confusions]
    results["leaves"] = leaves.ravel() / len(parts)
    best = int(np.argmax(metric.merit(results["score"].to_numpy())))
    results["chosen"] = results.index == best
    way, confidence = ways[best // len(confidences)], confidences[best % len(confidences)]
    return replace(way, confidence=confidence, n_jobs=settings.n_jobs), results


def _ways_that_differ(table: Table, grid: dict[str, Sequence[Any]]) -> list[tuple[str, str]]:
    """Without gaps, or without a column of three categories, those choices change nothing."""
    has_gaps = np.isnan(table.X.data if sparse.issparse(table.X) else table.X).any()
    can_group = any(c.kind == "nominal" and len(c.categories) > 2 for c in table.schema.columns)
    splits, missing = grid["nominal_splits"], grid["missing"]
    return list(product(splits if can_group else splits[:1], missing if has_gaps else missing[:1]))


def _try_fold(
    table: Table, settings: Settings, confidences: Sequence[float], train: Ints, test: Ints
) -> tuple[Floats, Floats]:
    """Grow once. For each confidence, the test rows' confusion matrix and the leaves in use."""
    training, held = settings.training(rows_of(table, train)), rows_of(table, test)
    grown, n_classes = grow_tree(training, None, training.rules), len(table.classes.labels)
    weights = held.weights * settings.class_weights(table)[held.y]
    rows, confusions, leaves = training if settings.subtree_raising else None, [], []
    for confidence in confidences:
        tree = error_based.prune(grown, confidence, rows, measure=False)
        confusions.append(confusion_of(held.y, routing.predict(tree, held.X), n_classes, weights))
        leaves.append(np.count_nonzero(~tree.is_empty[tree.leaves]))
    return np.array(confusions), np.array(leaves, np.float64)
