"""What a leaf predicts, and what it is called."""

from dataclasses import replace
from typing import Any

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path, Value, storable


class Relabel(Edit, frozen=True, tag="relabel"):
    node: Path
    label: Value | None

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.leaf(draft.paths.follow(self.node))
        if self.label is None:
            return draft.unlabelled(node) if node in draft.labels else draft
        position = draft.unpruned.classes.find(self.label)
        if draft.labels.get(node) == position:
            return draft
        return replace(draft, labels={**draft.labels, node: position})


class Name(Edit, frozen=True, tag="name"):
    node: Path
    name: str
    note: str = ""

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.in_sight(draft.paths.follow(self.node))
        if draft.unpruned.caption(node) == (self.name, self.note):
            return draft
        return replace(draft, unpruned=draft.unpruned.named(node, self.name, self.note))


def relabel(editor: Editor, node: NodeRef, label: Any) -> None:
    """Make a leaf predict a class, with probability 1. A `label` of None takes that back."""
    classes = editor.tree.classes
    if label is not None:
        label = storable(classes.labels[classes.find(label)])
    editor.make(Relabel(editor.path_to(node), label))


def name(editor: Editor, node: NodeRef, name: str | None = None, note: str | None = None) -> None:
    """Give a node a name, a note, or both. They stay with the edits and with `model`.

    Parameters
    ----------
    node : id or path
    name, note : str, optional
        One that is not given stays as it is; "" removes it.
    """
    old = editor.tree.caption(editor.locate(node))
    name, note = old.name if name is None else name, old.note if note is None else note
    editor.make(Name(editor.path_to(node), str(name).strip(), str(note).strip()))
