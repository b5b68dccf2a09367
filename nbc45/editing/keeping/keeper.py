"""What is kept of an explorer's work, in memory and in any file."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit, Record, n_common, record_of
from nbc45.editing.keeping.file import EditFile, Kept, Reveal, Version
from nbc45.editing.shape import Shape
from nbc45.tree.identity import fingerprint


class Keeper:
    """The present edits, those that they replaced, and whether the test rows have been seen."""

    def __init__(self, kept: Kept, opening: Draft, file: EditFile | None) -> None:
        self.file, self._edits = file, opening.edits
        self._opening = list(map(record_of, opening.edits))
        self._fitted = fingerprint(opening.chain()[0].unpruned) if file else ""
        self.kept = structs.replace(kept, edits=self._opening, **self._outcome(opening))

    def records(self, edits: Sequence[Edit]) -> list[Record]:
        same = n_common(self._edits, edits)
        return [*self.kept.edits[:same], *map(record_of, edits[same:])]

    def keep(self, draft: Draft, *, set_aside: bool = True, counted: bool = True) -> None:
        """Keep other edits. If they lack some of the present ones, those become a version.

        An undo or a move of the slider does not `set_aside` what was made since the opening.
        """
        old, new, earlier = self.kept.edits, self.records(draft.edits), self.kept.earlier
        if new == old:
            return
        if n_common(old, new) < len(old) and (set_aside or old == self._opening):
            earlier = self.kept.setting_aside(old).earlier
        if reveal := self.kept.reveal:
            reveal = Reveal(reveal.rows, reveal.edits_since + counted)
        self.update(edits=new, earlier=earlier, reveal=reveal, **self._outcome(draft))
        self._edits = draft.edits

    def version(self, number: int) -> Version:
        for version in self.kept.earlier:
            if version.number == number:
                return version
        raise ValueError(f"There is no version {number!r}; versions() lists them.")

    def update(self, **fields: Any) -> None:
        kept = structs.replace(self.kept, **fields)
        if self.file:
            self.file.save(kept)
        self.kept = kept

    def _outcome(self, draft: Draft) -> dict[str, Any]:
        """A file also holds the tree that its edits give."""
        shape = Shape.to_keep(draft.tree()) if self.file and draft.edits else None
        return {"fitted": self._fitted if shape else "", "shape": shape}
