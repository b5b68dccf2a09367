"""What is kept of an explorer's work, in memory and in any file."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import structs

from nbc45.editing.edit import Edit, Record, n_common, record_of
from nbc45.editing.keeping.file import EditFile, Kept, Reveal, Version


class Keeper:
    """The present edits, those that they replaced, and whether the test rows have been seen."""

    def __init__(self, kept: Kept, edits: Sequence[Edit], file: EditFile | None) -> None:
        self.file, self._edits = file, edits
        self._opening = list(map(record_of, edits))
        self.kept = structs.replace(kept, edits=self._opening)

    def records(self, edits: Sequence[Edit]) -> list[Record]:
        same = n_common(self._edits, edits)
        return [*self.kept.edits[:same], *map(record_of, edits[same:])]

    def keep(self, edits: Sequence[Edit], *, set_aside: bool = True, counted: bool = True) -> None:
        """Keep other edits. If they lack some of the present ones, those become a version.

        An undo or a move of the slider does not `set_aside` what was made since the opening.
        """
        old, new, earlier = self.kept.edits, self.records(edits), self.kept.earlier
        if new == old:
            return
        is_lost = n_common(old, new) < len(old) and all(v.edits != old for v in earlier)
        if is_lost and (set_aside or old == self._opening):
            now = datetime.now().astimezone().isoformat(timespec="seconds")
            earlier = (*earlier, Version(earlier[-1].number + 1 if earlier else 1, now, old))
        if reveal := self.kept.reveal:
            reveal = Reveal(reveal.rows, reveal.edits_since + counted)
        self.update(edits=new, earlier=earlier, reveal=reveal)
        self._edits = edits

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
