"""From a user's `scoring` to a metric, of labels or of probabilities."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from nbc45.arrays import Floats
from nbc45.data import Classes
from nbc45.data.messages import refusal, suggestion
from nbc45.language import Phrase
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.rates import Auc, LogLoss, RateMetric

#: Each has a `name`, `is_cost` if less is better, `merit`, and the `event` that it names, if any.
Metric: TypeAlias = LabelMetric | RateMetric

_COST_TYPES = (pd.DataFrame, Mapping, list, tuple, np.ndarray)
_NAMES = ("accuracy", "balanced_accuracy", "roc_auc", "log_loss")
_CHOICES = f"Pass {', '.join(map(repr, _NAMES))}, F-beta as 'f2:CLASS', or a cost matrix."
_FORMS_OF_COSTS = "Pass a dict by (actual, predicted) class, a DataFrame or a square array."


def is_accuracy(scoring: Any) -> bool:
    return isinstance(scoring, str) and scoring == "accuracy"


def metric_for(scoring: Any, classes: Classes) -> Metric:
    """The metric that a user's `scoring` stands for."""
    if not isinstance(scoring, str):
        if not isinstance(scoring, _COST_TYPES):
            raise refusal("scoring", f"cannot be {scoring!r}. {_CHOICES}")
        return cost_metric(scoring, classes)
    n_classes = len(classes.labels)
    hits = np.eye(n_classes + 1, n_classes)
    if scoring in ("accuracy", "balanced_accuracy"):
        name = Phrase("accuracy") if scoring == "accuracy" else Phrase("balanced accuracy")
        return LabelMetric(name, hits, np.ones(hits.shape), balanced=scoring != "accuracy")
    if scoring == "log_loss":
        return LogLoss()
    if not (match := re.fullmatch(r"(roc_auc|[fF](\d*\.?\d+))(?:[:：](.+))?", scoring, re.DOTALL)):
        raise ValueError(f"Unknown scoring {scoring!r}{suggestion(scoring, _NAMES)} {_CHOICES}")
    kind, beta, label = match.groups()
    if kind == "roc_auc":
        event = None if label is None else classes.find(label)
        return Auc(
            "AUC" if event is None else Phrase("AUC of {label}", label=classes.labels[event]), event
        )
    if label is None and not set(classes.labels.tolist()) <= {-1, 0, 1}:
        example = f"{scoring}:{classes.labels[-1]}"
        raise ValueError(f"Say which class {scoring!r} is for, as in {example!r}.")
    event, square = classes.find(1 if label is None else label), float(beta) ** 2
    actual, predicted = np.indices(hits.shape) == event
    top, bottom = (1 + square) * (actual & predicted), square * actual + predicted
    name = Phrase("F{beta:g} of {label}", beta=float(beta), label=classes.labels[event])
    return LabelMetric(name, top, bottom, event=event)


def cost_metric(costs: Any, classes: Classes) -> LabelMetric:
    """The mean cost of a row."""
    if not isinstance(costs, _COST_TYPES):
        raise refusal("costs", f"cannot be {costs!r}. {_FORMS_OF_COSTS}")
    matrix = _cost_matrix(costs, classes)
    top = -np.vstack([matrix, matrix.max(axis=0)])
    return LabelMetric(Phrase("cost per row"), top, np.ones(top.shape), is_cost=True)


def _cost_matrix(scoring: Any, classes: Classes) -> Floats:
    """Costs by actual and predicted class, in the order of `classes.labels`."""
    n_classes = len(classes.labels)
    if isinstance(scoring, pd.DataFrame):
        axes = [classes.positions(axis) for axis in scoring.axes]
        for k, label in enumerate(map(str, classes.labels)):
            if any(k not in axis for axis in axes):
                raise ValueError(f"The cost matrix needs a row and a column for class {label!r}.")
        given = scoring.to_numpy()[np.ix_(*([a.index(k) for k in range(n_classes)] for a in axes))]
    elif isinstance(scoring, Mapping):
        given = (1 - np.eye(n_classes)).astype(object)
        for pair, cost in scoring.items():
            if not isinstance(pair, tuple) or len(pair) != 2:
                raise ValueError(f"The keys of costs are (actual, predicted) pairs, not {pair!r}.")
            given[classes.find(pair[0]), classes.find(pair[1])] = cost
    else:
        given = np.array(scoring, dtype=object)
        if given.shape != (n_classes, n_classes):
            raise ValueError(
                f"The cost matrix must be {n_classes} by {n_classes}, actual by predicted class in "
                f"the order of classes_, but its shape is {given.shape}."
            )
        ranks = np.argsort(np.argsort(classes.labels))
        given = given[np.ix_(ranks, ranks)]
    costs = np.asarray(pd.to_numeric(given.ravel(), errors="coerce"), float).reshape(given.shape)
    if not np.isfinite(costs).all() or costs.min() == costs.max():
        raise ValueError("The cost matrix must hold finite numbers that are not all the same.")
    return costs
