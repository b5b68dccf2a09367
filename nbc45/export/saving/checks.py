"""What a file's parts must keep to, beyond their shapes. The kernels check no bounds."""

import math
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from nbc45.data import Column, Schema
from nbc45.data.limits import MAX_CATEGORIES, MAX_COLUMNS
from nbc45.data.messages import listing
from nbc45.tree import Tree
from nbc45.tree.stored import StoredOutcomes, StoredRules, StoredTest, StoredTree

_HEAVIEST = 1e290  # sums of such weights stay finite
_OWN_FIELD = {"threshold": "threshold", "equals": "category", "groups": "groups"}
_OWN_FIELD |= {"intervals": "edges"}


def invalid(part: str, value: Any) -> ValueError:
    return ValueError(f"invalid {part}: {listing([value])}")


def require(holds: object, part: str, value: Any) -> None:
    """Refuse a `part` of a saved model unless a condition `holds`."""
    if not holds:
        raise invalid(part, value)


def check_schema(schema: Schema) -> None:
    names = schema.names
    require(0 < len(names) <= MAX_COLUMNS, "number of columns", len(names))
    require(not schema.named or len(set(names)) == len(names), "names", names)
    require(all(map(_is_scalar, schema.na_values)), "na_values", schema.na_values)
    for column in schema.columns:
        by_name, categories = column.kind in ("nominal", "ordinal"), column.categories
        are_distinct = all(map(_is_scalar, categories)) and len(set(categories)) == len(categories)
        checks = {
            "categories": are_distinct and len(categories) <= MAX_CATEGORIES * by_name,
            "origin": column.origin is None or (abs(column.origin) < 1e301 and not by_name),
            "zone": column.zone is None or (column.kind == "datetime" and _is_zone(column.zone)),
        }
        for key, holds in checks.items():
            require(holds, f"{key} of column {column.name!r}", getattr(column, key))


def check_structure(stored: StoredTree, schema: Schema, n_classes: int) -> None:
    """Every node has one parent, which comes before it, and every position exists."""
    n_nodes = len(stored.counts)
    _check_outcomes(stored, n_classes)
    leaves, reached = {0}, {0}
    for test in stored.tests:
        require(test.column < len(schema.columns), "column of a test", test.column)
        _check_test(test, schema.columns[test.column])
        require(test.node in leaves, "place of a test", test.node)
        children = range(test.first_child, test.first_child + test.split.n_branches(schema))
        fits = test.node < children.start and children.stop <= n_nodes
        require(fits and reached.isdisjoint(children), "first child", test.first_child)
        if test.gap_side is not None:
            require(test.gap_side < len(children) and not test.gap_branch, "gap side", test.node)
        leaves.remove(test.node)
        leaves.update(children)
        reached.update(children)
    for leaf, label in stored.relabelled:
        require(leaf in leaves and label < n_classes, "relabelled leaf", [leaf, label])
    for node, *_ in stored.captions:
        require(node in reached, "place of a caption", node)


def check_rules(stored: StoredRules, schema: Schema, n_classes: int) -> None:
    """Only the last rule has no condition, and each condition suits its column."""
    _check_outcomes(stored, n_classes)
    rules, sizes = stored.rules, list(map(len, stored.rules))
    require(len(stored.counts) == len(rules) + 1, "number of rules", len(rules))
    require(sizes[-1:] == [0] and all(sizes[:-1]), "place of the default rule", sizes)
    require(sum(stored.counts[0]) > 0, "counts of all rows", stored.counts[0])
    for number, label in stored.relabelled:
        require(0 < number <= len(rules) and label < n_classes, "relabelled rule", [number, label])
    for each in chain.from_iterable(rules):
        require(each.column < len(schema.columns), "column of a condition", each.column)
        column, codes = schema.columns[each.column], (*(each.among or ()), *each.apart_from)
        require(all(code < len(column.categories) for code in codes), "categories", codes)
        for bound in {each.above, each.at_most}:
            if bound is not None:
                check_bound(float(bound), column)


def _check_outcomes(stored: StoredOutcomes, n_classes: int) -> None:
    check_table(stored.counts, n_classes, "counts")
    if stored.worth is not None:
        check_table(stored.worth, n_classes, "worth", n_rows=n_classes, most=1)
    if stored.class_factors is not None:
        check_table([stored.class_factors], n_classes, "class factors")
    require((stored.event or 0) < n_classes, "event", stored.event)


def check_weights(tree: Tree) -> None:
    """A row with a gap is shared out by weight, so the children must add up to their parent."""
    require(not tree.is_empty[0], "counts at the root", tree.counts[0].tolist())
    inner, below = tree.inner, tree.sum_children(tree.weight)
    wrong = inner[tree.is_empty[inner] | ~np.isclose(below[inner], tree.weight[inner], rtol=1e-3)]
    require(not len(wrong), "sum of the counts under nodes", wrong[:3].tolist())


def check_table(
    rows: list[list[float]], width: int, part: str, n_rows: int = 0, most: float = _HEAVIEST
) -> None:
    is_whole = set(map(len, rows)) == {width} and n_rows in (0, len(rows))
    require(is_whole, f"shape of the {part}", rows)
    table = np.array(rows)
    require(((table >= 0) & (table <= most)).all(), part, [table.min(), table.max()])


def check_bound(bound: float, column: Column) -> None:
    """A threshold must be one that the column can print."""
    part = f"threshold of column {column.name!r}"
    require(not math.isnan(bound) and (bound >= 0 or not column.categories), part, bound)
    if column.kind != "numeric":
        require(math.isfinite(bound) and column.kind != "nominal", part, bound)
        try:
            column.text(bound)
        except (IndexError, OverflowError, ValueError, NotImplementedError):
            raise invalid(part, bound) from None


def _check_test(test: StoredTest, column: Column) -> None:
    given = [name for name in _OWN_FIELD.values() if getattr(test, name) not in (None, ())]
    require(given == ([own] if (own := _OWN_FIELD.get(test.kind)) else []), "fields", given)
    n_categories, split = len(column.categories), test.split
    by_name = column.kind in ("nominal", "ordinal") or test.kind in ("multiway", "equals", "groups")
    suits = not column.ignored and (n_categories or not by_name)
    require(suits, f"test of column {column.name!r}", test.kind)
    for bound in [split.threshold] if test.kind == "threshold" else split.edges:
        check_bound(bound, column)
    require(all(low <= high for low, high in pairwise(split.edges)), "order of edges", test.edges)
    codes = test.groups if test.category is None else (test.category,)
    require(all(code < n_categories for code in codes), "categories of a test", codes)
    require(len(test.groups) in (0, n_categories), "groups", test.groups)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))


def _is_zone(name: str) -> bool:
    if name.startswith("dateutil/"):  # that prefix opens any file
        return False
    try:
        pd.Timestamp(0, tz=name)
    except (KeyError, ValueError, OSError):
        return False
    return True
