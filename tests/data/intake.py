"""Shortcuts for reading one column."""

import numpy as np
import pandas as pd

from nbc45.data import read_table

NAN = np.nan


def labels_for(X):
    return np.arange(np.shape(X)[0]) % 2


def read(X, **options):
    return read_table(X, labels_for(X), **options)


def frame(values):
    return pd.DataFrame({"c": pd.Series(values, dtype=object) if type(values) is list else values})


def read_column(values, **options):
    """Return the column and its encoded rows, which encoding them afresh must reproduce."""
    X = frame(values)
    table = read(X, **options)
    np.testing.assert_array_equal(table.schema.encode(X), table.X)
    return table.schema.columns[0], table.X[:, 0]


def recode(fitted, given, **options):
    return read(frame(fitted), **options).schema.encode(frame(given))[:, 0]


def printed(column, encoded):
    return [column.text(code) for code in encoded]
