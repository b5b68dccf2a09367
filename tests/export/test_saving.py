import json
import pickle
from dataclasses import fields
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.model_selection import StratifiedKFold

import nbc45
from nbc45 import C45Classifier, C45ClassifierCV, load, save
from nbc45.datasets import load_german_credit
from nbc45.export.saving import model_file
from tests.export import models

#: A model of each format version, and rows with its probabilities. Never rewrite them.
KEPT = Path(__file__).with_name("saved")
VERSION_1 = (KEPT / "version_1.json").read_text(encoding="utf-8")
ROWS = pd.read_csv(KEPT / "version_1.csv", dtype=str, keep_default_na=False).iloc[:, :-3]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("saving") / "model.json"


def reloaded(model, path):
    save(model, path)
    return load(path)


def assert_same(copy, model, X):
    assert type(copy) is type(model)
    assert_frame_equal(copy.nodes(), model.nodes())
    assert_array_equal(copy.predict(X), model.predict(X), strict=True)
    assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


def test_a_file_of_version_1_with_every_kind_of_test_opens():
    model = load(KEPT / "version_1.json")
    rows = pd.read_csv(KEPT / "version_1.csv", dtype=str, keep_default_na=False)
    expected = rows[model.classes_].astype(float)
    assert_allclose(model.predict_proba(rows[model.feature_names_in_]), expected, atol=1e-12)


@settings(max_examples=30)
@given(seed=st.integers(0, 10_000))
def test_edited_trees_keep_their_tests_and_node_ids(seed, path):
    model = models.random_model(seed)
    tree = model.tree_
    for copy in (reloaded(model, path), pickle.loads(pickle.dumps(model))):
        assert_same(copy, model, models.every_column(50, seed))
        for field in {field.name for field in fields(tree)} - {
            "nodes",
            "counts",
            "lookup",
            "schema",
        }:
            assert repr(getattr(copy.tree_, field)) == repr(getattr(tree, field))


@pytest.mark.parametrize(
    "labels",
    [
        lambda amounts: pd.qcut(amounts, 3),
        lambda amounts: np.where(amounts > 3000, b"large", b"small"),
        lambda amounts: (amounts > 3000).astype("boolean"),
    ],
    ids=["intervals", "bytes", "nullable"],
)
def test_labels_come_back_in_their_type(labels, path):
    X = load_german_credit()
    model = C45Classifier().fit(X, labels(X["amount"]))
    assert_same(reloaded(model, path), model, X)


def test_awkward_text_comes_back(path):
    model, X = models.awkward()
    assert_same(reloaded(model, path), model, X)


def test_what_tuning_chose_comes_back(path):
    tuned = C45ClassifierCV(cv=StratifiedKFold(2), nominal_splits="grouped", confidence=[0.01, 0.1])
    model = models.fit(load_german_credit(), tuned)
    copy = reloaded(model, path)
    assert (copy.best_params_, copy.best_score_) == (model.best_params_, model.best_score_)
    assert copy.cv_results_ == model.cv_results_
    assert copy.settings() == model.settings()
    with pytest.raises(ValueError, match=r"StratifiedKFold.* was not saved"):
        models.fit(load_german_credit(), copy)


def test_a_model_fitted_in_batches_is_saved_without_them_and_can_go_on(path):
    frame = load_german_credit().assign(secret=123456.789)
    X, y = frame.drop(columns="risk"), frame["risk"]
    model = C45Classifier().partial_fit(X[:800], y[:800]).partial_fit(X[800:900], y[800:900])
    copy = reloaded(model, path)
    assert_same(copy, model, X)
    assert "123456" not in path.read_text(encoding="utf-8")
    copy.partial_fit(X[900:], y[900:])
    assert reloaded(copy, path).nodes()["weight"][0] == pytest.approx(1000)


