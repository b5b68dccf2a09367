import json

import numpy as np
import pandas as pd
import pytest

from nbc45.data import read_table
from nbc45.export.saving.schema_form import (
    classes_from_json,
    classes_to_json,
    schema_from_json,
    schema_to_json,
)
from tests.data.intake import read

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
    }
)
SCHEMA = read(X, na_values=["?", -np.inf, -9, None]).schema


def through_text(form):
    return json.loads(json.dumps(form, allow_nan=False))


def test_a_schema_comes_back_the_same():
    loaded = schema_from_json(through_text(schema_to_json(SCHEMA)))
    assert repr(loaded) == repr(SCHEMA)
    assert loaded.encode(X).tolist() == SCHEMA.encode(X).tolist()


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
def test_classes_come_back_the_same(y):
    classes = read_table(X, y).classes
    assert repr(classes_from_json(through_text(classes_to_json(classes)))) == repr(classes)


def test_labels_with_no_json_form_are_refused():
    with pytest.raises(ValueError, match=r"cannot be saved.*astype\(str\)"):
        classes_to_json(read_table(X, X["long"]).classes)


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
        {"extra": 1},
    ],
)
def test_a_damaged_column_is_refused(change):
    form = schema_to_json(SCHEMA)
    form["columns"][0] |= change
    with pytest.raises(ValueError, match="invalid"):
        schema_from_json(form)


@pytest.mark.parametrize(
    "change", [{"columns": []}, {"columns": [1]}, {"na_values": "?"}, {"named": 1}]
)
def test_a_damaged_schema_is_refused(change):
    with pytest.raises(ValueError, match="invalid"):
        schema_from_json(schema_to_json(SCHEMA) | change)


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
def test_damaged_classes_are_refused(change):
    form = classes_to_json(read_table(X, [10, 20]).classes)
    with pytest.raises(ValueError, match="invalid"):
        classes_from_json(form | change)
