"""Write a model as a SELECT."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, cast

from nbc45.data import nearest
from nbc45.data.cells import Gaps
from nbc45.export.outline import MAX_NESTING, Arm, branches, outline
from nbc45.export.outputs import Case, Output, Outputs, outputs_of
from nbc45.export.sql.dialects import ENGINES, Layer, Portable
from nbc45.export.sql.inputs import Input, reader_of
from nbc45.export.sql.products import MAX_DEPTH, summed
from nbc45.export.sql.sharing import walked
from nbc45.export.standalone import can_export, standalone
from nbc45.tree import Tree
from nbc45.tree.outcomes import Outcomes

#: The title of each value of `dialect`.
DIALECTS = {name: engine.title for name, engine in ENGINES.items()}

_SHARED = """\
COALESCE(
    CASE
{conditionals}
    END,

-- A row that lacks a tested value goes down every branch, in its share of the training rows.
({mixed})

  )"""
_KEEP_ORDER = """\
-- Without this, DuckDB returns the rows in another order than the table's.
ORDER BY ROW_NUMBER() OVER ()
"""


def export_sql(
    model: Any,
    table: str | tuple[str, ...] = "data",
    *,
    column: str = "prediction",
    dialect: str | None = None,
    outputs: Outputs = ("prediction",),
    event: Any = None,
) -> str:
    """Return a SELECT that gives every column of a table, and the model's class for each row.

    It cleans values as the model does, and shares out a row with a gap or an unseen category as
    the model does. A row with a cell that it cannot read, such as a word among numbers, gets NULL.

    Parameters
    ----------
    model : fitted classifier
        A Pipeline is refused if it transforms the columns.
    table : str or tuple of str, default="data"
        The table or view, with its name exactly as stored; ``("schema", "table")`` in a schema.
    column : str, default="prediction"
        The name of the added column of classes.
    dialect : {"sqlite", "duckdb", "postgresql", "mysql", "spark"}, optional
        Without it, the same text runs in the first three. Naming one of them gives a shorter
        query, and is needed if the model tests durations, or dates with a time zone.
    outputs : list or dict, default=("prediction",)
        The columns to add, of "prediction", "segment" (the id that `apply` gives) and
        "probability" (of the event). A dict gives each another name.
    event : label, optional
        The class whose probability is given. By default it is the model's event, or else the
        rarer of two classes.

    Returns
    -------
    str
        One statement with no semicolon, ready for ``CREATE VIEW ... AS``. In PostgreSQL,
        ``SET jit = off`` saves seconds of compiling on a large tree.
    """
    if dialect not in ENGINES:
        raise ValueError(f"There is no dialect {dialect!r}{nearest(dialect, list(ENGINES)[1:])}")
    fitted, engine = standalone(model, "export_sql"), ENGINES[dialect]
    if not isinstance(outputs, Mapping):
        listed = [outputs] if isinstance(outputs, str) else outputs
        outputs = {kind: column if kind == "prediction" else kind for kind in listed}
    wanted, taken = outputs_of(fitted, outputs, event), set(map(str.lower, fitted.schema.names))
    for output in wanted:
        if output.name.lower() in taken:
            raise ValueError(
                f"The table already has a column {output.name!r}. Give the new one another name, "
                f"as in outputs={dict(outputs) | {output.kind: f'tree_{output.kind}'}}."
            )
    row = "given"
    while any(name.startswith(row) for name in taken):  # DuckDB would take an alias for a column
        row += "_"
    source = ".".join(map(engine.identifier, [table] if isinstance(table, str) else table))
    inputs = _inputs(fitted, engine, row)
    needs = [
        _comment(f"Column {name!r} must hold {need}. A row with anything else gets NULL.") + "\n"
        for name, each in inputs.items()
        if (need := each.needs())
    ]
    return "".join(needs) + _select(fitted, wanted, inputs, engine, f"{source} AS {row}", row)


def sql_dialects(model: Any) -> list[str | None]:
    """Return the values of `dialect` for which `export_sql` can write this model."""
    return [name for name in ENGINES if can_export(model, partial(export_sql, dialect=name))]


def _inputs(fitted: Outcomes, engine: Portable, row: str) -> dict[str, Input]:
    inputs, gaps = {}, Gaps(fitted.schema.na_values)
    for j in fitted.used_features:
        column = fitted.schema.columns[j]
        if (reader := reader_of(column, engine)) is None:
            holds = "dates with a time zone" if column.zone else "durations"
            able = (f"{name!r}" for name, other in ENGINES.items() if reader_of(column, other))
            raise ValueError(
                f"Column {column.name!r} holds {holds}, which each engine reads its own way. "
                f"Pass dialect={' or '.join(able)}."
            )
        name = engine.identifier(column.name)
        stored = f"{row}.{engine.identifier(str(j)) if fitted.schema.numbered else name}"
        inputs[column.name] = reader(column, name, stored, f"{row}_{j}", gaps, engine)
    return inputs


def _select(
    fitted: Outcomes,
    outputs: list[Output],
    inputs: dict[str, Input],
    engine: Portable,
    source: str,
    row: str,
) -> str:
    typed = [value for each in inputs.values() for value in each.typed()]
    cleaned = [value for each in inputs.values() for value in each.cleaned()]
    layers = [
        Layer("typed", "The tested columns as text, whatever their types.", typed),
        Layer(
            "x", "The columns as the model reads them. A gap or a new category is NULL.", cleaned
        ),
    ] * bool(inputs)
    are_read = " AND ".join(filter(None, (each.is_read() for each in inputs.values())))
    added = [f"{row}.*"]
    for output in outputs:
        sql, more = _expression(fitted, output, inputs, engine)
        if output.kind == "probability":
            sql = f"CAST({sql} AS {engine.float_type})"
        if layers and engine.recurses:
            where = f"\n  -- A cell that cannot be read gives NULL.\n  WHERE {are_read}"
            sql = f"(\n  SELECT {sql}\n  FROM {engine.nested(layers)}{where * bool(are_read)}\n)"
        elif are_read:
            sql = f"IF({are_read},\n  {sql}, NULL)"
        layers += more
        added.append(f"{sql} AS {engine.identifier(output.name)}")
    query = f"SELECT {', '.join(added)}\nFROM {source}\n"
    if not engine.recurses:
        query += "".join(f"-- {layer.remark}\n{engine.joined(layer)}\n" for layer in layers)
    return query + _KEEP_ORDER * bool(engine.shuffles_rows and layers)


def _expression(
    fitted: Outcomes, output: Output, inputs: dict[str, Input], engine: Portable
) -> tuple[str, list[Layer]]:
    """An output for the row in `x`, and any more layers that it needs."""
    if output.cases is not None and not output.cases[0].rule:
        return engine.literal(output.cases[0].answer), []
    if output.cases is not None:
        arms = (_when(case, inputs, engine) for case in output.cases)
        return "\n    ".join(["CASE", *arms]) + "\n  END", []
    tree = cast(Tree, fitted)
    leading_to, layers = branches(tree), list[Layer]()
    every_arm = list(outline(tree, leading_to, output.answers))
    shallow = [arm for arm in every_arm if arm.level < MAX_NESTING]  # the rest is left to `mixed`
    if engine.recurses:
        mixed = walked(tree, output, leading_to, inputs, engine, shallow == every_arm)
    elif tree.depth.max() <= MAX_DEPTH:
        mixed, layers = summed(tree, output, leading_to, inputs, engine)
    else:
        raise ValueError(
            f"In {engine.title}, a tree that shares out rows with gaps can be {MAX_DEPTH} tests "
            f"deep, and this one is {tree.depth.max()}. Prune it, or set max_depth."
        )
    conditionals = "\n".join(_conditionals(tree, output, shallow, inputs, engine))
    return _SHARED.format(conditionals=conditionals, mixed=mixed), layers


def _when(case: Case, inputs: dict[str, Input], engine: Portable) -> str:
    tests = " AND ".join(inputs[each.column.name].test(each) for each in case.rule)
    start = f"WHEN {tests} THEN" if tests else "ELSE"
    return f"{start} {engine.literal(case.answer)}  {_comment(case.remark)}"


def _conditionals(
    tree: Tree, output: Output, arms: list[Arm], inputs: dict[str, Input], engine: Portable
) -> Iterator[str]:
    """A CASE with no ELSE is NULL for a gap, and that passes the row on to be shared out."""
    next_levels = [arm.level for arm in arms[1:]] + [0]
    for (level, condition, node, runs_on), next_level in zip(arms, next_levels, strict=True):
        test, when = inputs[condition.column.name].test(condition), "  " * (level + 3) + "WHEN"
        if runs_on:
            yield f"{when} NOT COALESCE({test}, FALSE) THEN NULL"
        elif tree.is_leaf[node]:
            yield f"{when} {test} THEN {engine.literal(output.answers[node])}"
        else:
            yield f"{when} {test} THEN {'CASE' if next_level > level else 'NULL'}"
        yield from ("  " * (outer + 2) + "END" for outer in range(level, next_level, -1))


def _comment(line: str) -> str:
    return "-- " + line.replace("${", "$ {")  # Spark would fill in a variable