def test_identifiers_are_not_saved(path):
    frame = load_german_credit()
    frame.insert(0, "name", [f"customer {k}" for k in frame.index])
    with pytest.warns(UserWarning, match="identifier"):
        model = models.fit(frame)
    assert reloaded(model, path).ignored_features_ == ["name"]
    assert "customer" not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "value",
    [
        {True: 2.5, 7: np.inf},
        {"a"},
        np.array([True, False]),
        np.array(["a", 1], object),
        [pd.NA, pd.NaT, pd.Timestamp("1900-01-01")],
        pd.Series([1, 2], ["a", "b"]),
        pd.DataFrame([[0, 1], [5, 0]], ["a", "b"], ["a", "b"]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_parameters_that_json_lacks_come_back(value, path):
    model = models.weather().set_params(pruning_scoring=value)
    assert repr(reloaded(model, path).pruning_scoring) == repr(value)


def test_a_random_state_becomes_the_seed_of_the_next_fit(path):
    frame, options = load_german_credit(), {"random_state": np.random.RandomState(3)}
    model = models.fit(frame, C45Classifier(pruning="reduced_error", **options))
    copy = reloaded(model, path)
    assert_same(models.fit(frame, copy), models.fit(frame, model), frame.iloc[:, :-1])


@pytest.mark.parametrize("write", [save, nbc45.export_svg])
def test_an_explorers_edits_are_never_replaced(path, write):
    edits = (Path(__file__).parents[1] / "editing/saved/version_1.json").read_bytes()
    path.write_bytes(edits)
    with pytest.raises(ValueError, match="holds an explorer's edits"):
        write(models.weather(), path)
    assert path.read_bytes() == edits
    path.unlink()


def test_a_model_that_cannot_be_saved_leaves_the_earlier_file(path):
    path.write_text("earlier")
    with pytest.raises(ValueError, match="Cannot save class_weight: a function"):
        save(models.weather().set_params(class_weight=lambda: 1), path)
    assert path.read_text() == "earlier"


def test_a_file_cut_anywhere_is_refused(path):
    for end in range(0, len(VERSION_1.rstrip()), 97):
        path.write_text(VERSION_1[:end], encoding="utf-8")
        with pytest.raises(ValueError, match=r"model\.json is cut short"):
            load(path)


@pytest.mark.parametrize("content", [b"[]", b'{"a": 1}', b"[" * 100_000, pickle.dumps(print)])
def test_another_kind_of_file_is_refused(content, path):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=r"not a (model|JSON file)"):
        load(path)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(model_file, "MAX_MODEL_BYTES", 1000)
    with pytest.raises(ValueError, match="the limit is 1,000"):
        load(KEPT / "version_1.json")


def load_changed(path, place, value, text=VERSION_1):
    form = json.loads(text)
    reduce(getitem, place[:-1], form)[place[-1]] = value
    path.write_text(json.dumps(form))
    return load(path)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["version"], model_file.VERSION + 1, "newer.*Upgrade nbc45"),
        (["estimator"], "os.system", "invalid estimator"),
        (["parameters", "predict"], 1, "invalid parameters: 'predict'"),
        (["parameters", "max_depth"], {"splitter": ["clone", {}]}, "invalid"),
        (["attributes", "classes_"], [], "invalid attributes"),
        (["tests", 0, "first_child"], 0, "invalid first child"),
        (["tests", 1, "first_child"], 10**6, "invalid first child"),
        (["tests", 0, "column"], 10, "invalid column"),
        (["tests", 0, "column"], -1, r">= 0 - at `\$.tests\[0\].column"),
        (["counts", 0], [1, 2], "invalid shape of the counts"),
        (["counts", 0, 0], -1, "invalid counts"),
        (["counts", 0, 0], 1e6, "invalid sum of the counts"),
        (["relabelled", 0, 1], 3, "invalid relabelled leaf"),
    ],
)
def test_a_newer_or_inconsistent_file_is_refused(place, value, message, path):
    with pytest.raises(ValueError, match=f"model.json .*{message}"):
        load_changed(path, place, value)


def places(form, above=()):
    """The keys that lead to each part of a JSON value."""
    for key, part in form.items() if isinstance(form, dict) else enumerate(form):
        yield (*above, key)
        if isinstance(part, dict | list):
            yield from places(part, (*above, key))


NEWEST = model_file.to_json(models.random_model(27))
PLACES = list(places(json.loads(NEWEST)))
STRAYS = [None, True, -1, 0, 1, 2, 9, 2**31, 10**400, 0.5, 1e308, "inf", "nan", "known", [], {}]


@settings(max_examples=300)
@given(place=st.sampled_from(PLACES), value=st.sampled_from(STRAYS))
def test_any_change_is_refused_or_leaves_a_sound_model(place, value, path):
    try:
        model = load_changed(path, place, value, NEWEST)
        proba = model.predict_proba(ROWS.set_axis(model.tree_.schema.names, axis=1))
    except ValueError:
        return
    assert_allclose(proba.sum(axis=1), 1, rtol=0.02)
    assert len(nbc45.export_rules(model)) == model.get_n_leaves()
