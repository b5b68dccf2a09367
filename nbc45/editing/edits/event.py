"""Which class the rates are about."""

from dataclasses import replace
from typing import Any

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.editing.paths import Value, storable


class ChooseEvent(Edit, frozen=True, tag="choose_event"):
    label: Value

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        event = draft.unpruned.classes.find(self.label)
        if event == draft.unpruned.named_event:
            return draft
        return replace(draft, unpruned=replace(draft.unpruned, named_event=event))


def choose_event(editor: Editor, label: Any) -> None:
    """Choose the class whose rate the segments, the curves and the exports give."""
    classes = editor.tree.classes
    editor.make(ChooseEvent(storable(classes.labels[classes.find(label)])))
