"""The same rows give the same table, whatever holds them."""

import collections
import datetime as dt
import io
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from nbc45.data import read_table
from tests.data.intake import NAN, labels_for, printed, read, read_column

COLUMNS = {
    "n": [3, None, 1],
    "x": [0.5, 1.5, None],
    "s": ["b", "a", None],
    "b": [True, None, False],
    "d": [dt.datetime(1970, 1, 1, 0, 0, 2), None, dt.datetime(1970, 1, 1, 0, 0, 1)],
}
ROWS = [list(row) for row in zip(*COLUMNS.values(), strict=True)]
FRAME = pd.DataFrame(COLUMNS)
ENCODED = [[3, 0.5, 1, 1, 2e6], [NAN, 1.5, 0, NAN, NAN], [1, NAN, NAN, 0, 1e6]]
CONTAINERS = {
    "pandas": FRAME,
    "object": FRAME.astype(object),
    "nullable": FRAME.convert_dtypes(),
    "arrow dtypes": pa.table(COLUMNS).to_pandas(types_mapper=pd.ArrowDtype),
    "arrow strings": FRAME.astype({"s": "string[pyarrow]"}),
    "category": FRAME.astype({"s": "category", "b": "category"}),
    "sparse dtype": FRAME.astype({"x": pd.SparseDtype(float)}),
    "shuffled index": FRAME.set_axis([7, 7, 0]),
    "csv": pd.read_csv(io.StringIO(FRAME.to_csv(index=False))),
    "polars": pl.DataFrame(COLUMNS),
    "polars categorical": pl.DataFrame(COLUMNS).cast({"s": pl.Categorical}),
    "polars lazy": pl.LazyFrame(COLUMNS),
    "arrow table": pa.table(COLUMNS),
    "dict of columns": COLUMNS,
    "list of dicts": [dict(zip(COLUMNS, row, strict=True)) for row in ROWS],
    "named tuples": [collections.namedtuple("Row", COLUMNS)(*row) for row in ROWS],
    "records": FRAME.to_records(index=False),
    "list of rows": ROWS,
    "object array": FRAME.to_numpy(),
}


@pytest.mark.parametrize("X", CONTAINERS.values(), ids=CONTAINERS)
def test_every_container_is_read_alike(X):
    table = read_table(X, [0, 1, 0])
    kinds = [column.kind for column in table.schema.columns]
    assert kinds == ["numeric", "numeric", "nominal", "nominal", "datetime"]
    assert_array_equal(table.X, ENCODED)
    assert_array_equal(table.schema.encode(FRAME), ENCODED)
    assert_array_equal(read(FRAME).schema.encode(X), ENCODED)


@pytest.mark.parametrize("dtype", [str, bytes])
def test_an_array_of_strings_is_typed_column_by_column(dtype):
    table = read(np.array([["1.5", "a"], ["?", "b"], ["nan", "a"], ["10", ""]], dtype=dtype))
    assert table.schema.names == ["x0", "x1"]
    assert_array_equal(table.X, [[1.5, 0], [NAN, 1], [NAN, 0], [10, NAN]])


@pytest.mark.parametrize("dtype", ["i1", "u8", "f2", "f4", ">f8", np.longdouble])
def test_numbers_of_any_type_become_column_major_floats(dtype):
    X = read(np.arange(6).reshape(3, 2).astype(dtype)).X
    assert X.dtype == np.float64
    assert X.flags.f_contiguous
    assert_array_equal(X, [[0, 1], [2, 3], [4, 5]])


def test_masked_cells_are_gaps():
    assert_array_equal(read(np.ma.masked_equal([[1, 9], [2, 3]], 9)).X, [[1, NAN], [2, 3]])


@pytest.mark.parametrize(
    "X",
    [
        pl.DataFrame({"c": pl.Series(["high", None, "low"], dtype=pl.Enum(["low", "high"]))}),
        pa.table({"c": pd.Categorical(["high", None, "low"], ["low", "high"], True)}).to_pandas(
            types_mapper=pd.ArrowDtype
        ),
    ],
    ids=["polars enum", "arrow dictionary"],
)
def test_declared_order_survives_other_libraries(X):
    table = read(X)
    assert table.schema.columns[0].kind == "ordinal"
    assert_array_equal(table.X[:, 0], [1, NAN, 0])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2**60 + 1, str(2**60 + 1)),
        (Decimal("1.25"), "1.25"),
        (dt.date(2024, 2, 29), "2024-02-29"),
        (dt.datetime(2024, 2, 29, 8, tzinfo=dt.UTC), "2024-02-29 08:00:00+00:00"),
        (dt.timedelta(hours=36), "1 days 12:00:00"),
        (dt.time(8, 30), "0 days 08:30:00"),
    ],
)
@pytest.mark.parametrize(
    "build",
    [
        pl.DataFrame,
        pa.table,
        lambda columns: pd.DataFrame(columns, dtype=object),
        lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    ],
    ids=["polars", "arrow", "objects", "arrow dtypes"],
)
def test_database_types_keep_their_value_beside_a_null(build, value, text):
    table = read_table(build({"c": [value, None]}), [0, 1])
    assert table.schema.columns[0].kind != "nominal"
    assert printed(table.schema.columns[0], table.X[:, 0]) == [text, "?"]


