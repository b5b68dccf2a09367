"""Send encoded rows through a tree. Classes are positions in `tree.classes.labels`."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints, Matrix
from nbc45.kernels.descent import cells_of, descend
from nbc45.kernels.walking import (
    Answers,
    Listing,
    Routes,
    add_reach,
    blend,
    fold_leaves,
    list_visits,
)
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


def stops_of(tree: Tree, X: Matrix) -> Ints:
    """Each row's leaf, or the first test that shares it out."""
    stops = np.zeros(X.shape[0], np.int64)
    descend(tree.nodes, tree.lookup, cells_of(X), stops)
    return stops


def reach(
    tree: Tree,
    X: Matrix,
    weights: Floats | None = None,
    y: Ints | None = None,
    rows: Ints | None = None,
) -> Floats:
    """The weight at each node, or with `y` by node and class, of all rows or some.

    A row with a gap counts by its share.
    """
    rows = np.arange(X.shape[0]) if rows is None else np.array(rows, np.int64)
    found = np.zeros((len(tree.nodes), 1 if y is None else tree.counts.shape[1]))
    labels = np.zeros(len(rows), np.int64) if y is None else np.array(y, np.int64)
    weights = np.ones(len(rows)) if weights is None else np.array(weights, np.float64)
    add_reach(routes_of(tree, X, ~tree.is_leaf), rows, labels, weights, found)
    return found[:, 0] if y is None else found


def visits(tree: Tree, X: Matrix, nodes: Ints | None = None) -> Visits:
    """Every node that each row passes, or those among `nodes`.

    A row with a gap goes down several branches, so all visits can take far more memory than `X`.
    """
    wanted = np.ones(len(tree.nodes), bool) if nodes is None else _marked(tree, nodes)
    found = listed(tree, X, np.arange(X.shape[0]), wanted, by_node=False)
    return Visits(*found[:3])


def listed(
    tree: Tree, X: Matrix, rows: Ints, wanted: Bools, *, by_node: bool, sizes: Ints | None = None
) -> Listing:
    """Some rows' visits to the `wanted` nodes. `sizes` spares counting those of each group."""
    if sizes is None:
        sizes = count_visits(tree, X, rows, wanted, by_node=by_node)
    found = _room_for(sizes)
    routes = routes_of(tree, X, tree.at_or_above(wanted))
    list_visits(routes, rows, by_node, wanted, found.starts.copy(), found)
    return found


def count_visits(tree: Tree, X: Matrix, rows: Ints, wanted: Bools, *, by_node: bool) -> Ints:
    sizes = np.zeros(len(tree.nodes) if by_node else len(rows), np.int64)
    routes = routes_of(tree, X, tree.at_or_above(wanted))
    list_visits(routes, rows, by_node, wanted, sizes, _room_for(sizes[:0]))
    return sizes


def routes_of(tree: Tree, X: Matrix, followed: Bools) -> Routes:
    ids = np.where(np.append(followed, True), np.arange(len(followed) + 1), len(followed))
    onward = np.minimum.accumulate(ids[::-1])[::-1].copy()
    return Routes(tree.nodes, tree.lookup, tree.weight, cells_of(X), onward, tree.is_leaf)


def answers_of(tree: Tree, by_node: Floats) -> Answers:
    answers = Answers(by_node, np.zeros(by_node.shape))
    fold_leaves(tree.nodes, tree.weight, answers)
    return answers


def _marked(tree: Tree, nodes: Ints) -> Bools:
    marks = np.zeros(len(tree.nodes), bool)
    marks[nodes] = True
    return marks


def _room_for(sizes: Ints) -> Listing:
    starts = np.append(0, sizes.cumsum())
    others, taken = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    return Listing(starts, others, np.empty(starts[-1]), taken)


def _route(tree: Tree, X: Matrix, by_leaf: Floats) -> tuple[Ints, Ints, Floats]:
    """Where each row stops, which rows are shared out from there, and their mix of `by_leaf`."""
    stops = stops_of(tree, X)
    shared = np.flatnonzero(~tree.is_leaf.take(stops))
    blended = np.zeros((len(shared), tree.counts.shape[1]))
    if len(shared):
        routes = routes_of(tree, X, ~tree.is_leaf)
        blend(routes, answers_of(tree, by_leaf), shared, stops[shared], blended)
    return stops, shared, blended
