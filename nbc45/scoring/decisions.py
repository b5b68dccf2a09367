"""The decision rule: which class to predict, given the probabilities."""

from dataclasses import replace

import numpy as np

from nbc45.arrays import Floats
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.metrics import Metric
from nbc45.tree import Tree

_TIE_BREAK = 1e-4


def decided(tree: Tree, metric: Metric) -> Tree:
    """The tree with the labels that serve a metric best on its training rows."""
    return replace(tree, worth=worth_for(tree, metric))


def worth_for(tree: Tree, metric: Metric) -> Floats | None:
    """`Tree.worth` for a metric, from the training rows at the leaves. None is the plain rule.

    Class weights are undone, so that the rule holds for the true rates. Scores of probabilities
    have no use for labels, and keep the plain rule.
    """
    if not isinstance(metric, LabelMetric):
        return None
    worth = worth_of(metric, tree.rows[tree.leaves])
    if tree.class_factors is not None:
        worth = worth / np.where(tree.class_factors > 0, tree.class_factors, 1.0)[:, None]
    worth = worth / (worth.max() or 1.0)
    return None if np.array_equal(worth, np.eye(len(worth))) else np.asarray(worth)


def worth_of(metric: LabelMetric, leaves: Floats) -> Floats:
    """What each prediction adds to the score, over the worst, given class weights by leaf.

    A score is a ratio of sums, and its best labels maximise `top - score * bottom` (Dinkelbach,
    "On nonlinear fractional programming", 1967). Only F-beta takes more than one round.
    """
    top, bottom = metric.terms(leaves.sum(axis=0))
    score, worth = -np.inf, top + 0.0
    while True:
        confusion = leaves.T @ np.eye(len(top))[(leaves @ worth).argmax(axis=1)]
        if (reached := metric.merit(metric.score(confusion))) <= score + 1e-12:
            break
        score, worth = reached, top - reached * (bottom - bottom.min(axis=1, keepdims=True))
    if metric.balanced:
        worth[leaves.sum(axis=0) == 0] = 0.0
    worth = worth - worth.min(axis=1, keepdims=True)
    # Among predictions that the metric does not tell apart, the most probable wins.
    has_twin = np.array([np.equal(worth.T, own).all(axis=1).sum() > 1 for own in worth.T])
    return np.asarray(worth + np.diag(has_twin) * _TIE_BREAK * worth.max())
