"""Exported Python and SQL, really run, give what `predict` gives."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import C45Classifier
from tests.export import models
from tests.export.engines import python_predictions
from tests.reference import SETS, rows


@pytest.fixture(scope="session", params=["python", "sqlite", "duckdb", "postgresql"])
def check(request, connect):
    """Assert that the export for one target agrees with the model on these rows."""

    def agrees(model, X, *, with_dialect=False):
        if request.param == "python":
            found = python_predictions(model, X)
        else:
            dialect = request.param if with_dialect else None
            found = connect(request.param).predictions(model, X, dialect=dialect)
        assert found == model.predict(X).tolist()

    return agrees


def damaged(X, seed=0):
    """The rows with a gap in one cell of ten, and as many unseen categories."""
    rng, X = np.random.default_rng(seed), X.copy()
    for name in X:
        if isinstance(X[name].dtype, pd.CategoricalDtype):
            X[name] = X[name].astype(object).mask(rng.random(len(X)) < 0.1, "never seen")
        X[name] = X[name].mask(rng.random(len(X)) < 0.1)
    return X


@cache
def reference_case(folder, name):
    X, _ = rows(folder, name, "test")
    model = C45Classifier().fit(*rows(folder, name, "train"))
    return model, pd.concat([X, damaged(X[:100])], ignore_index=True)


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("name", SETS)
def test_every_test_row_of_the_reference_sets(check, reference, name):
    check(*reference_case(reference, name))


@settings(max_examples=30)
@given(seed=st.integers(0, 10_000))
def test_every_kind_of_test_on_every_kind_of_column(check, seed):
    check(models.random_model(seed), models.every_column(80, seed), with_dialect=True)


def test_a_tree_1100_levels_deep(check):
    check(*models.deep())


def test_a_tree_that_nests_deeply_on_every_side(check):
    check(*models.balanced(12))


def test_near_ties_go_by_the_running_best(check):
    model, X = models.near_tie()
    assert model.predict(X)[0] == "r"
    check(model, X)


def test_awkward_text_stays_text(check):
    model, X = models.awkward()
    assert set(model.predict(X)) == set(models.AWKWARD)
    check(model, X)


@pytest.mark.parametrize(
    "name", ["x", "data", "given", "typed", "spaces", "c0", "class", "part", "select"]
)
def test_a_column_may_have_a_name_that_the_export_uses(check, name):
    X = pd.DataFrame({name: [1.0, 1, 2, 2, 2, np.nan]})
    check(C45Classifier().fit(X, [*"aabbbb"]), X)


@pytest.mark.parametrize(
    "labels", [(True, False), (-7, 2**40), (1.0, 3.0), ("1", "01"), ("a", "a")]
)
def test_labels_keep_their_value(check, labels):
    X = pd.DataFrame({"a": [1.0, 1, 2, 2, 2, np.nan]})
    check(C45Classifier().fit(X, np.repeat(labels, [2, 4])), X)


def one_leaf_each(values, **options):
    """A model of one column that gives each value its own class, and the gap the last."""
    X = pd.DataFrame({"a": pd.Series(values).repeat([2] * (len(values) - 1) + [3])})
    y = [f"class {k:03}" for k in X.index]
    model = C45Classifier(variant="textbook", pruning=None, **options).fit(X, y)
    assert model.get_n_leaves() == len(values)
    return model


@pytest.mark.parametrize(
    ("values", "options", "given"),
    [
        (["p", "q", "r"], {}, [" p", "q\t", "\xa0p\u3000", "p\r\n", "P", "?", "", " ", None]),
        ([-5.0, 1.5, 9.0], {}, [" 1.5 ", "-5", "+1e0", "?", " ? ", "", "nan", "-inf", "Infinity"]),
        ([-5.0, 1.5, 9.0], {"na_values": (-999, "-", "n/a")}, ["-999", "-999.0", "-", "n/a", "1"]),
        ([-5.0, 1.5, 9.0], {"na_values": ("-999",)}, [-999.0, -998.0]),
        ([False, True], {}, ["False", "FALSE", " false", "0", "true", "no"]),
        ([False, True], {}, [0, 1, 2]),
        (["FALSE", "TRUE"], {"categorical_features": ["a"]}, [False, True]),
        (["01", "02", "x"], {"categorical_features": ["a"]}, [1.0, 2.0, 3.0, np.nan]),
        ([1, 2.5, 3], {"categorical_features": ["a"]}, ["1", "1.0", "2.50", "one", "4"]),
        ([1, "x", 3], {"categorical_features": ["a"]}, ["1", "1.0", "x", "y"]),
        ([2**60, 2**60 + 1, 2**60 + 2], {"categorical_features": ["a"]}, [2**60, 2**60 + 1, 5]),
        ([2**60, 2**60 + 1, 2**60 + 2], {}, [str(2**60), str(2**60 + 1), "?"]),
        (
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-03-01"]),
            {"na_values": ("?", "1900-01-01")},
            ["2020-01-11", "2020-01-11T00:00", "2020-01-11 00:00:00.001", "1900-01-01", "?"],
        ),
        (
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-03-01"]),
            {"categorical_features": ["a"]},
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-01-13"]),
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*differ in case")
def test_values_are_cleaned_as_in_training(check, values, options, given):
    check(one_leaf_each(values, **options), pd.DataFrame({"a": given}))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_value_at_a_threshold_stays_on_its_side(check, dtype):
    rng = np.random.default_rng(0)
    values = np.sort(rng.random(300) * 10.0 ** rng.integers(-12, 12, 300)).astype(dtype)
    X = pd.DataFrame({"a": np.repeat(values, 2)})
    model = C45Classifier(pruning=None).fit(X, np.arange(len(X)) // 2)
    assert model.get_n_leaves() == len(values)
    check(model, pd.DataFrame({"a": [*values, *np.nextafter(values, dtype(np.inf))]}))
