"""One view, column by column, of every kind of table that users pass."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from nbc45.arrays import Floats, Matrix
from nbc45.data.cells import Gaps
from nbc45.data.limits import MAX_COLUMNS, MAX_ROWS, check_limit
from nbc45.data.quantities import EXACT

#: One column as given: a 1-D NumPy array or a pandas extension array.
Raw: TypeAlias = Any


class Source:
    """A table as given. Nothing is converted until it is asked for.

    `labels` are a frame's column labels as text, and None for other tables. The table is `named`
    unless it has no labels or they are pandas' default, 0, 1, 2...
    """

    def __init__(self, X: Any) -> None:
        self.table = table = as_table(X)
        self.is_sparse: bool = sparse.issparse(table)
        self.n_rows: int = table.shape[0]
        self.n_columns: int = table.shape[1]
        check_limit(self.n_rows, MAX_ROWS, "X", "rows")
        check_limit(self.n_columns, MAX_COLUMNS, "X", "columns")
        keys: Any = getattr(table, "columns", None)
        self.keys: Any = keys.tolist() if isinstance(keys, pd.Index) else keys
        self.labels = None if keys is None else [str(key) for key in self.keys]
        self.named = keys is not None and self.keys != list(range(self.n_columns))

    def column(self, position: int) -> Raw:
        """Return one column. Its label, if it has one, must not be repeated."""
        if self.is_sparse:
            return self.table[:, [position]].toarray().ravel()
        if self.labels is None:
            return self.table[:, position]
        return as_raw(self.table[self.keys[position]])

    def number_type(self) -> np.dtype[Any] | None:
        """Return the one dtype of a table of numbers that float64 holds exactly, or else None."""
        dtype: np.dtype[Any]
        if isinstance(self.table, pd.DataFrame):
            dtype, *others = self.table.dtypes.tolist()
            if not isinstance(dtype, np.dtype) or any(other != dtype for other in others):
                return None
        elif self.labels is None:
            dtype = self.table.dtype
        else:
            return None
        if self.is_sparse or dtype.kind == "f":
            return dtype
        if dtype.kind not in "iu" or not self.n_rows:
            return None
        values = np.asarray(self.table)
        return dtype if int(values.min()) >= -EXACT and int(values.max()) <= EXACT else None

    def numbers(self, gaps: Gaps, order: Literal["F", "K"] = "K") -> Matrix:
        """Return a table that has a `number_type` as float64. Only a copy gets the `order`."""
        if not self.is_sparse:
            values = self.table if self.labels is None else self.table.to_numpy()
            return _as_floats(values, gaps, order)
        if 0 in gaps.numbers:
            raise ValueError("na_values cannot hold 0 for sparse input, which would become dense.")
        matrix = sparse.csr_array(self.table)
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        matrix.data = _as_floats(matrix.data, gaps, order)
        return matrix


def _as_floats(values: NDArray[Any], gaps: Gaps, order: Literal["F", "K"]) -> Floats:
    if values.dtype == np.float64 and not gaps.numbers:
        return values
    floats = values.astype(np.float64, order=order)
    for number in gaps.numbers:
        floats[values == number] = np.nan
    return floats


def is_polars(data: Any) -> bool:
    """Tell a polars frame or series, without importing polars."""
    return type(data).__module__.startswith("polars.")


def as_container(data: Any) -> Any:
    """Return rows or labels in a pandas, polars, SciPy or NumPy container."""
    if type(data) is np.ndarray and data.dtype.names is None:
        return data
    if isinstance(data, pd.DataFrame | pd.Series) or sparse.issparse(data):
        return data
    if is_polars(data):
        return data.collect() if hasattr(data, "collect") else data
    if isinstance(data, pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(data)
    if isinstance(data, Mapping):
        return pd.DataFrame(dict(data))
    if isinstance(data, np.ndarray) and data.dtype.names:
        return pd.DataFrame(data)
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data)
    if type(data).__module__.startswith("pyarrow."):
        return data.to_pandas(integer_object_nulls=True)
    if isinstance(data, list | tuple):
        if data and (isinstance(data[0], Mapping | pd.Series) or hasattr(data[0], "_fields")):
            return pd.DataFrame(list(data), dtype=object)
        return np.array(data, dtype=object)  # or NumPy would turn NaN beside text into "nan"
    return np.asarray(data)


def as_table(X: Any) -> Any:
    """Return `X` in a two-dimensional container, or say why it is not a table."""
    table = as_container(X)
    if len(table.shape) != 2:
        raise ValueError(_not_a_table(X, table))
    if table.shape[1] == 0:
        raise ValueError(
            f"Found 0 feature(s) (shape={table.shape}) while a minimum of 1 is required. "
            "If the table came from a file, check that its separator was recognised."
        )
    if sparse.issparse(table) and table.dtype.kind == "c":
        raise ValueError("Complex data not supported.")
    return table


def _not_a_table(X: Any, table: Any) -> str:
    if not table.shape:
        return f"X must be a table, such as a DataFrame or a 2-D array, not {type(X).__name__}."
    if isinstance(X, list | tuple) and all(isinstance(row, list | tuple | np.ndarray) for row in X):
        for position, row in enumerate(X):
            if len(row) != len(X[0]):
                return f"Row {position} of X has {len(row)} values, but row 0 has {len(X[0])}."
    return (
        f"X must have rows and columns, but its shape is {table.shape}. Reshape your data: "
        "df[['name']] or X.reshape(-1, 1) for one column, df.iloc[[i]] or [row] for one row."
    )


def as_raw(series: Any) -> Raw:
    """Return the values of a pandas or polars series, or of a 1-D array."""
    if isinstance(series, np.ndarray):
        return series
    if not isinstance(series, pd.Series):
        return _from_polars(series)
    dtype = series.dtype
    holds_objects = isinstance(dtype, pd.StringDtype) and dtype.storage == "python"
    if holds_objects or isinstance(dtype, np.dtype | pd.SparseDtype):
        return np.asarray(series.values)
    if isinstance(dtype, pd.ArrowDtype) and (dtype.kind in "Mm" or "dictionary" in dtype.name):
        arrow: Any = series.array
        return as_raw(arrow.__arrow_array__().to_pandas(date_as_object=False))
    return series.array


def _from_polars(series: Any) -> Raw:
    dtype = series.dtype
    if type(dtype).__name__ == "Enum":
        codes = series.to_physical().cast(int).fill_null(-1).to_numpy()
        return pd.Categorical.from_codes(codes, dtype.categories.to_list(), ordered=True)
    if dtype.is_nested():
        return np.fromiter(series.to_list(), object)
    if dtype.is_integer() and series.has_nulls():
        return pd.arrays.IntegerArray(series.fill_null(0).to_numpy(), series.is_null().to_numpy())
    if zone := getattr(dtype, "time_zone", None):
        return pd.DatetimeIndex(series.to_numpy(), tz="UTC").tz_convert(zone).array
    return series.to_numpy()
