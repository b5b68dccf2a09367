"""C4.5's own files: declarations in ``.names``, rows in ``.data`` and ``.test``."""

import math
import re
from collections.abc import Iterator

import pandas as pd

from nbc45.data.files import Readable, name_of, read_lines
from nbc45.data.formats.records import HIDE, Attribute, Records, bad_line, shown
from nbc45.data.messages import closest, listing, suggestion

_FULL_STOP = re.compile(r"\.(?:\s+|$)")
_DISCRETE = re.compile(r"discrete (\d+)")
_ESCAPE = re.compile(r"\\(.)")


def read_c45(names_path: Readable, data_path: Readable, *, encoding: str = "utf-8") -> pd.DataFrame:
    """Read a data set in C4.5's format.

    Parameters
    ----------
    names_path : str, path or open file
        The ``.names`` file, which declares the classes and the columns.
    data_path : str, path or open file
        A ``.data`` or ``.test`` file. A name that ends in ``.gz`` is decompressed.
    encoding : str, default "utf-8"

    Returns
    -------
    DataFrame
        The declared columns except those marked ``ignore``, and then ``class``. Discrete columns
        are categoricals in declared order, and ``?`` is a missing value.

    Raises
    ------
    ValueError
        For a faulty line, which it names by number.
    """
    records = Records(data_path, _read_names(names_path, encoding), _decode)
    lines = read_lines(data_path, encoding, _uncommented)
    for number, entry in _entries(lines, continued_by=(",",), width=len(records.attributes)):
        records.add(number, entry)
    return records.frame()


def _read_names(path: Readable, encoding: str) -> list[Attribute]:
    entries = list(_entries(read_lines(path, encoding, _uncommented), continued_by=(",", ":")))
    if len(entries) < 2:
        raise ValueError(f"{name_of(path)} must list the classes, then each column's 'name: kind'.")
    (number, classes), *declarations = entries
    if ":" in classes:
        raise bad_line(path, number, f"expected the list of classes, found {listing([classes])}")
    attributes: dict[str, Attribute] = {}
    for number, entry in declarations:
        try:
            attribute = _attribute(entry)
        except ValueError as error:
            raise bad_line(path, number, error) from None
        if attribute.name in attributes:
            raise bad_line(path, number, f"the column {attribute.name!r} is declared twice")
        attributes[attribute.name] = attribute
    if _text(classes) in attributes:
        raise ValueError(
            f"{name_of(path)} names the column {_text(classes)!r} as its target, as C5.0 does. "
            "C4.5's format lists the classes there, and has the class last in each row."
        )
    class_name = "class"
    while class_name in attributes:
        class_name += "_"
    return [*attributes.values(), Attribute(class_name, "nominal", _values(classes))]


def _attribute(entry: str) -> Attribute:
    name, _, declaration = entry.partition(":")
    name, kind = _text(name), _text(declaration).lower()
    if not name or not kind:
        raise ValueError(f"expected 'name: kind', found {listing([_text(entry)])}")
    if kind in ("continuous", "ignore"):
        return Attribute(name, "numeric" if kind == "continuous" else "ignore")
    if discrete := _DISCRETE.fullmatch(kind):
        return Attribute(name, "discrete", most=int(discrete[1]))
    if "," not in declaration and closest(kind, ["continuous"]):
        hint = suggestion(kind, ["continuous"])
        raise ValueError(f"the kind {kind!r} of column {name!r} is unknown{hint}")
    return Attribute(name, "nominal", _values(declaration))


def _entries(
    lines: list[str], continued_by: tuple[str, ...], width: float = math.inf
) -> Iterator[tuple[int, str]]:
    """Yield each entry or row, with its first line's number. It ends by its `width`-th comma."""
    first, commas, parts = 0, 0, list[str]()
    for number, line in enumerate(lines, start=1):
        for part in _FULL_STOP.split(_uncommented(line).strip()):
            if not part.strip(", \t" if not parts else ""):  # a blank line, or a row of commas
                continue
            first, commas = (first, commas) if parts else (number, 0)
            commas += part.count(",")
            parts.append(part)
            if commas >= width or not part.endswith(continued_by):
                yield first, " ".join(parts)
                parts.clear()
    if parts:
        yield first, " ".join(parts)


def _uncommented(line: str) -> str:
    """The line up to its comment, with its escaped marks hidden."""
    if "\\" in line:
        line = _ESCAPE.sub(lambda escape: escape[1].translate(HIDE), line)
    return line.partition("|")[0]


def _values(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_text, text.split(",")))))


def _decode(token: str) -> str | None:
    return None if token.strip() == "?" else _text(token)


def _text(token: str) -> str:
    return shown(" ".join(token.split()))
