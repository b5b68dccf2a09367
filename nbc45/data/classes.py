"""The labels to predict."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from nbc45.arrays import Bools, Floats, Ints
from nbc45.data.cells import DEFAULT_NA_VALUES, Gaps
from nbc45.data.distinct import factorize
from nbc45.data.limits import MAX_CLASSES, check_limit
from nbc45.data.messages import Phrasing, listing, nearest, warn
from nbc45.data.source import Raw, as_container, as_raw
from nbc45.data.spellings import likeness
from nbc45.data.variants import check_spelling, unmistakable, usual_spellings

#: So many whole numbers are amounts, unless they number the classes with few gaps.
_MANY_NUMBERS = 50
_BIN_IT = "A tree predicts classes; bin a quantity first, as pd.qcut(y, 4, labels=False) does."


@dataclass(frozen=True, eq=False)
class Classes:
    """The classes of a fitted model.

    Attributes
    ----------
    labels : ndarray
        The classes that occur in `y`, in the order that settles ties: as declared, else sorted.
    n_declared : int
        The number of declared categories, or else of classes that have weight.
    """

    labels: NDArray[Any]
    n_declared: int

    def encode(self, y: Any, na_values: Any = DEFAULT_NA_VALUES) -> Ints:
        """Return each label's position in `labels`, or -1 if it is not there. Refuse gaps."""
        codes, values = _factorize(_as_labels(y))
        positions = {label: k for k, label in enumerate(self.labels.tolist())}
        alike = unmistakable(positions)
        found = np.array(
            [
                positions.get(v, alike.get(likeness(v), -1) if isinstance(v, str) else -1)
                for v in values.tolist()
            ],
            dtype=np.int32,
        )
        _refuse_missing(codes, _marked(values, Gaps(na_values)) & (found < 0))
        return found[codes]

    def positions(self, names: Iterable[Any]) -> list[int | None]:
        """Find classes that are given as themselves, as text, or in other case or spacing."""
        values = self.labels.tolist()
        exact = {key: k for k, value in enumerate(values) for key in (str(self.labels[k]), value)}
        keys = [name if isinstance(name, Hashable) else str(name) for name in names]
        found = [exact.get(key, exact.get(str(key))) for key in keys]
        taken = set(found)  # by a name that is spelled exactly, which no other may override
        free = {word: k for word, k in unmistakable(values).items() if k not in taken}
        return [
            free.get(likeness(str(key))) if k is None else k
            for key, k in zip(keys, found, strict=True)
        ]

    def find(self, label: Any) -> int:
        """Return the position of one class, and refuse a label that names none."""
        if (position := self.positions([label])[0]) is None:
            raise ValueError(f"There is no class {label!r}{nearest(label, self.labels)}")
        return position


def missing_labels(y: Any, na_values: Any = DEFAULT_NA_VALUES) -> Bools:
    """Tell which rows have no label: a null, or text that is in `na_values`."""
    codes, values = _factorize(_as_labels(y))
    return np.append(_marked(values, Gaps(na_values)), True)[codes]


def read_classes(y: Any, weights: Floats, gaps: Gaps) -> tuple[Classes, NDArray[np.int32]]:
    """Return the classes in `y`, and each row's position among them."""
    raw, name = _as_labels(y), Phrasing.current().target
    if len(raw) != len(weights):
        raise ValueError(f"X has {len(weights):,} rows, but y has {len(raw):,} labels.")
    codes, values = _factorize(raw)
    marked = _marked(values, gaps)
    _refuse_missing(codes, marked)

    if isinstance(raw, pd.Categorical):
        order = np.flatnonzero(np.bincount(codes))
        n_declared = len(values) - int(marked.sum())
        _check_sortable(values[order])
    else:
        _check_discrete(values, len(codes))
        _check_sortable(values)
        if len(values) <= 2 * MAX_CLASSES and isinstance(values[0], str):
            merged, usual = pd.factorize(np.array(usual_spellings(values.tolist(), codes), object))
            codes, values = merged.take(codes), usual.astype(values.dtype)
        order = np.argsort(values)
        n_declared = len(values) if weights.all() else len(np.unique(codes[weights > 0]))
    check_limit(len(order), MAX_CLASSES, name, "classes", f"Is it continuous? {_BIN_IT}")
    if len(order) > max(20, len(codes) / 2):
        counts = f"{len(order):,} classes in {len(codes):,} rows"
        warn(f"{name} has {counts}. Is it continuous? {_BIN_IT}")
    labels = values[order]
    if labels.dtype.kind in "OU":
        check_spelling(name, labels.tolist(), is_target=True)
    ranks = np.empty(len(values), dtype=np.int32)
    ranks[order] = np.arange(len(order))
    return Classes(labels, n_declared), ranks.take(codes)


