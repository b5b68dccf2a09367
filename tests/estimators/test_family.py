"""ID3 and CART, and comparing them."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from nbc45 import C45Classifier, CARTClassifier, ID3Classifier, compare
from nbc45.datasets import load_weather
from tests.tables import table


def test_id3_and_c45_build_the_same_five_leaves_on_the_weather():
    weather = load_weather()
    X, y = weather.iloc[:, :-1], weather.iloc[:, -1]
    id3, c45 = ID3Classifier().fit(X, y), C45Classifier().fit(X, y)
    assert id3.get_n_leaves() == 5
    assert id3.nodes().equals(c45.nodes())


def test_id3_gives_each_bin_a_branch():
    values = np.arange(1.0, 101)[:, None]
    model = ID3Classifier().fit(values, (values[:, 0] - 1) // 25 % 2)
    assert (model.get_depth(), model.tree_.split(0).edges) == (1, (25, 50, 75))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("alpha", [0.0, 0.003, 0.02])
def test_cart_agrees_with_scikit_learn(seed, alpha):
    X, y = table(seed, 1500, ["real"] * 4, noise=1.0)
    X, weights = (
        X.to_numpy(np.float32),
        np.random.default_rng(0).integers(1, 1000, len(y)),
    )  # no ties
    ours = CARTClassifier(ccp_alpha=alpha, max_depth=4).fit(X, y, weights)
    theirs = DecisionTreeClassifier(ccp_alpha=alpha, max_depth=4).fit(X, y, weights)
    assert ours.get_n_leaves() == theirs.get_n_leaves()
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    assert ours.tree_.split(0).threshold == pytest.approx(theirs.tree_.threshold[0], abs=1e-6)


def test_cart_splits_categories_in_two():
    nodes = CARTClassifier().fit(*table(0, kinds=["nominal"] * 4)).nodes()
    assert set(nodes["parent"][1:].value_counts()) == {2}


def test_compare_runs_the_three_and_the_rules_by_default():
    results = compare(*table(0), cv=3)
    assert list(results.index) == ["ID3", "C4.5", "CART", "C4.5 rules"]
    assert results.eval("score_low < score < score_high and fit_time > 0 and depth > 1").all()
    assert results["leaves"][:3].idxmin() == "C4.5"


@pytest.mark.parametrize("scoring", ["accuracy", "balanced_accuracy", "f1_macro"])
def test_compare_agrees_with_cross_val_score(scoring):
    (X, y), cv = load_iris(return_X_y=True), StratifiedKFold(4, shuffle=True, random_state=0)
    models = {"tree": C45Classifier(), "guess": DummyClassifier()}
    results = compare(X, y, models, cv=cv, scoring=scoring)
    for name, model in models.items():
        expected = cross_val_score(model, X, y, cv=cv, scoring=scoring).mean()
        assert results["score"][name] == pytest.approx(expected)
    assert np.isnan(results["leaves"]["guess"])
