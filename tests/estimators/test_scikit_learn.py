"""scikit-learn's contract, and life among its tools."""

import pickle

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    estimator_checks_generator,
)

from nbc45 import (
    C45Classifier,
    C45ClassifierCV,
    C45RulesClassifier,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
)
from tests.tables import table

ESTIMATORS = [
    C45Classifier(),
    ID3Classifier(),
    CARTClassifier(),
    C45ClassifierCV(cv=2),
    SmallTreeClassifier(),
    C45RulesClassifier(),
]
CHECKS = [pair for estimator in ESTIMATORS for pair in estimator_checks_generator(estimator)]


def name(value):
    return getattr(getattr(value, "func", value), "__name__", type(value).__name__)


@pytest.mark.parametrize(("estimator", "check"), CHECKS, ids=name)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=name)
def test_column_names_are_checked(estimator):
    check_dataframe_column_names_consistency(name(estimator), estimator)


@pytest.fixture(scope="module")
def mixed():
    X, y = table(3, 1500, gaps=0.05, noise=0.2)
    return train_test_split(X, np.array(["甲", "乙", "丙"])[y], random_state=0)


def test_scaling_in_a_pipeline_changes_no_prediction():
    X, y = table(0, 400, ["real"] * 4)
    scaled = make_pipeline(StandardScaler(), C45Classifier()).fit(X, y)
    np.testing.assert_array_equal(scaled.predict(X), C45Classifier().fit(X, y).predict(X))


def test_grid_search_prefers_a_tree_to_a_stump(mixed):
    X, _, y, _ = mixed
    search = GridSearchCV(C45Classifier(), {"max_depth": [1, None]}, cv=3).fit(X, y)
    assert search.best_params_ == {"max_depth": None}


@pytest.mark.parametrize("ensemble", [BaggingClassifier, AdaBoostClassifier])
def test_ensembles_beat_one_tree(ensemble):
    X, X_test, y, y_test = train_test_split(*table(1, 2000, ["real"] * 6), random_state=0)
    many = ensemble(C45Classifier(), n_estimators=25, random_state=0).fit(X, y)
    assert many.score(X_test, y_test) > C45Classifier().fit(X, y).score(X_test, y_test)


def test_bagging_takes_categories_and_gaps(mixed):
    X, X_test, y, y_test = mixed
    many = BaggingClassifier(C45Classifier(), n_estimators=25, random_state=0).fit(X, y)
    assert many.score(X_test, y_test) > C45Classifier().fit(X, y).score(X_test, y_test)


def test_pickling_keeps_the_probabilities(mixed):
    X, X_test, y, _ = mixed
    model = C45Classifier().fit(X, y)
    again = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(again.predict_proba(X_test), model.predict_proba(X_test))
