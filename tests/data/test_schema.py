"""New rows against the fitted columns."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from tests.data.intake import NAN, read, recode

X = pd.DataFrame({"age": [30, 40], "job": ["clerk", "smith"], "pay": [1.5, 2.5]})
ENCODED = [[30, 0, 1.5], [40, 1, 2.5]]


@pytest.fixture
def schema():
    return read(X).schema


@pytest.mark.parametrize(
    ("fitted", "given", "expected"),
    [
        (pd.Categorical(["a", "b"]), pd.Categorical(["b", "a"], ["z", "b", "a"]), [1, 0]),
        (["a", "b"], [" b", "new", None, "?"], [1, NAN, NAN, NAN]),
        (["a", "b"], np.full(2, NAN), [NAN, NAN]),
        (pd.Categorical(["lo", "hi"], ["lo", "hi"], True), ["hi", "lo", "mid"], [1, 0, NAN]),
        (pd.Categorical([10, 20]), np.array([20.0, 0, NAN]), [1, NAN, NAN]),
        (pd.Categorical([10, 20]), ["20", "10.0", "?"], [1, 0, NAN]),
        (pd.Categorical(["10", "20"]), np.array([20, 10]), [1, 0]),
        (pd.Categorical(["007", "7"]), ["7", "007", "07"], [1, 0, NAN]),
        (np.array([True]), ["TRUE", "false", 1, 0.0], [1, 0, 1, 0]),
        (["false", "true"], np.array([True, False]), [1, 0]),
        (["v5", "v7"], pd.Categorical(["v7"], [f"v{k}" for k in range(2000)]), [1]),
        ([1.5], ["2", "?", True], [2, NAN, 1]),
        ([1.5], pd.Categorical([7, 3], [7, "unused", 3]), [7, 3]),
        (["2024-01-01"], np.full(1, NAN), [NAN]),
        ([None], ["a", 1], [NAN, NAN]),
    ],
)
def test_cells_match_by_value_and_unseen_categories_are_gaps(fitted, given, expected):
    assert_array_equal(recode(fitted, given), expected)


def test_a_known_category_with_another_mark_is_pointed_out():
    with pytest.warns(UserWarning, match="'c' has 'Private.' where it had 'Private' at fit"):
        assert_array_equal(recode(["Private"], ["Private.", "Private"]), [NAN, 0])


@pytest.mark.parametrize(
    ("fitted", "given", "message"),
    [
        ([1.5], ["2", "n/a"], "holds numbers, but was given 'n/a'.*na_values"),
        ([1.5], pd.to_datetime(["2024-01-01"]), "holds numbers, but was given dates"),
        (["2024-01-01"], np.array([20240101]), "holds dates.*but was given numbers"),
        (["2024-01-01"], ["01/02/2024"], "but was given '01/02/2024'"),
    ],
)
def test_a_column_of_another_type_is_refused(fitted, given, message):
    with pytest.raises(ValueError, match=f"Column 'c'.*{message}"):
        recode(fitted, given)


@pytest.mark.parametrize(
    "given",
    [
        X[["pay", "job", "age"]],
        X.assign(extra=1),
        pd.concat([X, X.add_prefix("x"), X.add_prefix("x")], axis=1),
        X.to_numpy(),
        pd.DataFrame(X.to_numpy()),
    ],
    ids=["reordered", "extra", "repeated extra", "array", "default labels"],
)
def test_encode_matches_by_name_or_else_by_position(schema, given):
    assert_array_equal(schema.encode(given), ENCODED)


@pytest.mark.parametrize("labels", [["a", "b"], [2020, 2021], [0, 1], [1, 0], [("a", 1), ("a", 2)]])
def test_reordered_numbers_are_never_misread(labels):
    numbers = pd.DataFrame(dict(zip(labels, [[1.0], [2.0]], strict=True)))
    assert_array_equal(read(numbers).schema.encode(numbers.iloc[:, ::-1]), [[1, 2]])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (X.rename(columns={"age": "Age "}), "lacks columns.*'age'; did you mean 'Age '"),
        (X[["age", "job", "pay", "age"]], "duplicate column names: 'age'"),
        (X.to_numpy()[:, :2], "X has 2 features, but the model is expecting 3"),
    ],
)
def test_encode_refuses_what_it_cannot_match(schema, given, message):
    with pytest.raises(ValueError, match=message):
        schema.encode(given)


@pytest.mark.parametrize("given", [X[["pay"]], X.assign(age="junk")])
def test_unused_columns_may_be_absent_or_hold_anything(schema, given):
    assert schema.encode(given, used=[2])[:, 2].tolist() == [1.5, 2.5]


def test_no_rows_and_no_used_columns_are_fine(schema):
    assert schema.encode(X[:0]).shape == (0, 3)
    assert schema.encode(X, used=[]).shape == (2, 3)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (X[["job", "age", "pay"]], "same order(?s:.*)'job', 'age'(?s:.*)feature_names_in_"),
        (X.assign(extra=1), "unseen at fit time:\n- extra\n"),
        (X[["age", "job"]], "yet now missing:\n- pay\n"),
        (X[["age", "job", "pay", "pay"]], "duplicate column names: 'pay'"),
        (X.to_numpy()[:, :1], "X has 1 features, but Model is expecting 3 features as input"),
    ],
)
def test_check_names_refuses_all_but_the_fitted_columns(schema, given, message):
    schema.check_names(X, "Model")
    schema.check_names(X.to_numpy(), "Model")
    with pytest.raises(ValueError, match=message):
        schema.check_names(given, "Model")


def test_columns_are_found_by_name_or_position(schema):
    assert [schema.index(key) for key in ("job", 2, np.int32(0), -1)] == [1, 2, 0, 2]
    with pytest.raises(ValueError, match="no column 'JOB'; did you mean 'job'"):
        schema.index("JOB")
    with pytest.raises(ValueError, match="choose from 'age', 'job', 'pay'"):
        schema.index("zzz")


def test_a_renamed_schema_still_reads_arrays():
    renamed = read(X.to_numpy()).schema.renamed(X.columns)
    assert renamed.index("pay") == 2
    assert_array_equal(renamed.encode(X.to_numpy()), ENCODED)


def test_a_used_schema_pickles(schema):
    schema.encode(X)
    assert pickle.loads(pickle.dumps(schema)) == schema
