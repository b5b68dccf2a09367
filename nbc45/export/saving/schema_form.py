"""Schemas and classes as plain JSON values, checked on the way back in."""

import datetime as dt
import math
from dataclasses import MISSING, fields
from typing import Any, get_args

import numpy as np
import pandas as pd

from nbc45.data.classes import Classes
from nbc45.data.column import Column, ColumnKind
from nbc45.data.limits import MAX_CATEGORIES, MAX_CLASSES, MAX_COLUMNS
from nbc45.data.messages import listing
from nbc45.data.schema import Schema
from nbc45.export.saving.checks import invalid, require
from nbc45.export.saving.values import value_from_json, value_to_json

_DEFAULTS = {f.name: f.default for f in fields(Column) if f.default is not MISSING}
_LONGEST_LABEL = 10_000
_LABEL_TYPES = (str, int, float, bytes, dt.date, pd.Interval)


def schema_to_json(schema: Schema) -> dict[str, Any]:
    """Return a schema as lists, dicts and scalars. A column's defaults are left out."""
    return {
        "columns": [_column_to_json(column) for column in schema.columns],
        "na_values": list(schema.na_values),
        "named": schema.named,
    }


def schema_from_json(form: Any) -> Schema:
    """Rebuild a schema, or raise a ValueError that names what is wrong."""
    require(_has_keys(form, {"columns", "na_values", "named"}), "schema", form)
    listed = form["columns"]
    require(isinstance(listed, list) and 0 < len(listed) <= MAX_COLUMNS, "columns", listed)
    require(_are_scalars(form["na_values"]), "na_values", form["na_values"])
    require(isinstance(form["named"], bool), "named", form["named"])
    schema = Schema(tuple(map(_column_from_json, listed)), tuple(form["na_values"]), form["named"])
    require(not schema.named or len(set(schema.names)) == len(listed), "names", schema.names)
    return schema


def classes_to_json(classes: Classes) -> dict[str, Any]:
    """Return classes as lists, dicts and scalars."""
    dtype = classes.labels.dtype
    labels = (classes.labels.astype(str) if dtype.kind == "M" else classes.labels).tolist()
    if dtype.kind == "m" or not _are_labels(labels):
        raise ValueError(
            f"Labels such as {listing(classes.labels[:1])} cannot be saved as JSON. "
            "Fit on y.astype(str), or use pickle."
        )
    return {"labels": value_to_json(labels), "dtype": dtype.str, "n_declared": classes.n_declared}


def classes_from_json(form: Any) -> Classes:
    """Rebuild classes, or raise a ValueError that names what is wrong."""
    require(_has_keys(form, {"labels", "dtype", "n_declared"}), "classes", form)
    listed, n_declared = value_from_json(form["labels"]), form["n_declared"]
    require(_are_labels(listed) and 0 < len(set(listed)) == len(listed), "labels", listed)
    require(len(listed) <= MAX_CLASSES, "number of labels", len(listed))
    require(type(n_declared) is int and 0 < n_declared < 2**31, "n_declared", n_declared)
    try:
        dtype = np.dtype(str(form["dtype"]))
        require(dtype.kind in "biufSUOM" and dtype.itemsize <= 4 * _LONGEST_LABEL, "dtype", dtype)
        classes = Classes(np.array(listed, dtype=dtype), n_declared)
        np.sort(classes.labels)  # as `classes_` must
    except (TypeError, ValueError, OverflowError, SyntaxError):
        raise invalid("labels", form) from None
    require(classes_to_json(classes) == form, "labels", form)
    return classes


def _are_labels(values: Any) -> bool:
    return isinstance(values, list) and any(
        all(isinstance(value, kind) for value in values) for kind in _LABEL_TYPES
    )


def _column_to_json(column: Column) -> dict[str, Any]:
    form: dict[str, Any] = {"name": column.name, "kind": column.kind}
    for key, default in _DEFAULTS.items():
        if (value := getattr(column, key)) != default:
            form[key] = list(value) if key == "categories" else value
    return form


def _column_from_json(form: Any) -> Column:
    require(isinstance(form, dict), "column", form)
    given = _DEFAULTS | {"categories": []} | form
    require(_has_keys(given, {"name", "kind", *_DEFAULTS}), "column", form)
    kind, categories, origin = given["kind"], given["categories"], given["origin"]
    by_name = kind in ("nominal", "ordinal")
    checks = {
        "name": isinstance(given["name"], str),
        "kind": kind in get_args(ColumnKind),
        "categories": _are_distinct(categories) and len(categories) <= MAX_CATEGORIES * by_name,
        "ignored": isinstance(given["ignored"], bool),
        "origin": origin is None or (type(origin) is int and abs(origin) < 1e301 and not by_name),
        "unit": given["unit"] in ("us", "ns"),
        "zone": given["zone"] is None or (kind == "datetime" and _is_zone(given["zone"])),
        "float32": isinstance(given["float32"], bool),
    }
    for key, holds in checks.items():
        require(holds, f"{key} of column {given['name']!r}", given[key])
    return Column(**given | {"categories": tuple(categories)})


def _has_keys(form: Any, keys: set[str]) -> bool:
    return isinstance(form, dict) and form.keys() == keys


def _are_scalars(values: Any) -> bool:
    return isinstance(values, list) and all(
        isinstance(v, str | int) or (isinstance(v, float) and math.isfinite(v)) for v in values
    )


def _are_distinct(values: Any) -> bool:
    return _are_scalars(values) and len(set(values)) == len(values)


def _is_zone(name: Any) -> bool:
    if not isinstance(name, str) or name.startswith("dateutil/"):  # that prefix opens any file
        return False
    try:
        pd.Timestamp(0, tz=name)
    except (KeyError, ValueError, OSError):
        return False
    return True
