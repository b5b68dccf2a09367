"""Write a tree as a SELECT."""

from collections.abc import Iterator
from typing import Any, get_args

from nbc45.data import nearest
from nbc45.data.cells import Gaps
from nbc45.export.outline import MAX_NESTING, Arm, branches, outline
from nbc45.export.sql.inputs import Dialect, Input
from nbc45.export.sql.literals import identifier, literal
from nbc45.export.sql.sharing import shared_out
from nbc45.export.standalone import plain_labels, standalone_tree
from nbc45.tree import Tree

# LIMIT 1 keeps the engines from copying a cleaning step into every test of its column.
_QUERY = """\
SELECT {row}.*, (
  SELECT COALESCE(
    CASE
{conditionals}
    END,

-- A row that lacks a tested value goes down every branch, in its share of the training rows.
({shared_out})

  ) FROM (
    -- The columns as the tree reads them. A gap or an unseen category is NULL.
    SELECT
      {cleaned}
    FROM (
      SELECT
        {typed}
      -- A space, a tab, line breaks, a no-break space and a Chinese space.
      FROM (SELECT ' \t\r\n\xa0\u3000' AS spaces) AS blank LIMIT 1
    ) AS typed LIMIT 1
  ) AS x
) AS {column}
FROM {table} AS {row}
"""
_KEEP_ORDER = """\
-- Without this, DuckDB returns the rows in another order than the table's.
ORDER BY ROW_NUMBER() OVER ()
"""


def export_sql(
    model: Any,
    table: str | tuple[str, ...] = "data",
    *,
    column: str = "prediction",
    dialect: Dialect | None = None,
) -> str:
    """Return a SELECT that gives every column of a table, and the model's class for each row.

    The same text runs in SQLite, DuckDB and PostgreSQL. It cleans values as the model does, and
    shares out a row with a gap or an unseen category as the model does.

    Parameters
    ----------
    model : fitted tree
        A Pipeline is refused if it transforms the columns.
    table : str or tuple of str, default="data"
        The table or view, with its name exactly as stored; ``("schema", "table")`` in a schema.
    column : str, default="prediction"
        The name of the added column.
    dialect : {"sqlite", "duckdb", "postgresql"}, optional
        Needed only if the tree tests durations, or dates with a time zone. Naming SQLite or
        PostgreSQL also drops a sort that only DuckDB needs to keep the rows in order.

    Returns
    -------
    str
        One statement with no semicolon, ready for ``CREATE VIEW ... AS``. In PostgreSQL,
        ``SET jit = off`` saves seconds of compiling on a large tree.
    """
    if dialect is not None and dialect not in get_args(Dialect):
        raise ValueError(f"There is no dialect {dialect!r}{nearest(dialect, get_args(Dialect))}")
    tree = standalone_tree(model, "export_sql")
    taken = set(map(str.lower, tree.schema.names))
    if column.lower() in taken:
        raise ValueError(f"The table already has a column {column!r}. Pass another as column=.")
    source = ".".join(map(identifier, [table] if isinstance(table, str) else table))
    if tree.is_leaf[0]:
        label = literal(plain_labels(tree)[tree.label[0]])
        return f"SELECT *, {label} AS {identifier(column)}\nFROM {source}\n"

    gaps, leading_to = Gaps(tree.schema.na_values), branches(tree)
    row = "given"
    while row in taken:  # DuckDB would take the alias for the column
        row += "_"
    inputs = {j: Input(tree.schema.columns[j], row, gaps, dialect) for j in tree.used_features}
    arms = list(outline(tree, leading_to))
    shallow = [arm for arm in arms if arm.level < MAX_NESTING]  # the rest is left to shared_out
    query = _QUERY.format(
        conditionals="\n".join(_conditionals(tree, shallow, inputs)),
        shared_out=shared_out(tree, leading_to, inputs, only_gaps=len(shallow) == len(arms)),
        cleaned=",\n      ".join(f"{each.cleaned()} AS {each.name}" for each in inputs.values()),
        typed=",\n        ".join(f"{each.typed()} AS {each.name}" for each in inputs.values()),
        column=identifier(column),
        table=source,
        row=row,
    )
    return query + _KEEP_ORDER if dialect in (None, "duckdb") else query


def _conditionals(tree: Tree, arms: list[Arm], inputs: dict[int, Input]) -> Iterator[str]:
    """A CASE with no ELSE is NULL for a gap, and that passes the row on to be shared out."""
    labels = list(map(literal, plain_labels(tree)))
    features = tree.nodes["feature"][tree.parent]
    next_levels = [arm.level for arm in arms[1:]] + [0]
    for (level, condition, node, runs_on), next_level in zip(arms, next_levels, strict=True):
        test, when = inputs[features[node]].test(condition), "  " * (level + 3) + "WHEN"
        if runs_on:
            yield f"{when} ({test}) IS NOT TRUE THEN NULL"
        elif tree.is_leaf[node]:
            yield f"{when} {test} THEN {labels[tree.label[node]]}"
        else:
            yield f"{when} {test} THEN {'CASE' if next_level > level else 'NULL'}"
        yield from ("  " * (outer + 2) + "END" for outer in range(level, next_level, -1))
