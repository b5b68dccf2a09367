"""Learning in batches."""

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, SmallTreeClassifier, explore
from nbc45.datasets import load_german_credit
from nbc45.estimators import base
from tests.reference import rows
from tests.tables import assert_same_tree, table


def in_batches(X, y, n_batches, **options):
    model = C45Classifier(**options)
    for part in np.array_split(np.arange(len(y)), n_batches):
        model.partial_fit(X.iloc[part], np.asarray(y)[part])
    return model


def test_a_small_table_in_batches_gives_the_tree_of_one_fit():
    X, y = table(0, 500, gaps=0.1)
    assert_same_tree(in_batches(X, y, 7), C45Classifier().fit(X, y))


def test_adult_in_100_batches_ends_near_one_fit(reference):
    train, test = rows(reference, "adult", "train"), rows(reference, "adult", "test")
    whole = C45Classifier().fit(*train).score(*test)
    assert in_batches(*train, 100).score(*test) == pytest.approx(whole, abs=0.005)


def test_every_row_is_counted_and_few_are_learnt_again(monkeypatch):
    sizes, learn = [], base.learn
    monkeypatch.setattr(base, "learn", lambda t, *more: sizes.append(len(t.y)) or learn(t, *more))
    X, y = table(0, 30_000)
    model = in_batches(X, y, 100)
    np.testing.assert_allclose(model.tree_.counts[0], np.bincount(y))
    assert sum(sizes) < 6 * len(y)


@pytest.mark.parametrize("first", ["fit", "partial_fit"])
@pytest.mark.parametrize("splits", ["multiway", "grouped", "binary"])
@pytest.mark.parametrize("n_first", [20, 20_000])
def test_a_batch_may_bring_a_category_and_a_class(first, splits, n_first):
    model = C45Classifier(nominal_splits=splits)
    getattr(model, first)(pd.DataFrame({"天气": ["晴", "雨"] * n_first}), ["去", "不去"] * n_first)
    model.partial_fit(pd.DataFrame({"天气": ["雪"] * 30}), ["滑雪"] * 30)
    assert set(model.classes_) == {"去", "不去", "滑雪"}
    assert list(model.predict(pd.DataFrame({"天气": ["晴", "雨", "雪"]}))) == ["去", "不去", "滑雪"]


def test_announced_classes_get_a_column_of_probabilities():
    model = C45Classifier().partial_fit([[0], [1]], ["b", "b"], classes=["a", "b", "c"])
    assert model.predict_proba([[0]]).tolist() == [[0, 1, 0]]


def test_the_caller_may_reuse_its_buffer():
    model, buffer = C45Classifier(), np.zeros((10, 1))
    for label in (0, 1):
        buffer[:] = label
        model.partial_fit(buffer, [label] * 10)
    assert list(model.predict([[0], [1]])) == [0, 1]


def test_a_bad_batch_is_refused_and_nothing_is_lost():
    X, y = table(0)
    model = C45Classifier().partial_fit(X[:100], y[:100])
    with pytest.raises(ValueError, match="real0"):
        model.partial_fit(X[100:].drop(columns="real0"), y[100:])
    with pytest.raises(ValueError, match="100 rows, but y has 99"):
        model.partial_fit(X[100:], y[101:])
    assert_same_tree(model.partial_fit(X[100:], y[100:]), C45Classifier().fit(X, y))


def test_fit_forgets_the_batches():
    X, y = table(0)
    model = in_batches(X, y, 2).fit(X[:50], y[:50]).partial_fit(X[50:60], y[50:60])
    assert model.nodes()["weight"][0] == 60


@pytest.mark.parametrize("kind", [C45Classifier, SmallTreeClassifier])
def test_a_decision_rule_set_by_hand_stays_until_a_class_is_new(kind):
    X = load_german_credit()
    y = X.pop("risk").astype(str)
    ex = explore(kind(costs={("bad", "good"): 2}).fit(X[:800], y[:800]), X[800:], y[800:])
    ex.decide_by({("bad", "good"): 9})
    model = ex.model.partial_fit(X[800:], y[800:])
    bad, good = model.predict_proba(X).T
    clear = ~np.isclose(9 * bad, good)
    assert np.array_equal((model.predict(X) == "bad")[clear], (9 * bad > good)[clear])

    model.partial_fit(X[:1], ["other"])
    costs = np.sort(spent := model.predict_proba(X) @ [[0, 2, 1], [1, 0, 1], [1, 1, 0]])
    clear = ~np.isclose(costs[:, 0], costs[:, 1])
    assert np.array_equal(model.predict(X)[clear], model.classes_[spent.argmin(axis=1)][clear])
