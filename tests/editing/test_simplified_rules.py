"""The simplified rules of an edited tree."""

from html import escape

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nbc45 import C45Classifier, explore, export_rules
from tests.editing.cases import credit, gappy, weather


@pytest.mark.parametrize("case", [credit, gappy])
def test_the_figures_are_those_of_the_two_models(case):
    ex, (X, y) = case().editor(), case().validation
    ex.resize(20)
    found = ex.rules()
    assert found.simplified.score == pytest.approx(accuracy_score(y, found.model.predict(X)))
    assert found.tree.score == ex.score
    assert found.tree.n_rules == len(export_rules(ex.model))
    assert 0 < found.simplified.n_conditions < found.tree.n_conditions
    assert found.table["rule"].tolist() == found.model.rules_["rule"].tolist()
    right = (found.model.predict(X) == y).groupby(found.model.apply(X))
    used = found.table.query("val_support > 0")
    assert used["val_support"].to_dict() == right.size().to_dict()
    assert used["val_confidence"].to_dict() == pytest.approx(right.mean().to_dict())


def test_a_ranking_is_scored_by_the_rules_rates():
    X, y = credit().validation
    found = credit().editor(scoring="roc_auc").rules()
    rates = found.model.predict_proba(X)[:, list(found.model.classes_).index("bad")]
    assert found.simplified.score == pytest.approx(roc_auc_score(y == "bad", rates))


def test_they_follow_each_edit_and_make_none():
    ex = credit().editor()
    before = ex.rules().table
    ex.prune(0)
    assert ex.rules().table["prediction"].tolist() == ["good"]
    ex.relabel(0, "bad")
    assert ex.rules().table["prediction"].tolist() == ["bad"]
    assert len(ex.edits) == 2
    ex.reset()
    pd.testing.assert_frame_equal(ex.rules().table, before)


def test_validation_rows_do_not_choose_them():
    model, train, validation, test = credit()
    one, other = (explore(model, *rows, train=train).rules() for rows in (validation, test))
    pd.testing.assert_frame_equal(one.model.rules_, other.model.rules_)


def test_the_model_keeps_its_pipeline():
    X, y = credit().train
    X = X.select_dtypes("number")
    pipeline = make_pipeline(StandardScaler(), C45Classifier()).fit(X[:400], y[:400])
    found = explore(pipeline, X[400:], y[400:], train=(X[:400], y[:400])).rules()
    assert found.model.score(X[400:], y[400:]) == pytest.approx(found.simplified.score)


def test_names_stay_text():
    X = pd.DataFrame({"<b>": np.arange(100)})
    y = np.where(X["<b>"] < 50, "<i>", "low")
    found = explore(C45Classifier().fit(X, y), X, y, train=(X, y)).rules()
    rule = found.table["rule"].iloc[0]
    assert rule in repr(found)
    assert escape(rule) in found._repr_html_()
    assert "<i>" not in found._repr_html_()
    assert "flatters" in repr(found)


def test_they_need_the_training_rows():
    with pytest.raises(ValueError, match="train="):
        weather(train=None).rules()
