"""A tree's tests and decision rule on other rows than those that it was grown on."""

from dataclasses import replace

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import warn
from nbc45.language import trn
from nbc45.learning.reshaping import counted_afresh
from nbc45.learning.training import Training
from nbc45.tree import Tree


def on_other_rows(tree: Tree, training: Training) -> Tree:
    """The tree with these rows' counts. A test that none of them answers has to be a leaf."""
    counted = counted_afresh(tree, training)
    if n_lost := len(tree.inner) - len(counted.inner):
        warn(
            trn(
                "No row has a value at {n} test, so it is left out.",
                "No row has a value at {n} tests, so they are left out.",
                n_lost,
            )
        )
    return counted


def rule_of(tree: Tree) -> Floats | None:
    """`Tree.worth` as it would be without class weights, which differ from one table to another."""
    return None if tree.worth is None else tree.worth * _factors(tree)


def with_rule(tree: Tree, rule: Floats | None) -> Tree:
    worth = None if rule is None else rule / _factors(tree)
    return replace(tree, worth=None if worth is None else worth / (worth.max() or 1.0))


def _factors(tree: Tree) -> Floats:
    factors = np.ones(1) if tree.class_factors is None else tree.class_factors
    return np.where(factors > 0, factors, 1.0)[:, None]
