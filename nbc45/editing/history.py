"""Undo and redo."""

from nbc45.editing.draft import Draft
from nbc45.editing.keeping.keeper import Keeper


class History:
    """The drafts so far and the current one. A move is kept first, so a failed save undoes it."""

    def __init__(self, opening: Draft, keeper: Keeper) -> None:
        self._drafts, self._keeper = opening.chain(), keeper
        self._at, self._is_sliding = len(self._drafts) - 1, False
        #: A draft to show in place of the latest, until the next step. It is not kept.
        self.flashback: Draft | None = None

    @property
    def start(self) -> Draft:
        return self._drafts[0]

    @property
    def latest(self) -> Draft:
        return self._drafts[self._at]

    @property
    def current(self) -> Draft:
        return self.flashback or self.latest

    def can_move(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._drafts)

    def move(self, steps: int) -> None:
        """Go back or forth, if there is anywhere to go."""
        if self.flashback:
            self.push(self.flashback.before or self.flashback if steps < 0 else self.flashback)
        elif self.can_move(steps):
            self._keeper.keep(self._drafts[self._at + steps], set_aside=False)
            self._at, self._is_sliding = self._at + steps, False

    def push(self, draft: Draft, *, counted: bool = True) -> None:
        """Add a step, which ends any redoing."""
        if draft is not self.latest:
            self._keeper.keep(draft, counted=counted)
            self._continue(self._at, draft)
        self.flashback, self._is_sliding = None, False

    def slide(self, start: Draft, draft: Draft) -> None:
        """Add a move of the size slider from `start`. A run of such moves is one step."""
        if self.flashback:
            self.push(draft)
        elif draft is not self.latest:
            self._keeper.keep(draft, set_aside=False, counted=not self._is_sliding)
            is_run = self._at > 0 and self._drafts[self._at - 1] is start
            self._continue(self._at - is_run, draft)
            self._is_sliding = True

    def _continue(self, at: int, draft: Draft) -> None:
        self._drafts[at + 1 :] = [] if draft is self._drafts[at] else [draft]
        self._at = len(self._drafts) - 1
