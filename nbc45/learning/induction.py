"""From encoded rows to a finished tree: grow, then prune as the settings say."""

from dataclasses import replace

from nbc45.data import Table
from nbc45.learning.folds import hold_out
from nbc45.learning.growing import grow_tree
from nbc45.learning.pruning import (
    cost_complexity,
    error_based,
    pessimistic,
    pre_pruning,
    reduced_error,
)
from nbc45.learning.settings import Settings
from nbc45.tree import Tree


def learn(table: Table, settings: Settings, held_out: Table | None = None) -> Tree:
    """`held_out` is for the pruners that need rows of their own; without it they take a third."""
    if settings.holds_out and held_out is None:
        table, held_out = hold_out(table, settings.random_state)
    training = settings.training(table)
    if settings.pruning == "error_based":
        raising = settings.subtree_raising
        tree = error_based.grow_and_prune(training, settings.confidence, raising=raising)
    else:
        tree = grow_tree(training, None, training.rules)
    if settings.pruning == "pessimistic":
        tree = pessimistic.prune(tree)
    tree = settings.decided(replace(tree, class_factors=settings.class_factors(table)))
    if settings.holds_out and held_out is not None and len(held_out.y):
        held = settings.to_score(held_out, table, settings.pruning_scoring)
        prune = pre_pruning.prune if settings.pruning == "pre_pruning" else reduced_error.prune
        tree = prune(tree, held.X, held.y, held.metric, held.weights)
    if settings.ccp_alpha:
        tree = cost_complexity.prune(tree, settings.ccp_alpha, settings.criterion)
    return tree.compact()
