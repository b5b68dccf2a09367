"""Write a tree as a Python module."""

import inspect
import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nbc45.data import Column
from nbc45.data.cells import Gaps
from nbc45.export.outline import branches, gap_shares, leaf_probabilities, outline
from nbc45.export.python import runtime
from nbc45.export.standalone import plain_labels, seconds_text, standalone_tree, utc_text
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition

_HEAD = '''\
"""A decision tree, exported by nbc45. It needs only Python 3.9 or later."""

import re
from datetime import {times}
from decimal import Decimal
from numbers import Integral, Number
from typing import Any


def predict(row: dict[str, Any]) -> Any:
    """Return the class of a row, which is a dict from column names to values."""
    x = read(row)'''

_READERS: dict[str, Any] = {
    "numeric": runtime.as_number,
    "nominal": runtime.as_category,
    "ordinal": runtime.as_category,
    "datetime": runtime.as_date,
    "timedelta": runtime.as_seconds,
}


def export_python(model: Any) -> str:
    """Return the source of a module whose ``predict(row)`` gives the model's class for a dict.

    The module needs only the standard library. It cleans values as the model does, and shares
    out a row with a gap or an unseen category as the model does.

    Parameters
    ----------
    model : fitted tree
        A Pipeline is refused if it transforms the columns.

    Returns
    -------
    str
        ``row`` must have a key for each column that the tree tests: ``"x0"``, ``"x1"``... if the
        model was fitted on an array.
    """
    tree = standalone_tree(model, "export_python")
    leading_to = branches(tree)
    columns = [tree.schema.columns[j] for j in tree.used_features]
    readers = list(dict.fromkeys(_READERS[column.kind] for column in columns))
    helpers: list[Any] = [runtime.shared_out, runtime.read, runtime.parse_number, *readers]
    times = "date, datetime, timedelta" if runtime.as_date in readers else "date"
    sections = [
        "\n".join([_HEAD.format(times=times), *_conditionals(tree, leading_to), ""]),
        *map(inspect.getsource, [*helpers, runtime.Gap]),
        "\n".join(["GAP = Gap()", *_inputs(tree, columns), *_tables(tree, leading_to), ""]),
    ]
    return "\n\n".join(sections)


def _conditionals(tree: Tree, leading_to: dict[int, Condition]) -> Iterator[str]:
    """A gap fails every comparison, so a row that needs sharing out drops through to the end."""
    labels = list(map(_literal, plain_labels(tree)))
    if tree.is_leaf[0]:
        yield f"    return {labels[tree.label[0]]}"
        return
    for level, condition, node, runs_on in outline(tree, leading_to):
        indent = "    " * (level + 1)
        test = _test(condition, f"x[{condition.column.name!r}]")
        if runs_on:
            yield f"{indent}if not ({test}):\n{indent}    return shared_out(x)"
        elif tree.is_leaf[node]:
            yield f"{indent}if {test}:\n{indent}    return {labels[tree.label[node]]}"
        else:
            yield f"{indent}if {test}:"
    yield "    return shared_out(x)  # a tested value is missing"


def _inputs(tree: Tree, columns: list[Column]) -> Iterator[str]:
    gaps = Gaps(tree.schema.na_values)
    yield f"NA_VALUES = {_tuple([*sorted(gaps.texts), *gaps.numbers])}"
    yield "COLUMNS = {"
    for column in columns:
        details = {"datetime": str(bool(column.zone))}.get(column.kind, "")
        details = _tuple(column.categories) if column.categories else details
        reader = f"{_READERS[column.kind].__name__}, {details}".rstrip()
        yield f"    {column.name!r}: ({reader}),"
    yield "}"


def _tables(tree: Tree, leading_to: dict[int, Condition]) -> Iterator[str]:
    yield "\n# The same tree as tables, for shared_out."
    yield f"CLASSES = {_tuple(plain_labels(tree))}"
    yield "# node: (column, [(child, its share of a gap, the values it takes), ...])"
    yield "TESTS = {"
    shares = gap_shares(tree)
    for node in tree.inner.tolist():
        children = tree.children(node)
        yield f"    {node}: ({leading_to[children[0]].column.name!r}, ["
        for child in children:
            yield f"        ({child}, {shares[child]}, lambda v: {_test(leading_to[child], 'v')}),"
        yield "    ]),"
    yield "}"
    yield "# leaf: {position in CLASSES: probability}"
    yield "LEAVES = {"
    for leaf, entries in groupby(leaf_probabilities(tree), lambda entry: entry[0]):
        yield f"    {leaf}: { {k: probability for _, k, probability in entries} },"
    yield "}"


def _test(condition: Condition, x: str) -> str:
    column = condition.column
    if condition.missing:
        return f"{x} is GAP"
    if condition.apart_from:
        return f"{x} != {_literal(column.value(condition.apart_from[0]))}"
    if condition.among is not None:
        values = [column.categories[code] for code in condition.among]
        return f"{x} == {_literal(values[0])}" if len(values) == 1 else f"{x} in {_tuple(values)}"
    if condition.at_most is not None:
        above = "" if condition.above is None else f"{_bound(column, condition.above)} < "
        return f"{above}{x} <= {_bound(column, condition.at_most)}"
    if condition.above is not None:
        return f"{x} > {_bound(column, condition.above)}"
    return f"{x} is not GAP"


def _bound(column: Column, threshold: float) -> str:
    value = column.value(threshold)
    if column.kind == "datetime":
        return repr(utc_text(value))
    if column.kind == "timedelta":
        seconds = seconds_text(value)
        return f"Decimal({seconds!r})" if "." in seconds else seconds
    return _literal(value)


def _literal(value: Any) -> str:
    if isinstance(value, float) and math.isinf(value):
        return f"float('{value}')"
    return str.__repr__(value) if isinstance(value, str) else repr(value)


def _tuple(values: Any) -> str:
    return f"({', '.join(map(_literal, values))}{',' * (len(values) == 1)})"
