import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier

import nbc45
from nbc45 import from_sklearn
from nbc45.datasets import load_iris
from nbc45.estimators.fitted import Fitted, fills

IRIS = load_iris().iloc[:, :-1], load_iris().iloc[:, -1].astype(str)


def table(seed, gaps=0.15):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(300, 4)) * [1, 1e-4, 1e9, 3], columns=[*"abcd"])
    X = X.assign(d=X["d"].round()).mask(rng.random(X.shape) < [gaps, gaps, 0, gaps])
    points = (X["a"] > 0) * 1 + X["b"].isna() * 2 + (X["c"] > 0) * (rng.random(300) < 0.8)
    return X, np.array([*"pqrst"])[points]


def near_thresholds(member, X, features):
    """Training rows, each moved to within a few steps, of either precision, of a cut on its way."""
    rng, inner, moved = np.random.default_rng(0), member.tree_, []
    paths = member.decision_path(X.to_numpy(np.float32)[:, features]).tolil().rows
    for row, path in zip(X.to_numpy(), paths, strict=True):
        node = rng.choice(path[:-1])
        if np.isfinite(cut := inner.threshold[node]):
            for half_steps in range(-2, 3):
                value = np.float32(cut) + half_steps * float(
                    np.spacing(np.float32(cut))
                ) / np.float64(2)
                for each in (np.nextafter(value, -np.inf), value, np.nextafter(value, np.inf)):
                    moved.append(np.where(np.arange(4) == features[inner.feature[node]], each, row))
    return pd.concat([pd.DataFrame(moved, columns=X.columns), table(99, 0.4)[0]])


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(),
        DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=9, class_weight="balanced"),
        DecisionTreeClassifier(ccp_alpha=0.005, min_samples_leaf=0.02),
        ExtraTreeClassifier(max_depth=7),
    ],
)
@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize("weight", [1, 1e-9])
def test_probabilities_are_scikit_learns(model, gaps, weight):
    X, y = table(0, gaps)
    model.set_params(random_state=0).fit(X, y, np.full(len(y), weight))
    rows, ours = near_thresholds(model, X, np.arange(4)), from_sklearn(model)
    assert_allclose(ours.predict_proba(rows), model.predict_proba(rows), atol=1e-12)
    assert_array_equal(ours.predict(rows), model.predict(rows))
    assert ours.get_n_leaves() == model.get_n_leaves()


@pytest.mark.parametrize(
    "model",
    [
        ensemble.RandomForestClassifier(3, max_depth=5),
        ensemble.ExtraTreesClassifier(3, max_depth=5),
        ensemble.BaggingClassifier(n_estimators=3, max_features=3, bootstrap_features=True),
    ],
)
def test_an_ensembles_trees_take_its_columns_and_average_to_it(model):
    X, y = table(1)
    model.set_params(random_state=0).fit(X, y)
    members, rows = [from_sklearn(model, tree) for tree in range(3)], table(2)[0]
    mean = np.mean([member.predict_proba(rows) for member in members], axis=0)
    assert_allclose(mean, model.predict_proba(rows), atol=1e-12)
    fitted = Fitted.of(model, 1)
    assert fills(fitted.tree, fitted.training(X, y))


def test_nodes_carry_their_figures_and_short_thresholds():
    X, y = IRIS
    model = DecisionTreeClassifier(max_depth=1).fit(X[["petal_length"]], y)
    nodes = from_sklearn(model).nodes()
    figures = nodes.loc[0, ["entropy", "gain", "iv", "gain_ratio"]].astype(float)
    assert_allclose(figures, [1.585, 0.918, 0.918, 1], atol=1e-3)
    assert model.apply(pd.DataFrame({"petal_length": [2.4499998, 2.45]})).tolist() == [1, 2]
    assert nodes["condition"].tolist()[1:] == [
        "petal_length <= 2.4499998",
        "petal_length > 2.4499998 or missing",
    ]


def test_class_weights_leave_the_rows_countable():
    model = DecisionTreeClassifier(class_weight="balanced").fit(*(part[20:] for part in IRIS))
    assert_allclose(from_sklearn(model).tree_.rows[0], [30, 50, 50])


@pytest.mark.parametrize(
    ("model", "tree", "weights"),
    [
        (DecisionTreeClassifier(class_weight={2: 4}), None, np.resize([1, 3], 130)),
        (ensemble.ExtraTreesClassifier(1, class_weight="balanced"), 0, None),
    ],
)
def test_rows_are_countable_beside_sample_weights_and_in_a_forest(model, tree, weights):
    model.fit(IRIS[0][20:], np.arange(20, 150) // 50, weights)
    expected = np.array([30, 50, 50]) * (1 if weights is None else 2)
    assert_allclose(from_sklearn(model, tree).tree_.rows[0], expected)


@pytest.mark.parametrize("weights", [None, np.arange(300) % 4 + 1])
@pytest.mark.parametrize(
    ("model", "tree"),
    [
        (DecisionTreeClassifier(class_weight="balanced"), None),
        (ensemble.RandomForestClassifier(2, class_weight="balanced"), 1),
        (ensemble.BaggingClassifier(DecisionTreeClassifier(class_weight="balanced"), 2), 1),
    ],
)
def test_the_training_rows_are_weighed_as_the_tree_had_them(model, tree, weights):
    X, y = table(1)
    fitted = Fitted.of(model.set_params(random_state=0).fit(X, y, weights), tree)
    assert fills(fitted.tree, fitted.training(X, y, weights))


def test_a_pipeline_is_explored_edited_and_exported():
    X, y = IRIS
    pipeline = make_pipeline(StandardScaler(), DecisionTreeClassifier(random_state=0)).fit(X, y)
    assert_allclose(from_sklearn(pipeline).predict_proba(X), pipeline.predict_proba(X))
    ex = nbc45.explore(pipeline, X, y, train=(X, y))
    ex.prune(2)
    ex.split(2, "sepal_length")
    assert "|   sepal_length <= " in nbc45.export_text(ex.model)
    assert len(nbc45.export_rules(pipeline)) == pipeline[-1].get_n_leaves()


@pytest.mark.parametrize(
    ("model", "tree", "error", "message"),
    [
        (DecisionTreeRegressor(), None, TypeError, "predicts classes.*not DecisionTreeRegressor"),
        (ensemble.GradientBoostingClassifier(n_estimators=1), 0, TypeError, "not GradientBoosting"),
        (ensemble.AdaBoostClassifier(n_estimators=1), 0, TypeError, "not AdaBoostClassifier"),
        (ensemble.RandomForestClassifier(2), None, ValueError, "from tree=0 to tree=1"),
        (ensemble.RandomForestClassifier(2), 2, ValueError, "from tree=0 to tree=1"),
        (nbc45.C45Classifier(), None, TypeError, "needs no converting. Use it as"),
        (ensemble.BaggingClassifier(nbc45.C45Classifier(), 2), 1, TypeError, r"estimators_\[1\]"),
        (DecisionTreeClassifier(), 0, ValueError, "leave tree= out"),
    ],
)
def test_what_is_not_one_tree_of_classes_is_refused(model, tree, error, message):
    with pytest.raises(error, match=message):
        from_sklearn(model.fit(IRIS[0], np.arange(150) // 50), tree)


def test_an_unfitted_tree_is_refused():
    with pytest.raises(NotFittedError):
        from_sklearn(DecisionTreeClassifier())
