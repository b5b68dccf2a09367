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
from nbc45.language import Phrase, tr
from nbc45.magics.line import Line

FLAGS = ("target", "drop")
_MOST_NUMBERED_CLASSES = 30
IS_SOURCE = Phrase("the labels seem to be made from it")


@dataclass(frozen=True)
class Dataset:
    """A pandas or polars frame, and labels whose index names the user's rows."""

    X: Any
    y: "pd.Series[Any]"
    frame: Any  # the same rows, with every column
    is_derived: bool  # the labels are not a column, but were worked out in Python

    @classmethod
    def read(cls, line: Line) -> Self:
        """The rows of the line's table that have a label."""
        frame = _frame(line)
        names = names_of(frame)
        check_unique(names)
        y, source, is_derived = _target(line, frame)
        data = cls(frame, y, frame, is_derived)
        left_out = set(line.columns("drop", names) if "drop" in line.flags else ())
        if source not in data.kept(line) or not is_derived:
            if is_derived and source not in left_out and _differs(frame, source, y):
                say_left_out(source, IS_SOURCE)
            left_out.add(source)
        if clash := left_out.intersection(data.kept(line)):
            raise ValueError(
                tr(
                    "--keep names {columns}, which is dropped or is the target.",
                    columns=listing(clash),
                )
            )
        if not (features := [name for name in names if name not in left_out]):
            raise ValueError(tr("No column is left to predict {target!r} from.", target=y.name))
        na_values = line.items("na_values") if "na_values" in line.flags else DEFAULT_NA_VALUES
        labelled = data._labelled(na_values).columns(features)
        labelled._check_target()
        return labelled

    def kept(self, line: Line) -> list[str]:
        """The columns that the user wants, whatever they look like."""
        return line.columns("keep", names_of(self.frame)) if "keep" in line.flags else []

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
            raise ValueError(tr("No row has a value in {target!r}.", target=self.y.name))
        if not unlabelled.any():
            return self
        counts = {"n": unlabelled.sum(), "total": len(unlabelled)}
        warn(
            Phrase(
                "Dropped {n:,} of {total:,} rows, which have no label in {target!r}.",
                target=self.y.name,
                **counts,
            )
        )
        frame, y = self.pair(np.flatnonzero(~unlabelled))
        return replace(self, X=frame, y=y, frame=frame)

    def _by_name(self) -> Iterator[tuple[str, "pd.Series[Any]"]]:
        return ((str(key), pd.Series(as_raw(self.X[key]))) for key in self.X.columns)

    def _check_target(self) -> None:
        name, n_values = self.y.name, self.y.nunique()
        if n_values == 1:
            warn(
                Phrase(
                    "Every row has the same {target!r}, so there is nothing to tell apart.",
                    target=name,
                )
            )
        if _is_continuous(self.y):
            fault = tr(
                "The target {target!r} is continuous, with {n:,} different values, and a "
                "tree predicts classes. Bin it, as pd.qcut does, or make it a category.",
                target=name,
                n=n_values,
            )
        elif n_values > max(_MOST_NUMBERED_CLASSES, len(self.y) / 2):
            fault = tr(
                "The target {target!r} has {n:,} different values in {total:,} rows, "
                "so it is an identifier or is continuous, and a tree predicts classes.",
                target=name,
                n=n_values,
                total=len(self.y),
            )
        else:
            return
        few = [
            name
            for name, values in self._by_name()
            if 1 < values.nunique() <= _MOST_NUMBERED_CLASSES and not _is_continuous(values)
        ]
        hint = tr("Columns with classes: {columns}.", columns=listing(few[::-1]))
        raise ValueError(f"{fault} {hint}" if few else fault)


def names_of(frame: Any) -> list[str]:
    return [str(key) for key in frame.columns]


def say_left_out(column: str, reason: str) -> None:
    warn(
        Phrase(
            "Left out {column!r}: {reason}. --keep {column} brings it back.",
            column=column,
            reason=reason,
        )
    )


def _differs(frame: Any, name: str, y: "pd.Series[Any]") -> bool:
    """Whether a column has that name and holds something else than the labels."""
    keys = (key for key in frame.columns if str(key) == name)
    return any(not y.equals(pd.Series(as_raw(frame[key]), y.index)) for key in keys)


def _frame(line: Line) -> Any:
    value = line.table()
    table = as_container(value)
    if isinstance(table, np.ndarray) and table.ndim == 2:
        table = pd.DataFrame(table)
    if not hasattr(table, "columns"):
        raise ValueError(
            tr(
                "{table} is a {kind}, not a DataFrame.",
                table=line.expression,
                kind=type(value).__name__,
            )
        )
    if 0 in table.shape:
        raise ValueError(
            tr("{table} is empty: its shape is {shape}.", table=line.expression, shape=table.shape)
        )
    return table


def _target(line: Line, frame: Any) -> tuple["pd.Series[Any]", str, bool]:
    """The labels, the name that they go by, and whether they were given as Python values."""
    names = names_of(frame)
    target = line.text("target") if "target" in line.flags else names[-1]
    if is_derived := pd.api.types.is_list_like(target):
        labels = as_container(target)
        if labels.shape != frame.shape[:1]:
            raise ValueError(
                tr("--target must have {n:,} labels, one for each row.", n=frame.shape[0])
            )
        own = getattr(labels, "name", None)  # as of df.risk, or of df.age > 30
        name = line.flags["target"] if own is None else str(own)
    else:
        name = line.column(target, names)
        labels = frame[frame.columns[names.index(name)]]
    if "target" not in line.flags:
        warn(
            Phrase(
                "Predicting the last column, {target!r}. Choose another with --target.", target=name
            )
        )
    return pd.Series(as_raw(labels), getattr(frame, "index", None), name=name), name, is_derived


def _is_continuous(values: "pd.Series[Any]") -> bool:
    """Whole numbers can name classes, unless there are many or they seldom repeat."""
    distinct = pd.Series(values.dropna().unique()).infer_objects()
    if distinct.dtype.kind not in "iufMm":
        return False
    if distinct.dtype.kind == "f" and (distinct % 1 != 0).any():
        return True
    return len(distinct) > min(_MOST_NUMBERED_CLASSES, max(len(values) / 2, 10))
