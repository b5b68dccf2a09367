"""Write an export to a file."""

import re
from pathlib import Path

from nbc45.data import write_atomically
from nbc45.data.files import FilePath

_EDITS = re.compile(rb'[^<{]*\{.*"format"\s*:\s*"nbc45-edits"', re.DOTALL)  # JSON, and not a page
_LARGEST_EDITS = 2**28


def write_export(path: FilePath, text: str) -> None:
    """Write the whole file or nothing, and never over an explorer's edits."""
    file = Path(path).expanduser()
    held = file.read_bytes() if file.is_file() and file.stat().st_size <= _LARGEST_EDITS else b""
    if _EDITS.match(held):
        raise ValueError(
            f"{path} holds an explorer's edits, which this would replace. Use another name, such "
            f"as {file.stem}-model{file.suffix}."
        )
    write_atomically(path, text)
