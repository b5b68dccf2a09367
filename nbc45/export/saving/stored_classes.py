"""The classes of a model as JSON, with their NumPy type."""

import datetime as dt
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from msgspec import Meta, Struct

from nbc45.data import Classes
from nbc45.data.limits import MAX_CLASSES
from nbc45.data.messages import listing
from nbc45.export.saving.checks import invalid, require
from nbc45.export.saving.values import value_from_json, value_to_json

_LONGEST_LABEL = 10_000
_LABEL_TYPES = (str, int, float, bytes, dt.date, pd.Interval)


class StoredClasses(Struct, forbid_unknown_fields=True):
    labels: Annotated[list[Any], Meta(min_length=1, max_length=MAX_CLASSES)]
    dtype: str
    n_declared: Annotated[int, Meta(gt=0, lt=2**31)]

    @classmethod
    def of(cls, classes: Classes) -> Self:
        dtype = classes.labels.dtype
        labels = (classes.labels.astype(str) if dtype.kind == "M" else classes.labels).tolist()
        if dtype.kind == "m" or not _are_labels(labels):
            raise ValueError(
                f"Labels such as {listing(classes.labels[:1])} cannot be saved as JSON. "
                "Fit on y.astype(str), or use pickle."
            )
        return cls(value_to_json(labels), dtype.str, classes.n_declared)

    def classes(self) -> Classes:
        listed = value_from_json(self.labels)
        require(_are_labels(listed) and len(set(listed)) == len(listed), "labels", listed)
        try:
            dtype = np.dtype(self.dtype)
            is_plain = dtype.kind in "biufSUOM" and dtype.itemsize <= 4 * _LONGEST_LABEL
            require(is_plain, "dtype", dtype)
            classes = Classes(np.array(listed, dtype=dtype), self.n_declared)
            np.sort(classes.labels)  # as `classes_` must
        except (TypeError, ValueError, OverflowError, SyntaxError):
            raise invalid("labels", self) from None
        require(self.of(classes) == self, "labels", self)
        return classes


def _are_labels(values: list[Any]) -> bool:
    return any(all(isinstance(value, kind) for value in values) for kind in _LABEL_TYPES)
