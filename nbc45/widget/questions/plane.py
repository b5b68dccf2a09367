"""The rows and the tree's regions over two columns. Places run from 0 to 1 along an axis."""

import numpy as np
from msgspec import Struct

from nbc45.arrays import Floats
from nbc45.data import Column
from nbc45.editing import Editor
from nbc45.explaining import tables
from nbc45.explaining.regions import column_of, largest_test, tiling, typical_at
from nbc45.language import tr
from nbc45.tree import Tree
from nbc45.tree.routing import leaf_of, predict
from nbc45.widget.questions.row_lists import Source

_MOST_DOTS = 1500
_MOST_CHOICES = 300
_MARGIN = 0.04
_DIGITS = 5


class Axis(Struct):
    feature: int
    ticks: list[tuple[float, str]]


class Region(Struct):
    node: int
    label: int
    edges: list[float]  # left, right, bottom, top


class Dot(Struct):
    position: int
    x: float
    y: float
    label: int  # -1 for a class that the tree never saw
    wrong: bool
    elsewhere: bool  # its own values in the other columns lead it to another leaf


class Plane(Struct):
    choices: list[int]  # the columns that can be an axis, the most important first
    x: Axis
    y: Axis
    regions: list[Region]
    dots: list[Dot]
    n_rows: int
    n_unplaced: int  # rows with no finite value on an axis
    held: list[tuple[int, str]]  # the other columns that the tree tests, and their values
    held_node: int  # the values are typical of the rows here
    held_row: str | None  # the index of the row that they are from, if they are not typical


def regions(editor: Editor, x: int | None, y: int | None, of: Source, like: int | None) -> Plane:
    """By default, over the two most important columns. `like` is the position of a row to hold."""
    tree, rows = editor.tree, tables.rows_of(editor, of)
    columns, X = tree.schema.columns, rows.held.X
    choices = _choices(editor.history.start.unpruned, tree)
    if len(choices) < 2:
        raise ValueError(tr("Regions need two columns of numbers, dates or ordered levels."))
    x = next(j for j in choices if j != y) if x is None else x
    y = next(j for j in choices if j != x) if y is None or y == x else y

    others = [j for j in tree.used_features if j not in (x, y)]
    anchor = largest_test(tree, (x, y))
    if like is None:
        held = typical_at(tree, anchor, (editor.evidence.train or rows).held.X, others)
    else:
        held = {j: float(column_of(X[[like]], j)[0]) for j in others}
    values = np.column_stack([column_of(X, x), column_of(X, y)])
    plane = np.array([_span(columns[j], values[:, axis]) for axis, j in enumerate((x, y))])
    tiles = tiling(tree, (x, y), plane, held)

    placed = np.flatnonzero(np.isfinite(values).all(axis=1))
    shown = np.sort(np.random.default_rng(0).permutation(placed)[:_MOST_DOTS])
    actual, leaves = rows.held.y[shown], leaf_of(tree, X[shown])
    points = values[shown, None]
    is_inside = ((tiles.boxes[:, :, 0] < points) & (points <= tiles.boxes[:, :, 1])).all(axis=2)
    low, size = plane[:, 0], plane[:, 1] - plane[:, 0]
    # A level is drawn in the middle of the stretch that ends at its code.
    shift = np.array([0.5 * (columns[j].kind == "ordinal") for j in (x, y)])
    dots = (
        shown,
        *((values[shown] - shift - low) / size).round(_DIGITS).T,
        np.where(actual < len(tree.classes.labels), actual, -1),
        predict(tree, X[shown]) != actual,
        tiles.leaves[is_inside.argmax(axis=1)] != leaves,
    )
    edges = ((tiles.boxes - low[:, None]) / size[:, None]).round(_DIGITS).reshape(-1, 4)
    return Plane(
        choices=list(dict.fromkeys([*choices[:_MOST_CHOICES], x, y])),
        x=Axis(x, _ticks(columns[x], plane[0], values[:, 0])),
        y=Axis(y, _ticks(columns[y], plane[1], values[:, 1])),
        regions=list(map(Region, tiles.leaves.tolist(), tiles.labels.tolist(), edges.tolist())),
        dots=list(map(Dot, *(field.tolist() for field in dots))),
        n_rows=len(rows),
        n_unplaced=len(rows) - len(placed),
        held=[(j, columns[j].text(value)) for j, value in held.items()],
        held_node=anchor,
        held_row=None if like is None else str(rows.index[like]),
    )


def _choices(start: Tree, tree: Tree) -> list[int]:
    """Ranked by the fitted tree first, so that a prune does not change the axes."""
    columns, ranked = tree.schema.columns, np.lexsort((-tree.importances, -start.importances))
    return [j for j in ranked.tolist() if columns[j].kind != "nominal" and not columns[j].ignored]


def _span(column: Column, values: Floats) -> tuple[float, float]:
    if column.kind == "ordinal":
        return -1.0, len(column.categories) - 1.0
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 0.0)
    margin = _MARGIN * (high - low or abs(low) or 1.0)
    return float(low - margin), float(high + margin)


def _ticks(column: Column, span: Floats, values: Floats) -> list[tuple[float, str]]:
    """The least and the greatest value."""
    is_ordinal = column.kind == "ordinal"
    finite = values[np.isfinite(values)]
    ends = sorted({finite.min(), finite.max()}) if len(finite) else []
    return [
        (float((end - 0.5 * is_ordinal - span[0]) / (span[1] - span[0])), column.text(end))
        for end in ends
    ]
