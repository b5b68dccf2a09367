"""Send encoded rows through a tree. Classes are positions in `tree.classes.labels`."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.kernels.descent import blend, cells_of, descend, list_visits
from nbc45.tree.outcomes import majority_of
from nbc45.tree.tree import Tree


class Visits(NamedTuple):
    """Row `i` visits `nodes[starts[i]:starts[i + 1]]`, parents first, with these shares of it."""

    starts: Ints
    nodes: Ints
    shares: Floats


def predict(tree: Tree, X: Matrix) -> Ints:
    stops, shared, blended = _route(tree, X, tree.votes)
    labels = tree.label.take(stops)
    labels[shared] = majority_of(blended)
    return labels


def predict_proba(tree: Tree, X: Matrix) -> Floats:
    stops, shared, blended = _route(tree, X, tree.proba)
    proba = tree.proba.take(stops, axis=0)
    proba[shared] = blended
    return proba


def leaf_of(tree: Tree, X: Matrix) -> Ints:
    """One leaf for each row: where a row would be shared out, it follows the heaviest branch."""
    cells, stops = cells_of(X), np.zeros(X.shape[0], np.int64)
    onward = heaviest_children(tree)
    while True:
        descend(tree.nodes, tree.lookup, cells, stops)
        if tree.is_leaf[stops].all():
            return stops
        stops = onward[stops]


def heaviest_children(tree: Tree) -> Ints:
    """Each test's heaviest child, and each leaf itself."""
    by_weight = tree.preorder[1:][np.argsort(tree.weight[tree.preorder[1:]], kind="stable")]
    onward = np.arange(len(tree.nodes))
    onward[tree.parent[by_weight]] = by_weight  # the last assignment, the heaviest, stays
    return onward


def visits(tree: Tree, X: Matrix) -> Visits:
    """Every node that each row passes. A row with a gap goes down several branches."""
    cells, starts = cells_of(X), np.zeros(X.shape[0] + 1, np.int64)
    for _ in ("count", "write"):
        nodes, shares = np.empty(starts[-1], np.int32), np.empty(starts[-1])
        list_visits(tree.nodes, tree.lookup, tree.weight, cells, starts, nodes, shares)
    return Visits(starts, nodes, shares)


def _route(tree: Tree, X: Matrix, by_leaf: Floats) -> tuple[Ints, Ints, Floats]:
    """Where each row stops, which rows are shared out from there, and their mix of `by_leaf`."""
    cells, stops = cells_of(X), np.zeros(X.shape[0], np.int64)
    descend(tree.nodes, tree.lookup, cells, stops)
    shared = np.flatnonzero(~tree.is_leaf.take(stops))
    blended = np.zeros((len(shared), tree.counts.shape[1]))
    if len(shared):
        starts = stops[shared]
        blend(tree.nodes, tree.lookup, tree.weight, by_leaf, cells, shared, starts, blended)
    return stops, shared, blended
