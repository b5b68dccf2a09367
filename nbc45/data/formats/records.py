"""From the declarations and rows of a data file to a DataFrame."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbc45.data.cells import as_number, plain
from nbc45.data.distinct import factorize
from nbc45.data.files import Readable, name_of
from nbc45.data.formats.java_dates import read_dates
from nbc45.data.limits import MAX_FILE_CELLS, check_limit
from nbc45.data.messages import listing, nearest
from nbc45.data.quantities import plain_numbers

#: While a row is split, a mark that is part of a value is held as one of Unicode's noncharacters.
HIDE = {ord(mark): 0xFDD0 + k for k, mark in enumerate(",.:|? \t")}
_SHOW = {hidden: mark for mark, hidden in HIDE.items()}
_HOW_TO_OMIT = "; a missing value is written ?"


def shown(text: str) -> str:
    """Bring back the marks that `HIDE` hid."""
    return text if text.isascii() else text.translate(_SHOW)


def bad_line(path: Readable, number: int, problem: object) -> ValueError:
    """Return the error for a fault on a line."""
    return ValueError(f"{name_of(path)}, line {number}: {problem}")


@dataclass(frozen=True)
class Attribute:
    """A declared column. A discrete one has at most `most` values, found in the data."""

    name: str
    kind: Literal["numeric", "nominal", "discrete", "text", "date", "ignore"]
    values: tuple[str, ...] = ()
    date_format: str = "ISO8601"
    most: int = 0


class _BadCellError(Exception):
    def __init__(self, position: int, problem: str) -> None:
        self.position, self.problem = position, problem


@dataclass
class Records:
    """The rows of a file as tokens. `decode` gives a token's text, or None for a gap.

    A dense row is its tokens with commas between them. A sparse row is a dict by position; what it
    leaves out is 0, or the first declared value.
    """

    path: Readable
    attributes: list[Attribute]
    decode: Callable[[str], str | None]
    line_numbers: list[int] = field(default_factory=list)
    dense: list[str] = field(default_factory=list)
    sparse: dict[int, dict[int, str]] = field(default_factory=dict)

    def add(self, line_number: int, row: str | dict[int, str]) -> None:
        """Add a row, if it has a token for each attribute. Commas after the last don't count."""
        width = len(self.attributes)
        if isinstance(row, dict):
            self.sparse[len(self.line_numbers)] = row
        elif row.count(",") == width - 1:
            self.dense.append(row)
        elif len(tokens := row.split(",")) > width and not "".join(tokens[width:]).strip():
            self.dense.append(",".join(tokens[:width]))
        else:
            problem = f"expected {width} values separated by commas, found {len(tokens)}"
            raise bad_line(self.path, line_number, f"{problem}: {listing(map(shown, tokens))}")
        self.line_numbers.append(line_number)

    def frame(self) -> pd.DataFrame:
        """Convert the tokens, working on the distinct ones of each column."""
        n_rows, width = len(self.line_numbers), len(self.attributes)
        check_limit(n_rows * width, MAX_FILE_CELLS, name_of(self.path), "cells")
        tokens = np.empty((n_rows, width), dtype=object, order="F")
        if self.dense:
            tokens[np.delete(np.arange(n_rows), list(self.sparse))] = _split(self.dense)
        for i, row in self.sparse.items():
            tokens[i, list(row)] = list(row.values())
        columns = {
            attribute.name: self._column(attribute, tokens[:, j])
            for j, attribute in enumerate(self.attributes)
            if attribute.kind != "ignore"
        }
        return pd.DataFrame(columns)

    def _column(self, attribute: Attribute, tokens: NDArray[Any]) -> Any:
        codes, distinct = factorize(tokens)
        if attribute.kind == "numeric":  # plain numbers need no decoding
            floats = plain_numbers([None if token == "?" else token for token in distinct.tolist()])
            if floats is not None:
                return np.append(floats, 0.0).take(codes)
        texts = [self.decode(token) for token in distinct.tolist()]
        if codes.min(initial=0) < 0:
            texts.append(_omitted(attribute))
        try:
            return _convert(attribute, texts).take(codes)
        except _BadCellError as error:
            row = int(np.argmax(codes == error.position))
            problem = (
                f"{listing([texts[error.position]])} in column {attribute.name!r} {error.problem}"
            )
            raise bad_line(self.path, self.line_numbers[row], problem) from None


def _split(rows: list[str]) -> NDArray[Any]:
    """Split rows at every comma. pandas makes equal tokens one string, which saves memory."""
    text = io.BytesIO("\n".join(rows).encode())
    return pd.read_csv(
        text, header=None, dtype=object, na_filter=False, quoting=csv.QUOTE_NONE, low_memory=False
    ).to_numpy()


def _omitted(attribute: Attribute) -> str | None:
    return "0" if attribute.kind == "numeric" else next(iter(attribute.values), None)


def _convert(attribute: Attribute, texts: list[str | None]) -> Any:
    if attribute.kind == "numeric":
        return _numbers(texts)
    if attribute.kind == "date":
        return _dates(texts, attribute.date_format)
    if attribute.kind == "text":
        return pd.Series(texts).array
    if attribute.kind == "nominal":
        return _categories(texts, attribute.values)
    found = [text for text in dict.fromkeys(texts) if text is not None]
    if len(found) > attribute.most:
        extra = texts.index(found[attribute.most])
        raise _BadCellError(extra, f"is one more than the {attribute.most} values declared")
    return _categories(texts, tuple(found))


def _numbers(texts: list[str | None]) -> Any:
    if (floats := plain_numbers(texts)) is not None:
        return floats
    exact = [as_number(plain(text)) for text in texts]
    for k, text in enumerate(texts):
        if text is not None and exact[k] is None:
            raise _BadCellError(k, f"is not a number{_HOW_TO_OMIT}")
    if all(n is None or (isinstance(n, int) and abs(n) < 2**63) for n in exact):
        return pd.array(exact, dtype="Int64")
    return np.array(exact, np.float64)


def _dates(texts: list[str | None], date_format: str) -> Any:
    dates = read_dates(texts, date_format)
    if len(bad := np.flatnonzero(dates.isna() & pd.notna(np.array(texts, object)))):
        raise _BadCellError(int(bad[0]), f"is not a date in the format {date_format}")
    return dates


def _categories(texts: list[str | None], values: tuple[str, ...]) -> Any:
    positions: dict[str | None, int] = {value: k for k, value in enumerate(values)} | {None: -1}
    for k, text in enumerate(texts):
        if text not in positions:
            raise _BadCellError(
                k, f"is not declared{nearest(text, values) if text else _HOW_TO_OMIT}"
            )
    codes = np.array([positions[text] for text in texts], dtype=np.intp)
    return pd.Categorical.from_codes(codes, pd.Index(values))
