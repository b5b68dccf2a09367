"""Questions about the tree and its nodes."""

import numpy as np
from msgspec import Struct

from nbc45.display.working_sheet import Sheet, sheet_of
from nbc45.editing import Editor
from nbc45.editing.edits.merging import partners
from nbc45.explaining import inspector, tables
from nbc45.explaining.explanation import Explanation
from nbc45.language import tr


class Inspection(Struct):
    explanation: Explanation
    sheet: Sheet
    partners: list[int]  # the siblings that the node can be merged with


class ColumnFacts(Struct):
    feature: int
    kind: str
    importance: float
    used: bool


class Confusion(Struct):
    actual: list[str]
    predicted: list[str]
    counts: list[list[int]]


def explain(editor: Editor, node: int, feature: str | None) -> Inspection:
    found = inspector.explain(editor, node, feature)
    return Inspection(found, sheet_of(found), partners(editor.tree, node))


def columns(editor: Editor) -> list[ColumnFacts]:
    """Every column, the most important first."""
    tree, used = editor.tree, set(editor.tree.used_features)
    words = {
        "numeric": tr("numeric"),
        "nominal": tr("nominal"),
        "ordinal": tr("ordinal"),
        "datetime": tr("datetime"),
        "timedelta": tr("timedelta"),
    }
    kinds = [tr("identifier") if c.ignored else words[c.kind] for c in tree.schema.columns]
    return [
        ColumnFacts(feature, kinds[feature], float(tree.importances[feature]), feature in used)
        for feature in np.argsort(-tree.importances, kind="stable").tolist()
    ]


def confusion(editor: Editor) -> Confusion:
    matrix = tables.confusion(editor)
    return Confusion(
        [*map(str, matrix.index)], [*map(str, matrix.columns)], matrix.to_numpy().tolist()
    )
