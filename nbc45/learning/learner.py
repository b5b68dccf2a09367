"""From encoded rows to a finished tree: grow, then prune as the settings say."""

from typing import Any, NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table
from nbc45.learning.folds import seed_of, shuffled_by_class
from nbc45.learning.growing import grow_tree
from nbc45.learning.pruning import cost_complexity, error_based, pessimistic, reduced_error
from nbc45.learning.settings import Settings
from nbc45.learning.training import rows_of
from nbc45.scoring.metrics import metric_for
from nbc45.tree import Tree

HOLD_OUT_ONE_IN = 3  # for reduced-error pruning without validation rows


class HeldOut(NamedTuple):
    X: Matrix
    y: Ints
    weights: Floats


def learn(table: Table, settings: Settings, held_out: HeldOut | None = None) -> Tree:
    if settings.pruning == "reduced_error" and held_out is None:
        table, held_out = hold_out(table, settings.random_state)
    training = settings.training(table)
    tree = grow_tree(training, None, training.rules, compact=settings.pruning != "error_based")
    if settings.pruning == "error_based":
        rows = training if settings.subtree_raising else None
        tree = error_based.prune(tree, settings.confidence, rows)
    elif settings.pruning == "pessimistic":
        tree = pessimistic.prune(tree)
    elif settings.pruning == "reduced_error" and held_out is not None and len(held_out.y):
        metric = metric_for(settings.pruning_scoring, table.classes)
        weights = held_out.weights * settings.class_weights(table)[held_out.y]
        tree = reduced_error.prune(tree, held_out.X, held_out.y, metric, weights)
    if settings.ccp_alpha:
        tree = cost_complexity.prune(tree, settings.ccp_alpha, settings.criterion)
    return tree.compact()


def hold_out(table: Table, random_state: Any) -> tuple[Table, HeldOut]:
    """Set a third of each class aside."""
    by_class = shuffled_by_class(table.y, seed_of(random_state))
    sizes = np.bincount(table.y)
    place_in_class = np.arange(len(by_class)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    aside = place_in_class % HOLD_OUT_ONE_IN == HOLD_OUT_ONE_IN - 1
    held = rows_of(table, np.sort(by_class[aside]))
    return rows_of(table, np.sort(by_class[~aside])), HeldOut(held.X, held.y, held.weights)