@pytest.mark.parametrize(
    "cells",
    [[[1], None, [2], [1]], pd.array([[1], None, [2], [1]], pd.ArrowDtype(pa.list_(pa.int8())))],
)
def test_lists_in_cells_count_as_their_text(cells):
    assert printed(*read_column(cells)) == ["[1]", "?", "[2]", "[1]"]


def test_nested_polars_cells_count_as_their_text():
    table = read(pl.DataFrame({"c": [{"a": 1, "b": 2}, None]}))
    assert printed(table.schema.columns[0], table.X[:, 0]) == ["{'a': 1, 'b': 2}", "?"]


@pytest.mark.parametrize("wrap", [np.asarray, lambda X: pd.DataFrame(X, copy=False)])
def test_floats_are_not_copied(wrap):
    X = np.random.default_rng(0).random((50, 3))
    table = read(wrap(X))
    assert np.shares_memory(table.X, X)
    assert np.shares_memory(table.schema.encode(wrap(X), used=[0, 2]), X)


def test_a_mixed_frame_needs_little_more_than_one_matrix():
    values = np.arange(20_000) % 7
    X = pd.DataFrame({j: [values, values / 2, pd.Categorical(values)][j % 3] for j in range(60)})
    tracemalloc.start()
    table = read(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.15 * table.X.nbytes


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
@pytest.mark.parametrize("container", [sparse.csr_array, sparse.csr_matrix])
@pytest.mark.parametrize("dtype", [float, int, bool])
def test_sparse_input_stays_sparse(layout, container, dtype):
    dense = np.array([[0, 2, 0], [1, 0, 3]], dtype=dtype)
    X = read(container(dense).asformat(layout)).X
    assert isinstance(X, sparse.csr_array)
    assert X.dtype == np.float64
    assert_array_equal(X.toarray(), dense)


def test_repeated_sparse_entries_are_summed_in_a_copy():
    X = sparse.csr_array(([1, 2, 4], [1, 0, 1], [0, 3]), shape=(1, 2))
    encoded = read(X).X
    assert (encoded.indices.tolist(), encoded.data.tolist()) == ([0, 1], [2, 5])
    assert (X.indices.tolist(), X.data.tolist()) == ([1, 0, 1], [1, 2, 4])


def test_options_mean_the_same_for_sparse_input():
    dense = np.array([[0, 7, 1], [-9, 0, 0], [2, -3, -9], [0, 7, 0.5]])
    options = {"categorical_features": [1], "na_values": [-9], "sample_weight": [1, 1, 1, 0]}
    X = sparse.csr_array(dense)
    table, expected = read(X, **options), read(dense, **options)
    assert table.schema == expected.schema
    assert_array_equal(table.X.toarray(), [[0, 2, 1], [NAN, 1, 0], [2, 0, NAN]])
    assert_array_equal(table.schema.encode(X).toarray(), expected.schema.encode(dense))
    assert_array_equal(X.toarray(), dense)
    with pytest.raises(ValueError, match="cannot hold 0"):
        read(X, na_values=[0])


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (np.arange(2), "Reshape your data"),
        (pd.Series([1, 2]), "Reshape your data"),
        (np.zeros((2, 2, 2)), r"its shape is \(2, 2, 2\)"),
        ([[1, 2], [3]], "Row 1 of X has 1 values, but row 0 has 2"),
        ("table.csv", "must be a table.*not str"),
        (None, "must be a table.*not NoneType"),
        (np.zeros((0, 3)), "no rows"),
        (np.zeros((2, 0)), r"0 feature\(s\)"),
        (np.ones((2, 1)) * 1j, "Complex data not supported"),
        (sparse.csr_array(np.ones((2, 1)) * 1j), "Complex data not supported"),
        (pd.DataFrame(np.eye(2), columns=["a", "a"]), "duplicate column names: 'a'"),
        (np.broadcast_to(0.0, (50_000_001, 1)), "50,000,001 rows; the limit is 50,000,000"),
        (sparse.csr_array((2, 2_000_001)), "2,000,001 columns; the limit is 2,000,000"),
    ],
)
def test_what_is_not_a_table_is_refused(X, message):
    with pytest.raises(ValueError, match=message):
        read_table(X, [0, 1])


def test_the_input_is_left_as_it_was():
    X = np.array([[1.0, -9], [-9, 2]])
    assert_array_equal(read_table(X, labels_for(X), na_values=[-9]).X, [[1, NAN], [NAN, 2]])
    assert_array_equal(X, [[1, -9], [-9, 2]])
