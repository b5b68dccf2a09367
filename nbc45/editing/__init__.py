"""Typed edits, their history, and the score after each. There is no user interface here."""

from nbc45.editing.editor import Editor
from nbc45.editing.paths import NodeRef

__all__ = ["Editor", "NodeRef"]
