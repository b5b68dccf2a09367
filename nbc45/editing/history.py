"""Undo and redo."""

from collections.abc import Sequence

from nbc45.editing.draft import Draft
from nbc45.editing.edit_file import EditFile


class History:
    """The drafts so far and the current one. A move is saved first, so a failed save undoes it."""

    def __init__(self, drafts: Sequence[Draft], file: EditFile | None) -> None:
        self._drafts, self._at, self.file = list(drafts), len(drafts) - 1, file
        self.n_changes = 0

    @property
    def start(self) -> Draft:
        return self._drafts[0]

    @property
    def current(self) -> Draft:
        return self._drafts[self._at]

    def can_move(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._drafts)

    def move(self, steps: int) -> None:
        """Go back or forth, if there is anywhere to go."""
        if self.can_move(steps):
            self._leave_for(self._drafts[self._at + steps])
            self._at += steps

    def push(self, draft: Draft) -> None:
        """Add a step, which ends any redoing."""
        if draft is not self.current:
            self._continue(self._at, draft)

    def slide(self, draft: Draft) -> None:
        """Add a move of the size slider. A run of such moves is one step."""
        if self._at and self._drafts[self._at - 1] is self.current.resized_from:
            self._continue(self._at - 1, draft)
        else:
            self.push(draft)

    def _continue(self, at: int, draft: Draft) -> None:
        self._leave_for(draft)
        self._drafts[at + 1 :] = [] if draft is self._drafts[at] else [draft]
        self._at = len(self._drafts) - 1

    def _leave_for(self, draft: Draft) -> None:
        if draft.edits != self.current.edits:
            if self.file:
                self.file.save(draft.edits)
            self.n_changes += 1
