"""A stored model holds no values of the columns that it never tests. New rows bring them back."""

import contextlib
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nbc45.data import Schema, read_table
from nbc45.data.source import Source


def with_untested_columns(schema: Schema, X: Any) -> Schema:
    """The schema, with the categories that a stored model lacks read from the rows `X`."""
    columns, source = list(schema.columns), Source(X)
    is_named = schema.named and source.named
    places = {label: j for j, label in enumerate(source.labels or ())}
    for j, column in enumerate(columns):
        place = places.get(column.name, source.n_columns) if is_named else j
        is_blank = column.kind in ("nominal", "ordinal") and not column.categories
        if not is_blank or column.ignored or place >= source.n_columns:
            continue
        alone = pd.DataFrame({column.name: source.column(place)})
        for forced in (None, [0]):  # codes are categories only if they are said to be
            options: dict[str, Any] = {
                "categorical_features": forced,
                "na_values": schema.na_values,
            }
            with contextlib.suppress(ValueError):
                found = read_table(alone, np.zeros(len(alone)), **options).schema.columns[0]
                if found.categories:
                    columns[j] = found
                    break
    return replace(schema, columns=tuple(columns))