def _as_labels(y: Any) -> Raw:
    if y is None:
        raise ValueError("This classifier requires y to be passed, but the target y is None.")
    labels = as_container(y)
    if sparse.issparse(labels):
        raise ValueError("y should be a 1d array of labels, not a sparse matrix.")
    if len(labels.shape) == 2 and labels.shape[1] == 1:
        from sklearn.exceptions import DataConversionWarning

        warn(
            "A column-vector y was passed when a 1d array was expected. Its one column is used.",
            DataConversionWarning,
        )
        labels = labels[:, 0] if isinstance(labels, np.ndarray) else labels[labels.columns[0]]
    if len(labels.shape) != 1:
        given = f"has the shape {labels.shape}" if labels.shape else f"is {listing([y])}"
        raise ValueError(f"y should be a 1d array with one label for each row, but it {given}.")
    if getattr(labels.dtype, "kind", None) == "c":
        raise ValueError("Complex data not supported, in y.")
    return as_raw(labels)


def _factorize(raw: Raw) -> tuple[Ints, NDArray[Any]]:
    """Factorize labels, giving the distinct ones the NumPy dtype that suits them."""
    try:
        codes, distinct = factorize(raw)
    except TypeError:
        raise ValueError("Unknown label type: each label must be a single value.") from None
    if isinstance(raw, np.ndarray) and raw.dtype.kind not in "OT":
        return codes, np.asarray(distinct, dtype=raw.dtype)
    values = np.asarray(distinct, dtype=object if raw.dtype.kind == "T" else None)
    if values.dtype.kind == "O" and not any(isinstance(v, str | bytes | tuple) for v in values):
        typed = np.array(values.tolist())
        values = typed if typed.tolist() == values.tolist() else values
    return codes, values


def _marked(values: NDArray[Any], gaps: Gaps) -> Bools:
    """Tell which values mark a gap. Numbers never do: -1 may be a gap in X and a class in y."""
    if values.dtype.kind not in "OU":
        return np.zeros(len(values), dtype=bool)
    return np.array(
        [isinstance(v, str) and v.strip() in gaps.texts for v in values.tolist()], dtype=bool
    )


def _refuse_missing(codes: Ints, marked: Bools) -> None:
    if marked.any() or codes.min(initial=0) < 0:
        rows = np.flatnonzero(np.append(marked, True)[codes])
        if len(rows):
            raise ValueError(
                f"y has missing labels (None, NaN or one of na_values) in {len(rows):,} of "
                f"{len(codes):,} rows, at positions {listing(rows.tolist())}. Drop those rows."
            )


def _check_discrete(values: NDArray[Any], n_rows: int) -> None:
    if values.dtype.kind == "f":
        if np.isinf(values).any():
            raise ValueError(
                f"{Phrasing.current().target} contains infinity, which is not a class."
            )
        if len(fractions := values[values != np.floor(values)]):
            shown = listing(map(float, fractions))
            raise ValueError(f"Unknown label type: y is continuous ({shown}). {_BIN_IT}")
    is_many = values.dtype.kind in "iuf" and len(values) > min(_MANY_NUMBERS, max(20, n_rows / 2))
    if is_many and float(values.max()) - float(values.min()) > 2 * len(values):
        raise ValueError(
            f"Unknown label type: y is continuous, with {len(values):,} different numbers from "
            f"{values.min():g} to {values.max():g}. {_BIN_IT} If they do name classes, pass "
            "pd.Categorical(y)."
        )


def _check_sortable(values: NDArray[Any]) -> None:
    """Refuse labels that `classes_` could not list in order."""
    if values.dtype.kind != "O":
        return
    examples = {str if isinstance(v, str) else type(v): v for v in values}
    remedy = "Convert it with .astype(str)."
    if len(examples) > 1:
        name, shown = Phrasing.current().target, listing(examples.values())
        raise ValueError(f"Unknown label type: {name} mixes types ({shown}). {remedy}")
    try:
        sorted(values[:2])
    except TypeError:
        raise ValueError(f"Unknown label type: {listing(values)} have no order. {remedy}") from None
