"""What each option does to the tree."""

import numpy as np
import pandas as pd
import pytest
from imblearn.combine import SMOTETomek
from imblearn.pipeline import make_pipeline
from sklearn.datasets import make_classification
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split

from nbc45 import C45Classifier, C45ClassifierCV, SmallTreeClassifier
from nbc45.magics.line import flag
from nbc45.magics.plain_words import FlagAdvice
from tests.tables import assert_same_tree, table

X, y = table(2, 600, noise=0.2)


def inner(**options):
    return C45Classifier(pruning=None, **options).fit(X, y).nodes().query("not is_leaf")


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_max_depth(depth):
    assert C45Classifier(max_depth=depth, pruning=None).fit(X, y).get_depth() == depth


@pytest.mark.parametrize("limit", [60, 0.1])
def test_min_samples_split_is_a_weight_or_a_share(limit):
    assert inner()["weight"].min() < 60 <= inner(min_samples_split=limit)["weight"].min() < 120


def test_min_gain_ratio():
    assert inner()["gain_ratio"].min() < 0.1 <= inner(min_gain_ratio=0.1)["gain_ratio"].min()


def test_min_cases_above_25_holds_at_a_large_node():
    nodes = C45Classifier(min_cases=100).fit(*table(0, 3000, ["real"] * 3)).nodes()
    assert 100 <= nodes["weight"].min() < 200


def test_max_bins_cuts_at_quantiles():
    values = np.arange(1.0, 1001)[:, None]
    tree = C45Classifier(max_bins=4).fit(values, (values[:, 0] > 300) & (values[:, 0] < 790)).tree_
    assert sorted(tree.nodes["threshold"][tree.inner]) == [250, 750]


@pytest.mark.parametrize("n_values", [6, 200])
def test_grouping_merges_values_that_behave_alike(n_values):
    codes = np.arange(n_values * 30) % n_values
    frame = pd.DataFrame({"town": [f"t{code:03}" for code in codes]})
    model = C45Classifier(nominal_splits="grouped").fit(frame, codes % 3)
    assert model.tree_.split(0).groups == tuple(np.arange(n_values) % 3)
    assert (model.get_n_leaves(), model.score(frame, codes % 3)) == (3, 1.0)


def test_an_informative_gap_gets_a_branch():
    values = np.random.default_rng(0).normal(size=(300, 1))
    labels = np.where(np.arange(300) < 100, "gap", np.where(values[:, 0] > 0, "high", "low"))
    values[:100] = np.nan
    model = C45Classifier(missing="informative").fit(values, labels)
    assert list(model.predict([[np.nan], [2.0], [-2.0]])) == ["gap", "high", "low"]
    assert model.get_n_leaves() == 3


def test_a_random_gap_is_still_shared_out():
    frame, labels = table(0, 2000, ["real"], gaps=0.2, noise=0.1)
    model = C45Classifier(missing="informative", max_depth=1).fit(frame, labels)
    assert_same_tree(model, C45Classifier(max_depth=1).fit(frame, labels))


def test_class_weight_is_a_weight_for_each_row():
    by_class = C45Classifier(class_weight={0: 3}).fit(X, y)
    assert_same_tree(by_class, C45Classifier().fit(X, y, np.where(y == 0, 3, 1)))
    balanced = C45Classifier(class_weight="balanced").fit(X, y)
    assert balanced.nodes()["entropy"][0] == pytest.approx(np.log2(3))


@pytest.mark.parametrize(
    "remedy",
    [
        C45Classifier(class_weight="balanced", min_cases=50),
        make_pipeline(SMOTETomek(random_state=0), C45Classifier()),
    ],
)
def test_remedies_for_imbalance_find_more_of_a_rare_class(remedy):
    rows = make_classification(4000, 8, weights=[0.96], class_sep=0.7, random_state=0)
    train, test, labels, actual = train_test_split(*rows, random_state=0)
    plain = recall_score(actual, C45Classifier().fit(train, labels).predict(test))
    assert recall_score(actual, remedy.fit(train, labels).predict(test)) > plain + 0.1


def test_importances_are_shares_of_the_entropy_removed():
    frame = pd.DataFrame({"a": list("xxyy") * 5, "b": list("pqpq") * 5, "c": ["same"] * 20})
    model = C45Classifier().fit(frame, [0, 0, 1, 2] * 5)
    assert model.feature_importances_ == pytest.approx([2 / 3, 1 / 3, 0])


def test_apply_and_decision_path_name_the_same_leaves():
    model = C45Classifier().fit(X, y)
    nodes, leaves, paths = model.nodes(), model.apply(X), model.decision_path(X).toarray()
    np.testing.assert_array_equal(nodes["prediction"][leaves], model.predict(X))
    np.testing.assert_array_equal(paths[np.arange(len(y)), leaves], 1)
    np.testing.assert_allclose(paths.sum(axis=0), nodes["weight"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "gain ratio"}, "gain_ratio"),
        ({"confidence": 0.6}, "at most 0.5"),
        ({"max_depth": 2.5}, "max_depth must be a whole number"),
        ({"min_cases": -1}, "min_cases must be a number of at least 0"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"class_weight": {"zero": 2}}, "no class is 'zero'"),
    ],
)
def test_a_bad_option_is_named_and_the_fitted_tree_stays(options, message):
    model = C45Classifier().fit(X, y)
    before = model.predict(X)
    with pytest.raises(ValueError, match=message):
        model.set_params(**options).fit(X[:50], y[:50])
    np.testing.assert_array_equal(model.predict(X), before)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        *[(C45Classifier, name, "x") for name in ("pruning", "min_cases", "confidence", "n_jobs")],
        *[(C45Classifier, name, "x") for name in ("class_weight", "costs", "pruning_scoring")],
        *[(C45ClassifierCV, name, "x") for name in ("cv", "random_state", "nominal_splits")],
        *[(SmallTreeClassifier, name, 1) for name in ("monotonic", "scoring")],
    ],
)
def test_the_magic_names_a_bad_option_as_its_flag(kind, name, value):
    with FlagAdvice("df", "y").given(), pytest.raises(ValueError, match=f"^{flag(name)} "):
        kind(**{name: value}).fit([[0], [1]], [0, 1])
