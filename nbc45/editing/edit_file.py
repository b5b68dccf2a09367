"""The file that keeps an explorer's edits."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbc45.data import write_atomically
from nbc45.editing.edits import Edit

FORMAT = "nbc45-edits"
VERSION = 1
MAX_BYTES = 100_000_000


class EditFile:
    """A file of edits, which is never overwritten if something else has changed it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()  # the notebook may change directory
        if self.path.is_dir():
            raise ValueError(f"{self.path} is a folder; edits are kept in a file, such as a.json.")
        if not self.path.parent.is_dir():
            raise ValueError(f"There is no folder {self.path.parent} to keep the edits in.")
        self._known = self._content()

    def load(self) -> list[Any]:
        """The edits that the file held when it was opened; none if it did not exist."""
        if self._known is None:
            return []
        try:
            document = json.loads(self._known)
        except (ValueError, RecursionError) as error:
            raise self.refusal(f"It is damaged: {error}.") from None
        if isinstance(document, list) and document:  # as from json.dump(ex.edits, file)
            return document
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise self.refusal("It is not a file of nbc45 edits.")
        if (version := document.get("version")) != VERSION:
            raise self.refusal(
                f"It has format version {version!r}, and this nbc45 reads version {VERSION}. "
                "A newer nbc45 may read it."
            )
        if not isinstance(edits := document.get("edits"), list):
            raise self.refusal("It is damaged: 'edits' is not a list.")
        return edits

    def save(self, edits: Sequence[Edit]) -> None:
        """Replace the file's edits, one to a line."""
        if self._content() not in (self._known, None):
            raise ValueError(
                f"{self.path} has been changed by another explorer or program, so this edit was "
                "not made. Run the cell again to go on from the file, or use another file."
            )
        lines = ",".join(f"\n  {json.dumps(edit, ensure_ascii=False)}" for edit in edits)
        text = f'{{"format": "{FORMAT}", "version": {VERSION}, "edits": [{lines}\n]}}\n'
        write_atomically(self.path, text)
        self._known = text.encode()

    def refusal(self, reason: str) -> ValueError:
        """The error for a file that cannot be used."""
        return ValueError(f"Cannot use {self.path}, which is left as it was. {reason}")

    def _content(self) -> bytes | None:
        if not self.path.exists():
            return None
        if self.path.stat().st_size > MAX_BYTES:
            raise self.refusal(f"It is larger than the limit of {MAX_BYTES:,} bytes.")
        return self.path.read_bytes()
