"""Write a model as a Python module."""

import inspect
import math
from collections.abc import Iterator
from typing import Any, cast

from nbc45.data import Column, spellings
from nbc45.data.cells import Gaps
from nbc45.export.outline import branches, gap_shares, outline
from nbc45.export.outputs import Output, Outputs, outputs_of
from nbc45.export.python import runtime
from nbc45.export.standalone import plain_labels, seconds_text, standalone, utc_text
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition
from nbc45.tree.outcomes import Outcomes

_HEAD = '''\
"""A model exported by nbc45. It needs only Python 3.9 or later."""

import re
{unicodedata}from datetime import {times}
from decimal import Decimal
from numbers import Integral, Number
from typing import Any


def predict(row: dict[Any, Any]) -> Any:
    """Return {what} a row, which is a dict from column names to values."""
    x = read(row)
    return {result}
'''
#: What a row that is shared out gets.
_MIXED = {"prediction": "CLASSES[winner(mixed(x, VOTES))]", "probability": "mixed(x, RATES)[0]"}
_READERS: dict[str, Any] = {
    "numeric": runtime.as_number,
    "nominal": runtime.as_category,
    "ordinal": runtime.as_category,
    "datetime": runtime.as_date,
    "timedelta": runtime.as_seconds,
}


def export_python(model: Any, *, outputs: Outputs | None = None, event: Any = None) -> str:
    """Return the source of a module whose ``predict(row)`` gives the model's class for a dict.

    The module needs only the standard library. It cleans values as the model does, and shares
    out a row with a gap or an unseen category as the model does.

    Parameters
    ----------
    model : fitted classifier
        A Pipeline is refused if it transforms the columns.
    outputs, event : optional
        As for `export_sql`. With `outputs`, ``predict`` returns a dict of them.

    Returns
    -------
    str
        ``row`` must have a key for each column that the model tests. If it was fitted without
        column names, these are ``0``, ``1``... or ``"x0"``, ``"x1"``...
    """
    fitted = standalone(model, "export_python")
    wanted = outputs_of(fitted, ["prediction"] if outputs is None else outputs, event)
    shared = [output for output in wanted if output.cases is None]
    columns = [fitted.schema.columns[j] for j in fitted.used_features]
    helpers: list[Any] = [runtime.mixed, runtime.winner] * bool(shared)
    helpers += [runtime.read, runtime.parse_number, *(_READERS[c.kind] for c in columns)]
    helpers += [spellings.likeness] * (runtime.as_category in helpers)
    respellers = [function for column in columns for function in _respelling(column)[1]]
    results = ", ".join(f"{output.name!r}: {output.kind}(x)" for output in wanted)
    head = _HEAD.format(
        unicodedata="import unicodedata\n" * bool(respellers),
        times="date, datetime, timedelta" if runtime.as_date in helpers else "date",
        what="the class of" if outputs is None else "the outputs for",
        result="prediction(x)" if outputs is None else f"{{{results}}}",
    )
    tables = _tables(cast(Tree, fitted), shared) if shared else ()
    sections = [
        head,
        *("\n".join([*_function(fitted, output), ""]) for output in wanted),
        *map(inspect.getsource, dict.fromkeys([*helpers, *respellers, runtime.Gap])),
        "\n".join(["GAP = Gap()", *_inputs(fitted), *tables, ""]),
    ]
    return "\n\n".join(sections)


def _function(fitted: Outcomes, output: Output) -> Iterator[str]:
    yield f"def {output.kind}(x: dict[str, Any]) -> Any:"
    if output.cases is None:
        yield from _conditionals(cast(Tree, fitted), output)
    for rule, answer, remark in output.cases or ():
        if rule:
            yield f"    if {' and '.join(_test(c, f'x[{c.column.name!r}]') for c in rule)}:"
        yield f"{'    ' * (1 + bool(rule))}return {_literal(answer)}  # {remark}"


def _conditionals(tree: Tree, output: Output) -> Iterator[str]:
    """A gap fails every comparison, so a row that needs sharing out drops through to the end."""
    for level, condition, node, runs_on in outline(tree, branches(tree), output.answers):
        indent = "    " * (level + 1)
        test = _test(condition, f"x[{condition.column.name!r}]")
        if runs_on:
            yield f"{indent}if not ({test}):\n{indent}    return {_MIXED[output.kind]}"
        elif tree.is_leaf[node]:
            yield f"{indent}if {test}:\n{indent}    return {_literal(output.answers[node])}"
        else:
            yield f"{indent}if {test}:"
    yield f"    return {_MIXED[output.kind]}  # a tested value is missing"


def _inputs(fitted: Outcomes) -> Iterator[str]:
    gaps = Gaps(fitted.schema.na_values)
    yield f"NA_VALUES = {_tuple([*sorted(gaps.texts), *gaps.numbers])}"
    yield "# column: (its keys in a row, how its text is respelled, its reader, what that needs)"
    yield "COLUMNS = {"
    for j in fitted.used_features:
        column = fitted.schema.columns[j]
        keys = [column.name] if fitted.schema.named else [column.name, j, str(j)]
        parts = [_tuple(keys), _respelling(column)[0], _READERS[column.kind].__name__]
        parts += [str(bool(column.zone))] * (column.kind == "datetime")
        parts += [_tuple(column.categories)] * bool(column.categories)
        yield f"    {column.name!r}: ({', '.join(parts)}),"
    yield "}"


def _respelling(column: Column) -> tuple[str, list[Any]]:
    """A function that respells the column's text in the plain way, and those that it calls."""
    if not (notation := column.notation):
        return "str", []
    if notation.decimal:
        call = f"plain_number(text, {notation.decimal!r}, {notation.sign!r})"
        return f"lambda text: {call}", [spellings.plain_number]
    if notation.order:
        call = f"plain_date(text, {notation.order!r})"
        return f"lambda text: {call}", [spellings.plain_date, spellings.plain_clock]
    return "plain_clock", [spellings.plain_clock]


def _tables(tree: Tree, outputs: list[Output]) -> Iterator[str]:
    yield "\n# The same tree as tables, for a row that is shared out."
    yield f"CLASSES = {_tuple(plain_labels(tree))}"
    yield "# node: (column, [(child, its share of a gap, the values it takes), ...])"
    yield "TESTS = {"
    leading_to, shares = branches(tree), gap_shares(tree)
    for node in tree.inner.tolist():
        children = tree.children(node)
        yield f"    {node}: ({leading_to[children[0]].column.name!r}, ["
        for child in children:
            yield f"        ({child}, {shares[child]}, lambda v: {_test(leading_to[child], 'v')}),"
        yield "    ]),"
    yield "}"
    for output in outputs:
        is_class = output.kind == "prediction"
        yield "# leaf: {position in CLASSES: vote}" if is_class else "# leaf: {0: probability}"
        yield "VOTES = {" if is_class else "RATES = {"
        yield from (f"    {leaf}: {scores}," for leaf, scores in output.scores.items())
        yield "}"


def _test(condition: Condition, x: str) -> str:
    if condition.missing:
        return f"{x} is GAP"
    test = _test_of_value(condition, x)
    return f"({test} or {x} is GAP)" if condition.or_missing else test


def _test_of_value(condition: Condition, x: str) -> str:
    column = condition.column
    if condition.apart_from:
        return " and ".join(f"{x} != {_literal(column.value(c))}" for c in condition.apart_from)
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
