"""A tree's arrays as JSON values, and back.

The kernels check no bounds, so `tree_from_json` accepts only what keeps a `Tree`'s invariants.
"""

import math
from itertools import chain, pairwise
from typing import Any

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Classes, Column, Schema
from nbc45.export.saving.checks import invalid, require
from nbc45.kernels.nodes import BLANK_LEAF
from nbc45.tree import Kind, Split, Tree

_KINDS = {kind.name.lower(): kind for kind in Kind if kind != Kind.LEAF}
_COMMON = {"node", "kind", "column", "first_child", "gap_branch", "gain", "iv"}
_OWN = {
    Kind.THRESHOLD: {"threshold"},
    Kind.EQUALS: {"category"},
    Kind.GROUPS: {"groups"},
    Kind.INTERVALS: {"edges"},
}
_FIELDS = ["kind", "feature", "threshold", "gap_branch", "n_children", "first_child", "lookup_at"]
_FIELDS += ["gain", "iv"]
_HEAVIEST = 1e290  # sums of such weights stay finite


def tree_to_json(tree: Tree) -> dict[str, Any]:
    """Nodes keep their ids. Of one that is out of reach, only an empty place is left."""
    counts = tree.counts * (tree.depth >= 0)[:, None]
    relabelled = tree.leaves[tree.nodes["relabel"][tree.leaves] >= 0]
    inner = np.sort(tree.inner)
    extras = tree.nodes[["first_child", "gain", "iv"]][inner].tolist()
    return {
        "tests": [
            _test_to_json(node, tree.split(node), *extra)
            for node, extra in zip(inner.tolist(), extras, strict=True)
        ],
        "relabelled": np.column_stack([relabelled, tree.nodes["relabel"][relabelled]]).tolist(),
        "counts": counts.tolist(),
    }


def tree_from_json(form: dict[str, Any], schema: Schema, classes: Classes) -> Tree:
    """Rebuild a tree, or raise a ValueError that names what is wrong."""
    counts = _counts(form["counts"], len(classes.labels))
    nodes = np.repeat(BLANK_LEAF, len(counts))
    lookup: list[float] = []
    records, reached = {}, bytearray(len(counts))
    reached[0] = True
    require(isinstance(form["tests"], list), "tests", form["tests"])
    for test in form["tests"]:
        split = _split(test, schema)
        node, first, n_children = test["node"], test["first_child"], split.n_branches(schema)
        require(_is_index(node, len(nodes)) and reached[node], "place of a test", node)
        require(node not in records, "second test at node", node)
        fits = _is_index(first, len(nodes) - n_children + 1) and first > node
        require(fits and not any(reached[first : first + n_children]), "first child", first)
        reached[first : first + n_children] = [True] * n_children
        records[node] = (
            *(split.kind, split.feature, split.threshold, split.gap_branch, n_children, first),
            *(len(lookup), _figure(test["gain"]), _figure(test["iv"])),
        )
        lookup += split.groups or split.edges
    for field, values in zip(_FIELDS, zip(*records.values(), strict=True), strict=False):
        nodes[field][list(records)] = values

    require(isinstance(form["relabelled"], list), "relabelled leaves", form["relabelled"])
    for pair in form["relabelled"]:
        leaf, k = pair if isinstance(pair, list) and len(pair) == 2 else (-1, -1)
        is_leaf = _is_index(leaf, len(nodes)) and reached[leaf] and leaf not in records
        require(is_leaf and _is_index(k, len(classes.labels)), "relabelled leaf", pair)
        nodes["relabel"][leaf] = k

    tree = Tree(nodes, counts, np.array(lookup, np.float64), schema, classes)
    _check_weights(tree)
    return tree


