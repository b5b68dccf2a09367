"""Choosing settings by cross-validation."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from nbc45 import C45Classifier, C45ClassifierCV
from nbc45.learning import tuning
from tests.reference import SETS, rows
from tests.tables import assert_same_tree, table

X, y = table(0, 300, gaps=0.1)


def test_the_tree_and_the_score_are_those_of_the_chosen_settings():
    tuned = C45ClassifierCV(cv=KFold(5)).fit(X, y)
    plain = C45Classifier(**tuned.best_params_)
    assert_same_tree(tuned, plain.fit(X, y))
    assert tuned.best_score_ == pytest.approx(
        np.mean(cross_val_predict(plain, X, y, cv=KFold(5)) == y)
    )


def test_each_fold_grows_once_for_all_confidences(monkeypatch):
    calls, grow = [], tuning.grow_tree
    monkeypatch.setattr(tuning, "grow_tree", lambda *given: calls.append(1) or grow(*given))
    results = pd.DataFrame(C45ClassifierCV(cv=4).fit(X, y).cv_results_)
    assert (len(calls), len(results), results["chosen"].sum()) == (4 * 6, 6 * 5, 1)


def test_a_clear_lead_overturns_the_favourite():
    values = np.where(y == 0, np.nan, np.arange(len(y)) % 2)[:, None]
    tuned = C45ClassifierCV(missing=("fractional", "informative")).fit(values, y == 0)
    assert (tuned.best_params_["missing"], tuned.best_score_) == ("informative", 1.0)


@pytest.mark.parametrize("weights", [None, np.arange(len(y)) % 3])
def test_a_splitter_is_shown_every_row_and_column(weights):
    shapes = []

    class Watching(KFold):
        def split(self, X, y):
            shapes.append(X.shape)
            return super().split(X, y)

    C45ClassifierCV(cv=Watching(2)).fit(X, y, weights)
    assert shapes == [X.shape]


def test_a_tiny_table_keeps_the_defaults():
    assert_same_tree(C45ClassifierCV().fit(X[:40], y[:40]), C45Classifier().fit(X[:40], y[:40]))


@pytest.mark.filterwarnings("ignore:Left out", "ignore:.*never saw")
def test_tuning_beats_84_percent_on_the_public_sets(reference):
    scores = [
        C45ClassifierCV().fit(*rows(reference, name, "train")).score(*rows(reference, name, "test"))
        for name in SETS
    ]
    assert np.mean(scores) >= 0.84


def test_whole_weights_are_copies_in_the_folds():
    X, y = table(4, 150, gaps=0.1)
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    copies = np.arange(len(y)).repeat(weights)
    weighted = C45ClassifierCV(cv=3).fit(X, y, weights)
    copied = C45ClassifierCV(cv=3).fit(X.iloc[copies], y[copies])
    pd.testing.assert_frame_equal(*(pd.DataFrame(m.cv_results_) for m in (weighted, copied)))


def test_cv_none_is_the_default():
    X, y = table(4, 100, ("real",) * 2)
    assert C45ClassifierCV(cv=None).fit(X, y).cv_results_ == C45ClassifierCV().fit(X, y).cv_results_


@pytest.mark.parametrize("cv", [3, GroupKFold(3)], ids=str)
def test_groups_keep_copies_of_a_row_from_scoring_each_other(cv):
    rng, groups = np.random.default_rng(0), np.arange(120).repeat(6)
    X, y = rng.random((120, 3))[groups], rng.integers(0, 2, 120)[groups]
    weights = np.arange(len(y)) % 7 > 0
    assert C45ClassifierCV(cv=3).fit(X, y, weights).best_score_ > 0.8
    assert C45ClassifierCV(cv=cv).fit(X, y, weights, groups=groups).best_score_ < 0.62
