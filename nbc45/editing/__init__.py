"""Edits, their history, and validation scores and previews, with no user interface."""

from nbc45.editing.editor import AUTO_PRUNE_METHODS, Editor
from nbc45.editing.edits import Edit
from nbc45.editing.explanation import Explanation
from nbc45.editing.scoreboard import Headline
from nbc45.editing.trace import Trace
from nbc45.scoring.ladder import Sizes
from nbc45.scoring.previews import Previews

__all__ = [
    "AUTO_PRUNE_METHODS",
    "Edit",
    "Editor",
    "Explanation",
    "Headline",
    "Previews",
    "Sizes",
    "Trace",
]
