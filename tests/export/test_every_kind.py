"""Every way to make a tree, through every way out."""

import pickle
import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal
from scipy import sparse

import nbc45
from nbc45 import C45Classifier, C45ClassifierCV, CARTClassifier, ID3Classifier, explore
from nbc45.export import sql_dialects
from tests.export.engines import python_predictions
from tests.export.models import every_column

X, UNSEEN = every_column(400, 1), every_column(60, 2)
POINTS = (X["real"] > 0.2) * 1 + X["text"].isin(["a", "nan"]) + (X["size"] > "S") + X["wait"].isna()
Y = np.array([*"pqrrs"])[POINTS + np.random.default_rng(0).integers(-1, 1, 400) * X["code"].isna()]


def fitted(estimator):
    return lambda: (estimator.fit(X, Y), UNSEEN)


def in_batches(model, rows):
    for at in range(0, len(rows), 100):
        model.partial_fit(X.iloc[rows[at : at + 100]], Y[rows[at : at + 100]])
    return model, UNSEEN


def fitted_then_extended():
    is_early = (X["text"] != "b").to_numpy() & (Y != "s")
    model = C45Classifier(nominal_splits="grouped").fit(X[is_early], Y[is_early])
    return in_batches(model, np.flatnonzero(~is_early))


def from_sparse_rows():
    rng = np.random.default_rng(0)
    rows = rng.integers(-3, 4, (300, 6)) * (rng.random((300, 6)) < 0.4)
    model = C45Classifier(categorical_features=[1])
    model.fit(sparse.csr_array(rows), (rows[:, 0] > 0) + 2 * (rows[:, 1] == 0))
    return model, pd.DataFrame(rows[:60]).add_prefix("x")


def edited_by_hand():
    editor = explore(C45Classifier(max_depth=1).fit(X, Y), X, Y, train=(X, Y))
    editor.split(0, "text", groups=[["a", "nan"], ["b", "A b"]])
    left, right = editor.model.tree_.children(0)
    editor.split(left, "date", "2020-01-10 00:00:00.1")
    editor.grow(right, levels=3)
    editor.prune(editor.model.tree_.inner[-1])
    editor.relabel(editor.model.tree_.children(left)[0], "s")
    return editor.model, UNSEEN


KINDS = {
    "ID3": fitted(ID3Classifier(max_depth=3)),
    "CART": fitted(CARTClassifier(max_depth=6)),
    "tuned": fitted(C45ClassifierCV(cv=2, confidence=[0.1, 0.25])),
    "binary": fitted(C45Classifier(nominal_splits="binary", pruning=None)),
    "grouped": fitted(C45Classifier(nominal_splits="grouped", class_weight="balanced")),
    "informative": fitted(C45Classifier(missing="informative")),
    "binned": fitted(C45Classifier(max_bins=3, pruning="reduced_error")),
    "textbook": fitted(C45Classifier(variant="textbook", pruning="pessimistic")),
    "batches": lambda: in_batches(C45Classifier(), np.arange(400)),
    "extended": fitted_then_extended,
    "sparse": from_sparse_rows,
    "edited": edited_by_hand,
}


@pytest.fixture(scope="module", params=KINDS)
def case(request):
    """A model, and rows that it was not fitted on."""
    model, rows = KINDS[request.param]()
    assert model.get_n_leaves() > 3
    return model, rows


def test_python_agrees(case):
    model, rows = case
    assert python_predictions(model, rows) == model.predict(rows).tolist()


def test_sql_agrees(case, engine):
    model, rows = case
    if engine.name in sql_dialects(model):
        assert engine.predictions(model, rows, dialect=engine.name) == model.predict(rows).tolist()
    else:
        assert (engine.name, "zoned" in set(model.nodes()["feature"])) == ("mysql", True)


def test_it_comes_back_the_same(case, tmp_path):
    model, rows = case
    nbc45.save(model, tmp_path / "model.json")
    for copy in (nbc45.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        assert type(copy) is type(model)
        assert copy.get_params() == model.get_params()
        assert_frame_equal(copy.nodes(), model.nodes())
        assert_array_equal(copy.predict(rows), model.predict(rows), strict=True)
        assert_array_equal(copy.predict_proba(rows), model.predict_proba(rows))


@pytest.mark.parametrize("style", ["indented", "if_else", "box"])
def test_the_text_has_every_condition(case, style):
    text = nbc45.export_text(case[0], style)
    assert all(condition in text for condition in case[0].nodes()["condition"])


def test_the_rules_hold_every_row_once(case):
    nodes, rules = case[0].nodes(), nbc45.export_rules(case[0])
    assert rules["prediction"].to_dict() == nodes["prediction"][nodes["is_leaf"]].to_dict()
    assert rules["coverage"].sum() == pytest.approx(1)


def test_the_figures_name_every_tested_column(case):
    model = case[0]
    for figure in (nbc45.export_svg(model), nbc45.export_graphviz(model).pipe("svg")):
        words = set(ET.fromstring(figure).itertext())
        assert words >= set(model.nodes()["feature"].dropna())
        assert not any("IV nan" in text or "IV = nan" in text for text in words)
