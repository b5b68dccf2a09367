import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from nbc45.data import read_table, stack, take
from tests.data.intake import NAN, frame, printed, read
from tests.data.test_containers import CONTAINERS, ENCODED


@pytest.mark.parametrize("X", CONTAINERS.values(), ids=CONTAINERS)
def test_taking_and_stacking_lose_nothing(X):
    rebuilt = stack([take(X, [0]), take(X, [1]), take(X, [2])])
    assert read(rebuilt).schema == read_table(X, [0, 1, 0]).schema
    assert_array_equal(read(rebuilt).X, ENCODED)


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical, pl.Series])
def test_labels_are_taken_and_stacked_too(wrap):
    y = wrap(["a", "b", "c"])
    assert list(stack([take(y, [2, 0]), y])) == list("caabc")


def test_take_goes_by_position_and_keeps_the_index():
    assert take(pd.DataFrame({"a": [1, 2]}, index=[1, 0]), [0]).to_dict() == {"a": {1: 1}}


def test_sparse_batches_stay_sparse():
    X = sparse.coo_matrix(np.eye(2))
    assert stack([take(X, [1]), np.ones((1, 2))]).toarray().tolist() == [[0, 1], [1, 1]]


def test_frames_are_matched_by_name_and_arrays_by_position():
    first = pd.DataFrame({"a": [1], "b": ["x"]})
    stacked = stack([first, pd.DataFrame({"b": ["y"], "a": [2.5]}), [[3, "z"]]])
    assert stacked.to_dict("list") == {"a": [1, 2.5, 3], "b": ["x", "y", "z"]}
    with pytest.raises(ValueError, match=r"lacks columns.*'b'"):
        stack([first, first.rename(columns={"b": "c"})])


def test_numbers_beside_text_stay_numbers():
    assert stack([np.array([[1.5]]), np.array([["a"]])]).tolist() == [[1.5], ["a"]]


@pytest.mark.parametrize(
    ("first", "second", "categories"),
    [
        (pd.Categorical(["b"], ["c", "b"]), pd.Categorical(["a"]), ["c", "b", "a"]),
        (pd.Categorical(["b"]), pd.Categorical(["a"]), ["a", "b"]),
        (pd.Categorical(["b"], ordered=True), ["a"], ["b", "a"]),
    ],
)
def test_later_batches_may_bring_new_categories(first, second, categories):
    joined = stack([frame(first), frame(second)])["c"]
    assert (joined.tolist(), joined.cat.categories.tolist()) == (["b", "a"], categories)
    assert joined.cat.ordered == first.ordered


@pytest.mark.parametrize(
    ("values", "text"),
    [
        (np.array([True]), "True"),
        (np.array([2**60 + 1]), str(2**60 + 1)),
        (pd.to_datetime(["2024-01-31"]), "2024-01-31"),
        (pd.Categorical([7]), "7"),
    ],
)
def test_a_batch_of_gaps_does_not_change_the_type(values, text):
    table = read(stack([frame(np.array([NAN])), frame(values), frame(np.array([NAN]))]))
    assert table.schema.columns[0].kind == read(frame(values)).schema.columns[0].kind
    assert printed(table.schema.columns[0], table.X[:, 0]) == ["?", text, "?"]


@pytest.mark.parametrize("values", [np.array([1.0]), pd.array([1]), pd.Categorical([1], [1, 2])])
def test_a_stack_is_a_copy(values):
    batch = pd.DataFrame({"c": values}, copy=False)
    stacked = stack([batch])
    values[0] = 2
    assert stacked["c"].tolist() == [1]
