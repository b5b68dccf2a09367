"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

import numpy as np

from nbc45.arrays import Floats
from nbc45.scoring.links import critical_alphas
from nbc45.tree import Tree
from nbc45.tree.tree import gini_of

_ROUNDING = 1e-12


def prune(tree: Tree, alpha: float, criterion: str) -> Tree:
    """The smallest subtree that minimises cost + `alpha` * leaves, as scikit-learn's `ccp_alpha`.

    As there, an `alpha` of 0 prunes nothing.
    """
    if alpha <= 0:
        return tree
    inner, alphas = tree.inner, critical_alphas(tree, costs(tree, criterion))
    return tree.pruned(inner[alphas[inner] <= alpha + _ROUNDING])


def costs(tree: Tree, criterion: str) -> Floats:
    """Each node's impurity as a leaf, times its share of the training weight.

    The impurity is the error rate for "errors", Gini's for "gini", and otherwise entropy in bits.
    """
    if criterion == "errors":
        mass = tree.errors
    elif criterion == "gini":
        mass = tree.weight * gini_of(tree.counts)
    else:
        mass = tree.weight * tree.entropy
    return np.asarray(mass / tree.weight[0])
