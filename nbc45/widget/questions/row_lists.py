"""Questions about rows."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from msgspec import Struct

from nbc45.editing import Editor
from nbc45.explaining import tables
from nbc45.explaining import trace as tracing
from nbc45.language import tr

_MOST_ROWS = 50
_PAGE_OF_COLUMNS = 40
_MOST_CHARACTERS = 200
_MOST_INPUTS = 200
#: A column with more categories is typed in, not chosen from a list.
_MOST_CHOICES = 200

Source = Literal["validation", "training"]


class ListedRow(Struct):
    position: int
    index: str
    actual: str
    predicted: str
    wrong: bool
    share: float
    cells: list[str]


class RowList(Struct):
    total: int
    n_wrong: int
    n_columns: int
    columns: list[str]  # those asked for
    rows: list[ListedRow]


class RowAt(Struct):
    of: Source
    position: int


class RowInput(Struct):
    """A column of the user's table that bears on the prediction."""

    name: str
    choices: list[str]  # none if its values are typed


def rows(editor: Editor, node: int, of: Source, n_columns: int = _PAGE_OF_COLUMNS) -> RowList:
    """The first rows at a node. The columns that are tested on the way there come first."""
    source, tree = tables.rows_of(editor, of), editor.tree
    found, labels = source.at(tree, editor.locate(node)), source.labels(tree)
    frame = source.frame(found.positions[:_MOST_ROWS], tree)
    tested = {tree.schema.names[j] for j in tree.feature[tree.lineage(node)].tolist() if j >= 0}
    order = np.argsort([str(name) not in tested for name in frame.columns], kind="stable")
    shown = frame.iloc[:, order[:n_columns]]
    listed = [
        ListedRow(
            at, str(index), str(labels[y]), str(labels[p]), y != p, share, [*map(_cell, cells)]
        )
        for (index, *cells), at, y, p, share in zip(
            shown.itertuples(name=None),
            *(part[:_MOST_ROWS].tolist() for part in found),
            strict=True,
        )
    ]
    n_wrong = int((found.actual != found.predicted).sum())
    return RowList(len(found.positions), n_wrong, len(order), [*map(str, shown.columns)], listed)


def trace(
    editor: Editor, at: RowAt | None = None, row: dict[str, str] | None = None
) -> tracing.Trace:
    """The trace of one of the user's rows, or of typed values."""
    if at is None:
        return tracing.trace(editor, row)
    return tracing.trace_position(editor, tables.rows_of(editor, at.of), at.position)


def locate_row(editor: Editor, index: str) -> RowAt:
    """The first row that the Rows tab lists under an index; a validation row, if there is one."""
    sources: list[Source] = ["validation", "training"]
    for of in sources[: 1 + editor.learner.has_rows]:
        for position, label in enumerate(tables.rows_of(editor, of).index):
            if str(label) == index.strip():
                return RowAt(of, position)
    raise ValueError(tr("No validation or training row has the index {index}.", index=index))


def next_mistake(editor: Editor, after: int) -> int | None:
    """The position of the next misclassified row, going round at the end."""
    mistakes = tables.mistakes(editor)
    if not len(mistakes):
        return None
    return int(mistakes[np.searchsorted(mistakes, after, "right") % len(mistakes)])


def inputs(editor: Editor) -> list[RowInput]:
    """The tested columns, most important first; before a pipeline's steps, the user's own."""
    tree, source = editor.tree, editor.evidence.train or editor.evidence.validation
    if not editor.source.transformers:
        used = sorted(tree.used_features, key=lambda feature: -tree.importances[feature])
        columns = [tree.schema.columns[feature] for feature in used]
        return [_input(c.name, list(map(c.text, range(len(c.categories))))) for c in columns]
    frame = source.frame(np.arange(len(source)), tree).iloc[:, :_MOST_INPUTS]
    return [
        _input(
            str(name), [] if cells.dtype.kind in "iufmM" else sorted({*map(str, cells.dropna())})
        )
        for name, cells in frame.items()
    ]


def _input(name: str, choices: list[str]) -> RowInput:
    return RowInput(name, choices if len(choices) <= _MOST_CHOICES else [])


def _cell(value: Any) -> str:
    return "?" if pd.isna(value) else str(value)[:_MOST_CHARACTERS]
