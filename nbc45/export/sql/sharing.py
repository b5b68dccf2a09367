"""The subquery for a row that lacks a tested value, and so goes down several branches.

The tree is a table that a recursive query walks, so no engine's limit on nesting applies. Each
column's value is first given a bin, which lets one table of integers hold every kind of test.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from nbc45.export.outline import gap_shares
from nbc45.export.outputs import Output
from nbc45.export.sql.dialects import Portable
from nbc45.export.sql.inputs import Input
from nbc45.export.standalone import plain_labels
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition

_GAP = -1  # the bin of a missing value

_QUERY = """\
SELECT (WITH RECURSIVE
  -- A child takes this share of a row whose bin in the tested column is from low to high.
  branches(parent, child, tested, low, high, part) AS MATERIALIZED (VALUES
    {branches}),
  leaves(node, class, score) AS MATERIALIZED (VALUES
    {leaves}),
  walk(node, part) AS (
    SELECT 0, CAST(1 AS FLOAT8){only_gaps}
    UNION ALL
    SELECT child, walk.part * branches.part
    FROM walk JOIN branches ON parent = node
    -- With 0 * node, PostgreSQL tests only the branches that the join keeps.
    WHERE CASE tested {pick} END + 0 * node BETWEEN low AND high){mix})
-- Each tested value's category, or its place among the thresholds; -1 if it is missing.
FROM (SELECT
    {bins}
  LIMIT 1) AS bins"""
_PROBABILITY = "\nSELECT SUM(part * score) FROM walk JOIN leaves ON leaves.node = walk.node"
_PREDICTION = """,
  scores AS (
    SELECT ROW_NUMBER() OVER (ORDER BY class) AS turn, class, SUM(part * score) AS score
    FROM walk JOIN leaves ON leaves.node = walk.node GROUP BY class),
  -- In the order of the classes, one takes over only if it leads by more than 1e-6.
  best(turn, class, score) AS (
    SELECT turn, class, score FROM scores WHERE turn = 1
    UNION ALL
    SELECT scores.turn,
      CASE WHEN scores.score - best.score > 1e-6 THEN scores.class ELSE best.class END,
      CASE WHEN scores.score - best.score > 1e-6 THEN scores.score ELSE best.score END
    FROM best JOIN scores ON scores.turn = best.turn + 1)
SELECT CASE MAX(class) {labels} END FROM best"""


def walked(
    tree: Tree,
    output: Output,
    leading_to: dict[int, Condition],
    inputs: dict[str, Input],
    engine: Portable,
    only_gaps: bool,
) -> str:
    """The output for the row in `x`. With `only_gaps`, NULL at little cost for a complete row."""
    cuts: dict[str, set[float]] = {name: set() for name in inputs}
    for condition in leading_to.values():
        if condition.at_most is not None:
            cuts[condition.column.name].add(condition.at_most)
    ranks = [{cut: rank for rank, cut in enumerate(sorted(each))} for each in cuts.values()]
    places = {name: j for j, name in enumerate(inputs)}

    rows: list[tuple[float, ...]] = []
    shares = gap_shares(tree)
    for child, condition in leading_to.items():
        j, parent = places[condition.column.name], int(tree.parent[child])
        rows += [(parent, child, j, *span, 1) for span in _spans(condition, ranks[j])]
        if shares[child]:
            rows.append((parent, child, j, _GAP, _GAP, shares[child]))

    names = ", ".join(f"c{j}" for j in places.values())
    labels = (f"WHEN {k} THEN {engine.literal(c)}" for k, c in enumerate(plain_labels(tree)))
    is_class = output.kind == "prediction"
    return _QUERY.format(
        bins=",\n    ".join(
            f"{_bin(inputs[name], ranks[j])} AS c{j}" for name, j in places.items()
        ),
        branches=_values(rows),
        leaves=_values((at, *pair) for at, each in output.scores.items() for pair in each.items()),
        only_gaps=f" WHERE {_GAP} IN ({names})" if only_gaps else "",
        pick=" ".join(f"WHEN {j} THEN c{j}" for j in places.values()),
        mix=_PREDICTION.format(labels=" ".join(labels)) if is_class else _PROBABILITY,
    )


def _bin(tested: Input, cuts: Iterable[float]) -> str:
    column = tested.column
    tests = [Condition(column, among=(code,)) for code in range(len(column.categories))]
    tests = tests or [*(Condition(column, at_most=cut) for cut in cuts), Condition(column)]
    arms = (f"WHEN {tested.test(test)} THEN {rank}" for rank, test in enumerate(tests))
    return f"CASE {' '.join(arms)} ELSE {_GAP} END"


def _spans(condition: Condition, ranks: dict[float, int]) -> Iterator[tuple[int, int]]:
    """The runs of bins that meet a condition."""
    last = len(condition.column.categories) or len(ranks)
    if condition.among is not None:
        yield from ((code, code) for code in condition.among)
    elif condition.apart_from:
        yield from ((0, condition.apart_from[0] - 1), (condition.apart_from[0] + 1, last))
    elif not condition.missing:
        low = 0 if condition.above is None else ranks[condition.above] + 1
        yield low, last if condition.at_most is None else ranks[condition.at_most]


def _values(rows: Iterable[tuple[Any, ...]]) -> str:
    """Rows that end in a share, three to a line. The exponent makes it a float in DuckDB."""
    texts = [f"{row}"[:-1] + ("e0)" if 1e-4 <= row[-1] != 1 else ")") for row in rows]
    return ",\n    ".join(", ".join(texts[at : at + 3]) for at in range(0, len(texts), 3))
