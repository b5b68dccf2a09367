"""Labels and weights."""

import enum

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.exceptions import DataConversionWarning

from nbc45.data import missing_labels, read_table

X = np.arange(3.0)[:, None]


@pytest.mark.parametrize(
    ("y", "labels", "kind"),
    [
        ([True, False, True], [False, True], "b"),
        ([70, -3, 70], [-3, 70], "i"),
        (np.array([7, 3, 7], "u1"), [3, 7], "u"),
        ([2**60 + 1, 2**60, 2**60 + 1], [2**60, 2**60 + 1], "i"),
        ([2.0, 1.0, 2.0], [1.0, 2.0], "f"),
        (["2", "10", "2"], ["10", "2"], "O"),
        ([" yes", " no", " yes"], [" no", " yes"], "O"),
        (np.array(["是", "否", "是"]), ["否", "是"], "U"),
        (pd.Series(["b", "a", "b"], index=[2, 1, 0]), ["a", "b"], "O"),
        (pd.Series([7, 3, 7], dtype=object), [3, 7], "i"),
        (pd.Series([7, 3, 7], dtype="Int64"), [3, 7], "i"),
        (pd.Series([7, 3, 7], dtype="int64[pyarrow]"), [3, 7], "i"),
        (pd.Series([True, False, True], dtype="boolean"), [False, True], "b"),
        (pd.Categorical([7, 3, 7]), [3, 7], "i"),
        (pd.Categorical([True, False, True]), [False, True], "b"),
        (pl.Series(["b", "a", "b"]), ["a", "b"], "O"),
    ],
)
def test_labels_keep_their_type_and_pair_by_position(y, labels, kind):
    table = read_table(pd.DataFrame(X), y)
    assert (table.classes.labels.tolist(), table.classes.labels.dtype.kind) == (labels, kind)
    assert table.y.dtype == np.int32
    assert table.y.tolist() == table.classes.encode(y).tolist() == [1, 0, 1]


def test_a_categorical_declares_the_order_and_the_number_of_classes():
    table = read_table(X, pd.Categorical(["a", "c", "a"], categories=["c", "b", "a", "?"]))
    assert (table.classes.labels.tolist(), table.classes.n_declared) == (["c", "a"], 3)
    assert table.y.tolist() == [1, 0, 1]


def test_one_row_and_one_class():
    table = read_table([["a", 1]], ["only"])
    assert (table.X.tolist(), table.classes.labels.tolist()) == ([[0, 1]], ["only"])


def test_unknown_labels_are_marked_and_missing_ones_refused():
    classes = read_table(X, ["<=50K", ">50K", ">50K"]).classes
    assert classes.encode([">50K.", ">50K"]).tolist() == [-1, 1]
    with pytest.raises(ValueError, match="missing labels"):
        classes.encode([">50K", "?"])


def test_missing_labels_are_found():
    assert missing_labels(["a", None, " ?", np.nan, ""]).tolist() == [False, True, True, True, True]
    assert missing_labels([-1, 1], na_values=[-1]).tolist() == [False, False]


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (None, "requires y to be passed"),
        ("risk", "one label for each row, but it is 'risk'"),
        (np.eye(3), r"has the shape \(3, 3\)"),
        ([0, 1], "X has 3 rows, but y has 2"),
        (["a", None, "b"], "missing labels.*1 of 3 rows, at positions 1"),
        (["a", np.nan, "b"], "missing labels"),
        (["a", "?", "b"], "missing labels"),
        (np.array([0, np.nan, 1]), "missing labels"),
        (pd.Categorical(["a", None, "b"]), "missing labels"),
        (pl.Series([0, None, 1]), "missing labels"),
        ([0, np.inf, 1], "infinity"),
        ([0, 0.5, 1], r"y is continuous \(0.5\).*qcut"),
        (["a", 1, "b"], "mixes types"),
        (pd.Categorical(["a", 1, "b"]), "mixes types"),
        (list(enum.Enum("Risk", "low fair high")), "have no order"),
        (pd.Series([[1], [2], [3]]), "single value"),
        (np.ones(3) * 1j, "Complex data not supported"),
    ],
)
def test_bad_labels_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        read_table(X, y)


@pytest.mark.parametrize(
    "wrap", [np.array, pd.DataFrame, list, lambda y: pl.DataFrame(np.array(y))]
)
def test_a_column_of_labels_is_taken_with_a_warning(wrap):
    with pytest.warns(DataConversionWarning, match="A column-vector y was passed"):
        assert read_table(X, wrap([[1], [0], [1]])).y.tolist() == [1, 0, 1]


def test_many_classes_are_doubted_and_too_many_refused():
    with pytest.warns(UserWarning, match="30 classes in 30 rows. Is it continuous"):
        read_table(np.zeros((30, 1)), range(30))
    with pytest.raises(ValueError, match="4,097 classes; the limit is 4,096"):
        read_table(np.zeros((4097, 1)), range(4097))


def test_rows_of_weight_zero_are_dropped_before_types_are_decided():
    table = read_table([["1", "a"], ["junk", "b"], ["2", "c"]], list("xyz"), [0.5, 0, 2])
    assert table.X.tolist() == [[1, 0], [2, 1]]
    assert (table.y.tolist(), table.weights.tolist()) == ([0, 2], [0.5, 2])
    assert (table.classes.labels.tolist(), table.classes.n_declared) == (["x", "y", "z"], 2)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1, 1], "not negative, but is -1.0 at position 1"),
        ([1, 1, np.nan], "is nan at position 2"),
        ([np.inf, 1, 1], "is inf at position 0"),
        ([0, 0, 0], "weight is zero"),
        ([1, 1], r"shape \(2,\), but X has 3 rows"),
        (np.ones((3, 2)), r"shape \(3, 2\)"),
        (["a", "b", "c"], "must hold numbers"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(ValueError, match=message):
        read_table(X, [0, 1, 0], weights)
