"""A fitted tree that is deeper than Python's limit on recursion."""

import pickle

import numpy as np
import pandas as pd
import pytest

import nbc45
from tests.export.engines import python_predictions

LEVELS = 1100
X = pd.DataFrame({"a": np.arange(LEVELS + 1)})
Y = (X["a"] % 2).tolist()


@pytest.fixture(scope="module")
def model():
    fitted = nbc45.C45Classifier(variant="textbook", min_cases=1, pruning=None).fit(X, Y)
    assert fitted.get_depth() == LEVELS
    return fitted


def test_it_pickles_and_saves(model, tmp_path):
    nbc45.save(model, tmp_path / "deep.json")
    assert nbc45.load(tmp_path / "deep.json").predict(X).tolist() == Y
    assert pickle.loads(pickle.dumps(model)).predict(X).tolist() == Y


def test_it_draws(model):
    assert "depth 1,100" in model._repr_mimebundle_()["image/svg+xml"]
    assert nbc45.export_svg(model).count("<title>") == 2 * LEVELS + 1
    assert nbc45.export_graphviz(model).source.count("->") == 2 * LEVELS


@pytest.mark.parametrize("style", ["indented", "if_else", "box"])
def test_it_prints(model, style):
    assert nbc45.export_text(model, style).count("a <= ") == LEVELS


def test_its_rules_stay_short(model):
    rules = nbc45.export_rules(model)["rule"]
    assert rules[model.apply(X[7:8])].item() == "6.5 < a <= 7.5"


def test_it_runs_as_python(model):
    assert python_predictions(model, X) == Y


@pytest.mark.parametrize("name", ["sqlite", "duckdb", "postgresql"])
def test_it_runs_as_sql(model, connect, name):
    assert connect(name).predictions(model, X) == Y
