"""From the table on a magic's line to its features and labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.data import missing_labels, take, warn
from nbc45.data.cells import DEFAULT_NA_VALUES
from nbc45.data.messages import listing
from nbc45.data.names import check_unique
from nbc45.data.source import as_container, as_raw
from nbc45.magics.line import Line

FLAGS = ("target", "drop")
_MOST_NUMBERED_CLASSES = 30
_FEWEST_COUNTED = 9


@dataclass(frozen=True)
class Dataset:
    """A pandas or polars frame, and labels whose index names the user's rows."""

    X: Any
    y: "pd.Series[Any]"

    @classmethod
    def read(cls, line: Line) -> Self:
        """The rows of the line's table that have a label."""
        frame = _frame(line)
        names = names_of(frame)
        check_unique(names)
        y, sources = _target(line, frame)
        left_out = {*sources, *(line.columns("drop", names) if "drop" in line.flags else ())}
        features = [name for name in names if name not in left_out]
        if not features:
            raise ValueError(f"No column is left to predict {y.name!r} from.")
        na_values = line.items("na_values") if "na_values" in line.flags else DEFAULT_NA_VALUES
        labelled = cls(frame, y).columns(features)._labelled(na_values)
        labelled._check_target()
        return labelled

    def pair(self, positions: Ints) -> tuple[Any, "pd.Series[Any]"]:
        """X and y of some rows."""
        return take(self.X, positions), self.y.take(positions)

    def columns(self, names: list[str]) -> Self:
        """The features of these names, in the table's order."""
        wanted = set(names)
        return replace(self, X=self.X[[key for key in self.X.columns if str(key) in wanted]])

    def _labelled(self, na_values: Any) -> Self:
        unlabelled = missing_labels(self.y, na_values)
        if unlabelled.all():
            raise ValueError(f"No row has a value in {self.y.name!r}.")
        if not unlabelled.any():
            return self
        counts = f"{unlabelled.sum():,} of {len(unlabelled):,}"
        warn(f"Dropped {counts} rows, which have no label in {self.y.name!r}.")
        return type(self)(*self.pair(np.flatnonzero(~unlabelled)))

    def row_counters(self) -> list[str]:
        """The columns of whole numbers that count up row by row, with few gaps if any."""
        steps = {
            name: np.diff(values.to_numpy(np.int64))
            for name, values in self._by_name()
            if values.dtype.kind in "iu" and not values.hasnans
        }
        return [name for name, step in steps.items() if _counts_up(step)]

    def _by_name(self) -> Iterator[tuple[str, "pd.Series[Any]"]]:
        return ((str(key), pd.Series(as_raw(self.X[key]))) for key in self.X.columns)

    def _check_target(self) -> None:
        name, n_values = self.y.name, self.y.nunique()
        if n_values == 1:
            warn(f"Every row has the same {name!r}, so there is nothing to tell apart.")
        if _is_continuous(self.y):
            fault = (
                f"The target {name!r} is continuous, with {n_values:,} different values, and a "
                "tree predicts classes. Bin it, as pd.qcut does, or make it a category."
            )
        elif n_values > max(_MOST_NUMBERED_CLASSES, len(self.y) / 2):
            fault = (
                f"The target {name!r} has {n_values:,} different values in {len(self.y):,} rows, "
                "so it is an identifier or is continuous, and a tree predicts classes."
            )
        else:
            return
        few = [
            name
            for name, values in self._by_name()
            if 1 < values.nunique() <= _MOST_NUMBERED_CLASSES and not _is_continuous(values)
        ]
        raise ValueError(f"{fault} Columns with classes: {listing(few[::-1])}." if few else fault)


def names_of(frame: Any) -> list[str]:
    return [str(key) for key in frame.columns]


def _frame(line: Line) -> Any:
    value = line.table()
    table = as_container(value)
    if isinstance(table, np.ndarray) and table.ndim == 2:
        table = pd.DataFrame(table)
    if not hasattr(table, "columns"):
        raise ValueError(f"{line.expression} is a {type(value).__name__}, not a DataFrame.")
    if 0 in table.shape:
        raise ValueError(f"{line.expression} is empty: its shape is {table.shape}.")
    return table


def _target(line: Line, frame: Any) -> tuple["pd.Series[Any]", list[str]]:
    """The labels, and the frame's column that they come from, if any."""
    names = names_of(frame)
    target = line.text("target") if "target" in line.flags else names[-1]
    if pd.api.types.is_list_like(target):
        labels = as_container(target)
        if labels.shape != frame.shape[:1]:
            raise ValueError(f"--target must have {frame.shape[0]:,} labels, one for each row.")
        name = getattr(labels, "name", None)  # as of df.risk, or of df.age > 30
        sources = [] if name is None else [str(name)]
    else:
        sources = [line.column(target, names)]
        labels = frame[frame.columns[names.index(sources[0])]]
    name = sources[0] if sources else "--target"
    if "target" not in line.flags:
        warn(f"Predicting the last column, {name!r}. Choose another with --target.")
    return pd.Series(as_raw(labels), getattr(frame, "index", None), name=name), sources


def _counts_up(steps: Ints) -> bool:
    return len(steps) >= _FEWEST_COUNTED and steps.min() >= 1 and np.median(steps) == 1


def _is_continuous(values: "pd.Series[Any]") -> bool:
    """Whole numbers can name classes, unless there are many or they seldom repeat."""
    distinct = pd.Series(values.dropna().unique()).infer_objects()
    if distinct.dtype.kind not in "iufMm":
        return False
    if distinct.dtype.kind == "f" and (distinct % 1 != 0).any():
        return True
    return len(distinct) > min(_MOST_NUMBERED_CLASSES, max(len(values) / 2, 10))
