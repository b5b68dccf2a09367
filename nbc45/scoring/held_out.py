"""Rows to score trees on, and how a tree does on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.metrics import Metric
from nbc45.scoring.rates import Forecasts
from nbc45.tree import Tree
from nbc45.tree.routing import predict, predict_proba
from nbc45.tree.rule_list import RuleList


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Encoded rows. Labels that the model never saw follow its classes in `y`."""

    X: Matrix
    y: Ints
    metric: Metric
    weights: Floats | None = None

    @classmethod
    def of(cls, tree: Tree, X: Matrix, y: Ints, metric: Metric, weights: Floats | None) -> Self:
        """Rows in whose `y` a label that the tree never saw may also be -1."""
        return cls(X, np.where(y < 0, len(tree.classes.labels), y), metric, weights)

    @cached_property
    def row_weights(self) -> Floats:
        return np.ones(len(self.y)) if self.weights is None else np.array(self.weights, float)

    def outcome(self, tree: Tree, predicted: Ints | None = None) -> "Outcome":
        """How a tree does. Its predictions are worked out unless they are given."""
        return Outcome(self, tree, predict(tree, self.X) if predicted is None else predicted)

    def score(self, tree: Tree) -> float:
        return self.outcome(tree).score

    def baseline(self, tree: Tree) -> tuple[int, float]:
        """The best class to predict for every row, and its score.

        For a score of probabilities, every row is given those of the tree's root.
        """
        if not isinstance(metric := self.metric, LabelMetric):
            return int(tree.label[0]), self.score(tree.pruned([0]))
        support = np.bincount(self.y, self.row_weights).astype(float)
        scores = metric.ratio(np.stack([support @ term for term in metric.terms(support)], axis=-1))
        best = int(np.argmax(metric.merit(scores)))
        return best, float(scores[best])


@dataclass(frozen=True, eq=False)
class Outcome:
    """A tree or its rules on one set of rows, with the same figures for every kind of metric."""

    rows: HeldOut
    tree: Tree | RuleList
    predicted: Ints

    @cached_property
    def confusion(self) -> Floats:
        n_classes = len(self.tree.classes.labels)
        return confusion_of(self.rows.y, self.predicted, n_classes, self.rows.weights)

    @cached_property
    def forecasts(self) -> Forecasts:
        tree, X = self.tree, self.rows.X
        proba = predict_proba(tree, X) if isinstance(tree, Tree) else tree.proba[tree.deciding(X)]
        return Forecasts(self.rows.y, proba, self.rows.row_weights)

    @cached_property
    def score(self) -> float:
        if isinstance(metric := self.rows.metric, LabelMetric):
            return metric.score(self.confusion)
        return metric.score(self.forecasts)

    @property
    def standard_error(self) -> float:
        if isinstance(metric := self.rows.metric, LabelMetric):
            return metric.standard_error(self.confusion)
        return metric.standard_error(self.forecasts)

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval."""
        if isinstance(metric := self.rows.metric, LabelMetric):
            return metric.interval(self.confusion)
        return metric.interval(self.forecasts)

    def p_value(self, before: "Outcome") -> float:
        """Of the paired test of the change from another tree's outcome on the same rows."""
        if isinstance(metric := self.rows.metric, LabelMetric):
            return metric.p_value(self.rows.y, before.predicted, self.predicted)
        return metric.p_value(before.forecasts, self.forecasts)
