"""The file that keeps an explorer's edits."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct

from nbc45.data import write_atomically
from nbc45.data.files import FilePath
from nbc45.editing.edit import Record, n_common
from nbc45.editing.shape import Shape
from nbc45.language import tr

FORMAT = "nbc45-edits"
VERSION = 2
MAX_BYTES = 100_000_000


class Change(Struct, frozen=True):
    """From one list of edits to another: how many stay, and those that follow them."""

    kept: int
    added: list[Record]

    @classmethod
    def between(cls, before: Sequence[Record], after: Sequence[Record]) -> Self:
        kept = n_common(before, after)
        return cls(kept, list(after[kept:]))

    def after(self, edits: Sequence[Record]) -> list[Record]:
        return [*edits[: self.kept], *self.added]


class Version(Struct, frozen=True):
    """Edits that others have taken the place of."""

    number: int
    saved: str  # when that happened, in ISO 8601
    edits: list[Record]


class Call(Struct, frozen=True):
    """A call from Python that edited the tree. Its code and its cell are known by digests."""

    code: str
    cell: str  # of its source
    home: str  # of its id in the notebook
    since_last: Change  # what clicks did after the call before
    made: Change


class Reveal(Struct, frozen=True):
    """Test rows have been seen."""

    rows: str  # their digest
    edits_since: int


class Kept(Struct, frozen=True, omit_defaults=True):
    """All that the file holds."""

    edits: list[Any]
    earlier: tuple[Version, ...] = ()
    calls: tuple[Call, ...] = ()
    reveal: Reveal | None = None
    fitted: str = ""  # the fingerprint of the tree that the edits were made on
    shape: Shape | None = None  # what they made of it, for when that tree has been fitted again

    def setting_aside(self, edits: list[Record]) -> Self:
        """With these edits among the earlier versions."""
        if any(version.edits == edits for version in self.earlier):
            return self
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        version = Version(self.earlier[-1].number + 1 if self.earlier else 1, now, edits)
        return msgspec.structs.replace(self, earlier=(*self.earlier, version))


class EditFile:
    """A file of edits, which is never overwritten if something else has changed it."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path).expanduser().absolute()  # the notebook may change directory
        if self.path.is_dir():
            raise ValueError(f"{self.path} is a folder; edits are kept in a file, such as a.json.")
        if not self.path.parent.is_dir():
            raise ValueError(f"There is no folder {self.path.parent} to keep the edits in.")
        self._known = self._content()

    def load(self) -> Kept:
        """What the file held when it was opened; nothing if it did not exist."""
        if self._known is None:
            return Kept([])
        try:
            document = json.loads(self._known)
        except (ValueError, RecursionError) as error:
            raise self.refusal(f"It is damaged: {error}.") from None
        if isinstance(document, list) and document:  # as from json.dump(ex.edits, file)
            return Kept(document)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise self.refusal("It is not a file of nbc45 edits.")
        if (version := document.get("version")) not in (1, VERSION):
            raise self.refusal(
                f"It has format version {version!r}, and this nbc45 reads up to version {VERSION}. "
                "A newer nbc45 may read it."
            )
        try:
            return msgspec.convert(document, Kept)
        except msgspec.ValidationError as error:
            raise self.refusal(f"It is damaged: {error}.") from None

    def save(self, kept: Kept) -> None:
        """Replace the file's content. Each edit, version and call gets a line."""
        if self._content() not in (self._known, None):
            raise ValueError(
                tr(
                    "{path} has been changed by another explorer or program, so this edit was not "
                    "made. Run the cell again to go on from the file, or use another file.",
                    path=self.path,
                )
            )
        document = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(kept)
        fields = ", ".join(f'"{name}": {_lines(value)}' for name, value in document.items())
        write_atomically(self.path, text := f"{{{fields}}}\n")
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


def _lines(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return json.dumps(value, ensure_ascii=False)
    return "[" + ",".join(f"\n  {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n]"
