"""Reading and writing whole text files."""

import gzip
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeAlias

from nbc45.data.limits import MAX_FILE_BYTES

FilePath: TypeAlias = str | os.PathLike[str]
Readable: TypeAlias = FilePath | IO[str] | IO[bytes]

_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def name_of(file: Readable) -> str:
    """Return what messages call a file."""
    is_path = isinstance(file, str | os.PathLike)
    return str(file if is_path else getattr(file, "name", "The file"))


def read_lines(file: Readable, encoding: str, uncommented: Callable[[str], str] = str) -> list[str]:
    """Return the lines of a text file, which is decompressed if its path ends in ``.gz``.

    A byte that the encoding lacks is refused, unless the `uncommented` line is without it.
    """
    name, content = name_of(file), _content(file)
    try:
        text = content if isinstance(content, str) else content.decode(encoding, "surrogateescape")
    except UnicodeDecodeError:
        raise _undecodable(name, encoding) from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"{name}, line {line}: there is a NUL character, so the file is damaged, is not text, "
            "or needs encoding='utf-16' or 'utf-16-le'."
        )
    lines = text.split("\n")
    if not text.isascii() and _STRAY_BYTE.search(text):
        for number, each in enumerate(lines, start=1):
            if _STRAY_BYTE.search(uncommented(each)):
                raise _undecodable(f"{name}, line {number}", encoding)
    return lines


def _content(file: Readable) -> str | bytes:
    if isinstance(file, str | os.PathLike):
        path = Path(file).expanduser()
        try:
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
                return _all_of(stream, name_of(file))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{file} is not a whole gzip file: {error}") from None
    return _all_of(file, name_of(file))


def _all_of(stream: Any, name: str) -> str | bytes:
    chunks, size = [stream.read(0)], 0
    while chunk := stream.read(2**20):
        chunks.append(chunk)
        if (size := size + len(chunk)) > MAX_FILE_BYTES:
            raise ValueError(f"{name} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    content: str | bytes = chunks[0].join(chunks)
    return content


def _undecodable(place: str, encoding: str) -> ValueError:
    return ValueError(
        f"{place}: the text is not {encoding}. Pass the file's encoding, "
        "such as encoding='cp1252', 'gb18030' or 'utf-16'."
    )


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
