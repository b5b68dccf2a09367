"""Parameters and labels as JSON. What JSON lacks is {tag: content}, from a closed list of tags."""

import copy
import datetime as dt
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from nbc45.export.saving import version_1
from nbc45.export.saving.checks import invalid, require
from nbc45.learning.folds import seed_of

_NULLS = {"NA": pd.NA, "NaT": pd.NaT}


class UnsavedSplitter:
    """Stands for a splitter, which only a new fit would need."""

    def __init__(self, description: str) -> None:
        self.description = str(description)

    def __repr__(self) -> str:
        return self.description

    def split(self, *rows: Any, **more: Any) -> None:
        raise ValueError(f"{self} was not saved. To fit again, give it with set_params(cv=...).")


def value_to_json(value: Any) -> Any:
    """Raise a TypeError for a value that has no JSON form."""
    match value:
        case np.bool_() | np.integer() | np.floating() | np.str_():
            return value_to_json(value.item())
        case float() if not math.isfinite(value):
            return {"float": str(value)}
        case None | str() | int() | float():
            return value
        case list():
            return list(map(value_to_json, value))
        case tuple() | range():
            return {"tuple": value_to_json(list(value))}
        case set() | frozenset():
            return {"set": value_to_json(sorted(value, key=repr))}
        case dict():
            return {"dict": value_to_json([list(item) for item in value.items()])}
        case np.ndarray() | pd.Index():
            tag = "objects" if value.dtype.kind == "O" else "array"
            return {tag: value_to_json(value.tolist())}
        case pd.Series():
            return {"series": value_to_json([value.tolist(), value.index.tolist()])}
        case pd.DataFrame():
            cells = value.astype(object).to_numpy().tolist()
            return {"frame": value_to_json([cells, value.index.tolist(), value.columns.tolist()])}
    return _object_to_json(value)


def value_from_json(form: Any) -> Any:
    if isinstance(form, list):
        return list(map(value_from_json, form))
    if not isinstance(form, dict):
        return form
    require(len(form) == 1 and form.keys() <= _READERS.keys(), "value", form)
    ((tag, content),) = form.items()
    try:
        return _READERS[tag](value_from_json(content))
    except (TypeError, ValueError, LookupError):
        raise invalid(tag, content) from None


def _object_to_json(value: Any) -> Any:
    if value is pd.NA or value is pd.NaT:
        return {"null": "NA" if value is pd.NA else "NaT"}
    if isinstance(value, dt.date):
        return {"timestamp" if isinstance(value, dt.datetime) else "date": value.isoformat()}
    if isinstance(value, pd.Interval):
        return {"interval": value_to_json([value.left, value.right, value.closed])}
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, np.random.RandomState):  # the seed that the next fit would draw from it
        return seed_of(copy.deepcopy(value))
    if hasattr(value, "split"):
        return {"unsaved": repr(value)}
    raise TypeError(f"a {type(value).__name__} has no JSON form")


_READERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "array": np.array,
    "objects": lambda items: np.array(items, object),
    "series": lambda parts: pd.Series(parts[0], parts[1]),
    "frame": lambda parts: pd.DataFrame(parts[0], parts[1], parts[2]),
    "null": _NULLS.__getitem__,
    "timestamp": pd.Timestamp,
    "date": dt.date.fromisoformat,
    "interval": lambda parts: pd.Interval(*parts),
    "bytes": bytes.fromhex,
    "unsaved": UnsavedSplitter,
    # Only version 1 has these two.
    "random_state": version_1.random_state,
    "splitter": version_1.splitter,
}
