"""Add rows to a tree whose own training rows are not at hand."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from nbc45.arrays import Floats, Matrix
from nbc45.data import Classes, Schema, Table
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.learning.growing import grow_tree
from nbc45.learning.pruning import error_based
from nbc45.learning.training import Sample, Training
from nbc45.tree import Tree, routing


def widened(tree: Tree, schema: Schema, classes: Classes) -> Tree:
    """The same tree for more categories and classes, which come after the old ones.

    New categories get empty leaves: one each at a multiway test, and one for all at other tests.
    """
    nodes, lookup = [tree.nodes.copy()], [tree.lookup]
    counts = np.pad(tree.counts, [(0, 1), (0, len(classes.labels) - tree.counts.shape[1])])
    sources, blank = list(range(len(tree.nodes))), len(tree.nodes)
    for at in tree.inner.tolist():
        node, split, children = nodes[0][at], tree.split(at), list(tree.children(at))
        n_old = len(tree.schema.columns[split.feature].categories)
        n_new = len(schema.columns[split.feature].categories) - n_old
        if not n_new or split.kind not in (Kind.MULTIWAY, Kind.EQUALS, Kind.GROUPS):
            continue
        n_kept, n_added = len(children) - split.gap_branch, n_new
        if split.kind != Kind.MULTIWAY:
            groups = split.groups or np.arange(n_old) != split.threshold
            node["kind"], node["lookup_at"], n_added = Kind.GROUPS, sum(map(len, lookup)), 1
            lookup.append(np.array([*groups, *[n_kept] * n_new], np.float64))
        node["first_child"], node["n_children"] = len(sources), len(children) + n_added
        sources += [*children[:n_kept], *[blank] * n_added, *children[n_kept:]]
    records = np.concatenate([nodes[0], BLANK_LEAF[None]], dtype=BLANK_LEAF.dtype).take(sources)
    wide = tree.renumbered(np.array(sources), records, counts[sources], np.concatenate(lookup))
    wide = replace(wide, schema=schema, classes=classes)
    if counts.shape[1] > tree.counts.shape[1]:  # these say nothing of a new class
        wide = replace(wide, worth=None, class_factors=None)
    return wide if len(sources) == blank else wide.compact()


def with_rows(tree: Tree, table: Table) -> Tree:
    """The tree with the rows added to the counts of every node that they reach."""
    return replace(tree, counts=tree.counts + routing.reach(tree, table.X, table.weights, table.y))


def grown_on(tree: Tree, training: Training, confidence: float | None) -> Tree:
    """The tree with new rows counted in, and grown on at the leaves that get them wrong.

    A leaf's old rows take part as rows with a gap in every column: they weigh on each new leaf's
    class, but favour no split. New subtrees are pruned at `confidence`, if there is one.
    """
    table, padded = training.table, _with_a_blank_row_by_class(training)
    grown = with_rows(tree, table)
    gains_errors = grown.errors - tree.errors >= training.rules.min_cases
    leaves = tree.leaves[(gains_errors & ~tree.is_relabelled)[tree.leaves]]
    starts, nodes, shares = routing.visits(tree, table.X, leaves)
    by_node = sparse.csr_array((shares, nodes, starts), (len(table.y), len(tree.nodes))).tocsc()
    for leaf in leaves:
        own, old = slice(*by_node.indptr[leaf : leaf + 2]), np.flatnonzero(tree.counts[leaf])
        rows = np.concatenate([by_node.indices[own], len(table.y) + old]).astype(np.int32)
        new_weights = by_node.data[own] * table.weights[by_node.indices[own]]
        sample = Sample(rows, np.concatenate([new_weights, tree.counts[leaf, old]]))
        depth = training.rules.max_depth - int(tree.depth[leaf])
        rules = training.rules._replace(max_depth=depth, informative_gaps=False)
        subtree = grow_tree(padded, sample, rules)
        if confidence is not None:
            subtree = error_based.prune(subtree, confidence)
        grown = grown.grafted(leaf, subtree)
    return grown.compact()


def _with_a_blank_row_by_class(training: Training) -> Training:
    table, n_classes = training.table, len(training.table.classes.labels)
    blanks: Floats = np.full((n_classes, table.X.shape[1]), np.nan)
    stack = sparse.vstack if training.is_sparse else np.vstack
    X: Matrix = stack([table.X, sparse.csr_array(blanks) if training.is_sparse else blanks])
    y = np.concatenate([table.y, np.arange(n_classes, dtype=np.int32)])
    weights = np.concatenate([table.weights, np.zeros(n_classes)])
    X = sparse.csr_array(X) if training.is_sparse else X
    return replace(training, table=replace(table, X=X, y=y, weights=weights))
