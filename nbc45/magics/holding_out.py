"""Which of a table's rows `%c45` trains on, validates on and seals."""

import re
from collections.abc import Iterator
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbc45.arrays import Bools, Ints
from nbc45.data import Table, read_table, warn
from nbc45.data.dealing import stratified_split
from nbc45.data.notation import DATE_ORDERS, Notation
from nbc45.data.quantities import READERS
from nbc45.data.source import as_raw
from nbc45.data.spellings import likeness
from nbc45.language import Phrase, tr
from nbc45.magics.dataset import Dataset
from nbc45.magics.line import Line, flag

_FEWEST_TO_SPLIT = 50
_HELD_OUT = 0.2


class Parts(NamedTuple):
    """Positions of rows, and the features whose held-out values no training row has."""

    train: Ints
    validation: Ints
    test: Ints
    parted_by: list[int]


def parts_of(line: Line, data: Dataset, table: Table, seed: int) -> Parts:
    if "validate" in line.flags:
        return _by_condition(line, data, table, seed)
    too_few = len(table.y) < _FEWEST_TO_SPLIT
    val_size = _share(line, "val_size", 0.0 if too_few else _HELD_OUT)
    test_size = _share(line, "test_size", 0.0 if too_few or not val_size else _HELD_OUT)
    if val_size + test_size >= 1:
        problem = tr(
            "--val-size {val} and --test-size {test} leave none to train.",
            val=val_size,
            test=test_size,
        )
        raise ValueError(problem)
    train, *held = stratified_split(table.y, val_size, test_size, seed)
    train = np.union1d(train, np.fromiter(_witnesses(data, table, train), np.intp))
    validation, test = (np.setdiff1d(rows, train, assume_unique=True) for rows in held)
    if not len(validation) and (val_size or "val_size" not in line.flags):
        warn(
            Phrase(
                "With too few rows to split ({n:,}), the score is on the training rows.",
                n=len(table.y),
            )
        )
    return Parts(train, validation, test, [])


def _share(line: Line, name: str, default: float) -> float:
    share = line.value(name, default)
    if not isinstance(share, Real) or not 0 <= float(share) < 1:
        problem = tr(
            "{flag} must be a share of the rows, such as 0.2, not {value!r}.",
            flag=flag(name),
            value=share,
        )
        raise ValueError(problem)
    return float(share)


def _witnesses(data: Dataset, table: Table, train: Ints) -> Iterator[int]:
    """Rows that training needs to read a column as the whole table does: its only 1,200, say."""
    for key, column in zip(data.X.columns, table.schema.columns, strict=True):
        if (own := column.notation) is None or own.kind == "timedelta":
            continue
        cells = np.asarray(as_raw(data.X[key]), object)
        rivals = [Notation(order=order) for order in DATE_ORDERS if own.order]
        rivals += [Notation(mark, sign) for mark in ".," for sign in {own.sign, ""} if own.decimal]
        rows = np.concatenate([train, np.arange(len(cells))]).tolist()
        for reads in [_is_plain, *(rival.reads for rival in rivals if rival != own)]:
            texts = ((row, cells[row].strip()) for row in rows if isinstance(cells[row], str))
            yield from islice((row for row, t in texts if not reads(t) and own.reads(t)), 1)


def _is_plain(text: str) -> bool:
    return any(read(text) is not None for read in READERS.values())


def _by_condition(line: Line, data: Dataset, table: Table, seed: int) -> Parts:
    if "val_size" in line.flags:
        raise ValueError(tr("--validate chooses the validation rows, so leave out --val-size."))
    condition = line.expression_of("validate")
    named = [key for key in data.frame.columns if _mentions(condition, str(key))]
    columns = {str(key): _comparable(data.frame[key], condition) for key in named}
    is_held = _meeting(line, condition, columns)
    if is_held.shape != table.y.shape or is_held.all() or not is_held.any():
        counts = {"n": int(is_held.sum()), "total": len(table.y)}
        raise ValueError(
            tr(
                "--validate must hold for some rows but not all. It holds for {n:,} of {total:,}.",
                **counts,
            )
        )
    held, share = np.flatnonzero(is_held), _share(line, "test_size", 0.0)
    validation, _, test = stratified_split(table.y[held], 0.0, share, seed)
    parted_by = [
        j
        for j, name in enumerate(table.schema.names)
        if name in map(str, named) and not np.isin(table.X[held, j], table.X[~is_held, j]).any()
    ]
    return Parts(np.flatnonzero(~is_held), held[validation], held[test], parted_by)


def _mentions(condition: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", condition))


def _meeting(line: Line, condition: str, columns: dict[str, Any]) -> Bools:
    try:
        met = pd.Series(pd.DataFrame(columns).eval(condition, local_dict=line.namespace))
    except Exception as error:
        problem = tr(
            "--validate cannot work out {condition}: {error}", condition=condition, error=error
        )
        raise ValueError(problem) from None
    if met.dtype.kind != "b":
        raise ValueError(tr("--validate needs a condition, such as \"month >= '2024-03'\"."))
    return met.to_numpy(bool, na_value=False)


def _comparable(cells: Any, condition: str) -> "pd.Series[Any]":
    """A column whose text compares as the numbers, times or categories that it stands for."""
    series = pd.Series(as_raw(cells))
    table = read_table(series.to_frame(), np.zeros(len(series), int))
    column, encoded = table.schema.columns[0], pd.Series(table.X[:, 0])
    if column.kind == "numeric" and series.dtype.kind == "O":
        return encoded
    if column.kind == "nominal" and column.by_likeness:
        quoted = [text for _, text in re.findall(r"(['\"])(.*?)\1", condition)]
        typed = {column.by_likeness.get(likeness(text)): text for text in quoted}
        spellings = {k: typed.get(k, value) for k, value in enumerate(column.categories)}
        return encoded.map(spellings).where(encoded.notna(), series.astype(object))
    if column.notation is None:
        return series
    is_month = column.kind == "datetime" and "d" not in column.notation.order
    length = len("2024-03") if is_month else None
    return encoded.map({at: column.text(at)[:length] for at in encoded.dropna().unique()})
