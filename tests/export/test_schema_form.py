import json

import numpy as np
import pandas as pd
import pytest

from nbc45 import load
from nbc45.data import read_table
from nbc45.export import to_json
from nbc45.tree import Kind, Split
from tests.export.models import around, build

X = pd.DataFrame(
    {
        "single": np.array([0.5, 1], "f4"),
        "huge": [2**60, 2**60 + 1],
        "text": ['a"\n', "晴"],
        "truth": [True, False],
        "bins": pd.cut([1, 9], [0, 5, 10]),
        "odd": pd.Categorical([1.5, np.inf]),
        "when": pd.to_datetime([10**18, 10**18 + 1], utc=True).tz_convert("Europe/Paris"),
        "long": pd.to_timedelta([1, 2], "D"),
        "price": ["$1,200.50", "$3.00"],
    }
)


def model_of(y=(10, 20)):
    """A model that tests every column."""
    table = read_table(X, y, na_values=["?", -np.inf, -9, None])
    tests = {2 * j: Split(Kind.KNOWN, j, gap_branch=True) for j in range(X.shape[1])}
    return around(build(table, tests, lambda leaf: 1))


@pytest.fixture
def loaded(tmp_path):
    def tree_of(form):
        (tmp_path / "model.json").write_text(json.dumps(form, allow_nan=False))
        return load(tmp_path / "model.json").tree_

    return tree_of


def form_of(y=(10, 20)):
    return json.loads(to_json(model_of(y)))


def test_a_schema_comes_back_the_same(loaded):
    schema, again = model_of().tree_.schema, loaded(form_of()).schema
    assert repr(again) == repr(schema)
    assert again.encode(X).tolist() == schema.encode(X).tolist()


@pytest.mark.parametrize(
    "y",
    [
        [True, False],
        np.array([9, 2], "u1"),
        np.array([1, 2], "f4"),
        ["b", "晴"],
        np.array(["b", "aa"]),
        pd.Categorical(["b", "a"], ["z", "b", "a"]),
        pd.to_datetime(["2024-01-01", "2025-01-01"]),
        pd.to_datetime(["2024-01-01", "2025-01-01"]).date,
        X["bins"],
        np.array([b"no", b"\xff"]),
        [b"no", b"yes"],
    ],
)
def test_classes_come_back_the_same(y, loaded):
    assert repr(loaded(form_of(y)).classes) == repr(read_table(X, y).classes)


def test_labels_with_no_json_form_are_refused():
    with pytest.raises(ValueError, match=r"cannot be saved.*astype\(str\)"):
        form_of(X["long"])


@pytest.mark.parametrize(
    "change",
    [
        {"name": 1},
        {"name": "huge"},
        {"kind": "complex"},
        {"kind": ["numeric"]},
        {"categories": ["a"]},
        {"kind": "nominal", "categories": ["a", "a"]},
        {"kind": "nominal", "categories": [["a"]]},
        {"origin": 1.5},
        {"unit": "s"},
        {"kind": "datetime", "zone": "Mars/Olympus"},
        {"ignored": "yes"},
    ],
)
def test_a_damaged_column_is_refused(change, loaded):
    form = form_of()
    form["schema"]["columns"][0] |= change
    with pytest.raises(ValueError, match="is damaged"):
        loaded(form)


@pytest.mark.parametrize(
    "change", [{"columns": []}, {"columns": [1]}, {"na_values": "?"}, {"named": 1}]
)
def test_a_damaged_schema_is_refused(change, loaded):
    form = form_of()
    form["schema"] |= change
    with pytest.raises(ValueError, match="is damaged"):
        loaded(form)


@pytest.mark.parametrize(
    "change",
    [
        {"labels": []},
        {"labels": [1, 1]},
        {"labels": [1, "a"]},
        {"labels": [1.5, 2.5]},
        {"labels": [1, 2**70]},
        {"labels": [[1], [2]]},
        {"labels": [{"date": "2024-01-01"}, {"timestamp": "2024-01-01T01:00:00"}], "dtype": "|O"},
        {"dtype": "<U1"},
        {"dtype": "<U99999999"},
        {"dtype": "nonsense"},
        {"n_declared": 0},
    ],
)
def test_damaged_classes_are_refused(change, loaded):
    form = form_of()
    form["classes"] |= change
    with pytest.raises(ValueError, match="is damaged"):
        loaded(form)
