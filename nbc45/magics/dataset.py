"""From the table on a magic's line to its features and labels."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.data import missing_labels, take, warn
from nbc45.data.cells import DEFAULT_NA_VALUES
from nbc45.data.messages import listing
from nbc45.data.names import check_unique, position_of
from nbc45.data.source import as_container, as_raw
from nbc45.magics.line import Line

FLAGS = ("target", "drop")
_MOST_NUMBERED_CLASSES = 30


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
        target = line.text("target") if "target" in line.flags else names[-1]
        left_out = line.items("drop", names) if "drop" in line.flags else []
        left_out = [names[position_of(name, names)] for name in left_out]
        if pd.api.types.is_list_like(target):
            labels, target = as_container(target), "--target"
            if labels.shape != frame.shape[:1]:
                raise ValueError(f"--target must have {frame.shape[0]:,} labels, one for each row.")
        else:
            position = position_of(target, names)
            labels, target = frame[frame.columns[position]], names[position]
            if "target" not in line.flags:
                warn(f"Predicting the last column, {target!r}. Choose another with --target.")
        y = pd.Series(as_raw(labels), getattr(frame, "index", None), name=target)
        features = [name for name in names if name not in {target, *left_out}]
        if not features:
            raise ValueError(f"No column is left to predict {target!r} from.")
        na_values = line.items("na_values") if "na_values" in line.flags else DEFAULT_NA_VALUES
        labelled = cls(frame, y).columns(features)._labelled(na_values)
        labelled._check_target()
        return labelled

    def rows(self, positions: Ints) -> Self:
        return replace(self, X=take(self.X, positions), y=self.y.take(positions))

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
        return self.rows(np.flatnonzero(~unlabelled))

    def _check_target(self) -> None:
        if not _is_continuous(self.y):
            return
        columns = {str(key): pd.Series(as_raw(self.X[key])) for key in self.X.columns[::-1]}
        few = (
            name
            for name, values in columns.items()
            if 1 < values.nunique() <= _MOST_NUMBERED_CLASSES and not _is_continuous(values)
        )
        others = f" Columns with classes: {found}." if (found := listing(few)) else ""
        raise ValueError(
            f"The target {self.y.name!r} is continuous, with {self.y.nunique():,} different "
            "values, and a tree predicts classes. Bin it, as pd.qcut does, or make it a category."
            + others
        )


def names_of(frame: Any) -> list[str]:
    return [str(key) for key in frame.columns]


def _frame(line: Line) -> Any:
    if not line.expression:
        raise ValueError("Name a table first, as in: df --target COLUMN")
    value = line.evaluate(line.expression)
    table = as_container(value)
    if isinstance(table, np.ndarray) and table.ndim == 2:
        table = pd.DataFrame(table)
    if not hasattr(table, "columns"):
        raise ValueError(f"{line.expression} is a {type(value).__name__}, not a DataFrame.")
    if 0 in table.shape:
        raise ValueError(f"{line.expression} is empty: its shape is {table.shape}.")
    return table


def _is_continuous(values: "pd.Series[Any]") -> bool:
    """Whole numbers can name classes, unless there are many or they seldom repeat."""
    distinct = pd.Series(values.dropna().unique()).infer_objects()
    if distinct.dtype.kind not in "iufMm":
        return False
    if distinct.dtype.kind == "f" and (distinct % 1 != 0).any():
        return True
    return len(distinct) > min(_MOST_NUMBERED_CLASSES, max(len(values) / 2, 10))