def _test_to_json(node: int, split: Split, first: int, gain: float, iv: float) -> dict[str, Any]:
    test: dict[str, Any] = {"node": node, "kind": split.kind.name.lower(), "column": split.feature}
    match split.kind:
        case Kind.THRESHOLD:
            test["threshold"] = _strict(split.threshold)
        case Kind.EQUALS:
            test["category"] = int(split.threshold)
        case Kind.GROUPS:
            test["groups"] = split.groups
        case Kind.INTERVALS:
            test["edges"] = list(map(_strict, split.edges))
    figures = {"gain": _strict(gain), "iv": _strict(iv)}
    return test | {"gap_branch": split.gap_branch, "first_child": first} | figures


def _split(test: Any, schema: Schema) -> Split:
    require(isinstance(test, dict) and str(test.get("kind")) in _KINDS, "test", test)
    kind = _KINDS[test["kind"]]
    require(test.keys() == _COMMON | _OWN.get(kind, set()), "fields of a test", list(test))
    require(_is_index(test["column"], len(schema.columns)), "column of a test", test["column"])
    require(isinstance(test["gap_branch"], bool), "gap_branch", test["gap_branch"])
    column = schema.columns[test["column"]]
    n_categories = len(column.categories)
    by_order = kind in (Kind.THRESHOLD, Kind.INTERVALS)
    if column.kind in ("nominal", "ordinal"):
        suits = n_categories and (column.kind == "ordinal" or not by_order)
    else:
        suits = by_order or kind == Kind.KNOWN
    require(suits and not column.ignored, f"test of column {column.name!r}", test["kind"])

    threshold, groups, edges = 0.0, test.get("groups", []), test.get("edges", [])
    if kind == Kind.THRESHOLD:
        threshold = _bound(test["threshold"], column)
    elif kind == Kind.EQUALS:
        require(_is_index(test["category"], n_categories), "category", test["category"])
        threshold = float(test["category"])
    elif kind == Kind.GROUPS:
        is_whole = isinstance(groups, list) and len(groups) == n_categories
        require(is_whole and all(_is_index(g, n_categories) for g in groups), "groups", groups)
    elif kind == Kind.INTERVALS:
        require(isinstance(edges, list) and edges, "edges", edges)
        edges = [_bound(edge, column) for edge in edges]
        require(all(low <= high for low, high in pairwise(edges)), "order of edges", edges)
    return Split(kind, test["column"], threshold, tuple(groups), tuple(edges), test["gap_branch"])


def _bound(value: Any, column: Column) -> float:
    """A threshold that the column can print."""
    bound = _figure(value)
    part = f"threshold of column {column.name!r}"
    require(not math.isnan(bound) and (bound >= 0 or not column.categories), part, value)
    if column.kind != "numeric":
        try:
            column.text(bound)
        except (IndexError, OverflowError, ValueError, NotImplementedError):
            raise invalid(part, value) from None
        require(math.isfinite(bound), part, value)
    return bound


def _counts(rows: Any, n_classes: int) -> Floats:
    is_table = isinstance(rows, list) and set(map(type, rows)) == {list}
    require(is_table and set(map(len, rows)) == {n_classes}, "shape of the counts", rows)
    require(set(map(type, chain.from_iterable(rows))) <= {int, float}, "counts", rows)
    counts = np.array(rows, np.float64)
    wrong = counts[(counts < 0) | (counts > _HEAVIEST)]
    require(not len(wrong), "counts", wrong[:3].tolist())
    return counts


def _check_weights(tree: Tree) -> None:
    """A row with a gap is shared out by weight, so the children must add up to their parent."""
    require(not tree.is_empty[0], "counts at the root", tree.counts[0].tolist())
    inner = tree.inner
    below = tree.sum_children(tree.weight)
    wrong = inner[tree.is_empty[inner] | ~np.isclose(below[inner], tree.weight[inner], rtol=1e-3)]
    require(not len(wrong), "sum of the counts under nodes", wrong[:3].tolist())


def _is_index(value: Any, size: int) -> bool:
    return type(value) is int and 0 <= value < size


def _strict(number: float) -> float | str:
    """JSON has no infinity or NaN, so they are written as text."""
    return number if math.isfinite(number) else str(number)


def _figure(value: Any) -> float:
    require(type(value) in (int, float) or value in ("inf", "-inf", "nan"), "number", value)
    return float(value)
