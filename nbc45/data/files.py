"""Reading and writing whole text files."""

import gzip
import os
import secrets
import shutil
import zlib
from pathlib import Path
from typing import TypeAlias

from nbc45.data.limits import MAX_FILE_BYTES

FilePath: TypeAlias = str | os.PathLike[str]


def read_lines(path: FilePath, encoding: str) -> list[str]:
    """Return the lines of a text file, which is decompressed if its name ends in ``.gz``."""
    file = Path(path).expanduser()
    too_large = ValueError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise too_large
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            content = bytearray()
            while len(content) <= MAX_FILE_BYTES and (chunk := stream.read(2**20)):
                content += chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}") from None
    if len(content) > MAX_FILE_BYTES:
        raise too_large
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path}, line {line}: the text is not {encoding}. Pass the file's encoding, "
            "such as encoding='cp1252', 'gb18030' or 'utf-16'."
        ) from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"{path}, line {line}: there is a NUL character, so the file is damaged, is not text, "
            "or needs encoding='utf-16-le'."
        )
    return text.split("\n")


def write_atomically(path: FilePath, text: str) -> None:
    """Write `text` as UTF-8, so that `path` holds either all of it or what it held before."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
