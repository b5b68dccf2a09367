"""Questions that let the browser keep a shaped tree, and offer it after another fit."""

import warnings

from nbc45.editing import Editor
from nbc45.editing.edits.carrying import CarryOver
from nbc45.editing.shape import Shape


def shape(editor: Editor) -> Shape | None:
    return Shape.to_keep(editor.tree)


def can_carry(editor: Editor, shape: Shape) -> bool:
    """Whether it fits these rows, and is not the present tree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            carried = CarryOver(shape).apply(editor.draft, editor.learner)
    except ValueError:
        return False
    return Shape.of(carried.tree()) != Shape.to_keep(editor.tree)
