"""Answers to the front end's questions, none of which changes anything.

See src/session/answers.ts.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from nbc45.editing import Editor
from nbc45.widget.downloads import DOWNLOADS
from nbc45.widget.updates import Message

_MOST_ROWS = 50
_MOST_COLUMNS = 40
_MOST_CHARACTERS = 200
#: A column with more categories is typed in, not chosen from a list.
_MOST_CHOICES = 200


def answer(editor: Editor, question: str, arguments: Message) -> Any:
    """The answer as strict JSON values, with None for NaN and infinities."""
    text = json.dumps(_ANSWERS[question](editor, **arguments))
    return json.loads(text, parse_constant=lambda _: None)


def _rows(editor: Editor, node: int, of: str) -> Message:
    """The first rows, with the actual class, the predicted class and the share in front."""
    rows = editor.rows(node, of)
    n_features = rows.shape[1] - 3
    wrong = rows.iloc[:, -3].astype(str).to_numpy() != rows.iloc[:, -2].astype(str).to_numpy()
    shown = rows.iloc[:_MOST_ROWS, [-3, -2, -1, *range(min(n_features, _MOST_COLUMNS))]]
    return {
        "total": len(rows),
        "n_wrong": int(wrong.sum()),
        "columns": [str(name) for name in shown.columns],
        "rows": [
            {
                "index": str(index),
                "wrong": bool(is_wrong),
                "cells": [str(actual), str(predicted), f"{share:.3g}", *map(_cell, values)],
            }
            for (index, actual, predicted, share, *values), is_wrong in zip(
                shown.itertuples(name=None), wrong, strict=False
            )
        ],
    }


def _cell(value: Any) -> str:
    return "?" if pd.isna(value) else str(value)[:_MOST_CHARACTERS]


def _columns(editor: Editor) -> list[Message]:
    """Every column, the most important first."""
    tree = editor.tree
    used = set(tree.used_features)
    facts = []
    for feature in np.argsort(-tree.importances, kind="stable").tolist():
        column = tree.schema.columns[feature]
        listed = feature in used and len(column.categories) <= _MOST_CHOICES
        facts.append(
            {
                "feature": feature,
                "kind": "identifier" if column.ignored else column.kind,
                "importance": float(tree.importances[feature]),
                "used": feature in used,
                "categories": [str(category) for category in column.categories] if listed else [],
            }
        )
    return facts


def _next_mistake(editor: Editor, after: int) -> int | None:
    """The position of the next misclassified row, going round at the end."""
    mistakes = editor.mistakes()
    if not len(mistakes):
        return None
    return int(mistakes[np.searchsorted(mistakes, after, "right") % len(mistakes)])


def _confusion(editor: Editor) -> Message:
    matrix = editor.confusion()
    return {
        "actual": [str(label) for label in matrix.index],
        "predicted": [str(label) for label in matrix.columns],
        "counts": matrix.to_numpy().tolist(),
    }


_ANSWERS: dict[str, Callable[..., Any]] = {
    "explain": lambda editor, node, feature: asdict(editor.explain(node, feature)),
    "rows": _rows,
    "sizes": lambda editor: asdict(editor.sizes()),
    "trace": lambda editor, **row: asdict(editor.trace(**row)),
    "next_mistake": _next_mistake,
    "find": Editor.find,
    "columns": _columns,
    "confusion": _confusion,
    "code": Editor.to_code,
    "export": lambda editor, name: DOWNLOADS[name].write(editor),
}
