"""Every kind of fitted model opens, keeps its names and can be edited."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as make_sampling_pipeline
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, TargetEncoder
from sklearn.tree import DecisionTreeRegressor

from nbc45 import (
    C45Classifier,
    C45ClassifierCV,
    CARTClassifier,
    ID3Classifier,
    explore,
    gain_ratio_scores,
)
from tests.editing.cases import Case, fitted_case, mixed_table

rng = np.random.default_rng(0)
Y = pd.Series(rng.random(500) < 0.3)
HINT = Y ^ (rng.random(500) < 0.15)
NUMBERS = pd.DataFrame({"noise": rng.normal(size=500), "income": HINT * 5 + rng.normal(size=500)})
NOTES = (
    HINT.map({True: "late", False: "paid"}) + " " + rng.choice(["today", "again", "twice"], 500)
).rename("note")
TABLE = NUMBERS.assign(town=(HINT * 40 + rng.integers(40, size=500)).astype(str), note=NOTES)
SPARSE = sparse.csr_array(NUMBERS.where(NUMBERS > 1, 0).to_numpy())


def on(column, step):
    parts = (step, column), ("passthrough", ["noise"])
    return make_column_transformer(*parts, verbose_feature_names_out=False)


def piped(*steps):
    return make_pipeline(*steps, C45Classifier())


MODELS = {
    "scaler": (NUMBERS, piped(StandardScaler()), "income"),
    "scaler on frames": (NUMBERS, piped(StandardScaler().set_output(transform="pandas")), "income"),
    "target encoder": (TABLE, piped(on(["town"], TargetEncoder(random_state=0))), "town"),
    "text column": (TABLE, piped(on("note", TfidfVectorizer())), "late"),
    "texts alone": (NOTES.tolist(), piped(TfidfVectorizer()), "late"),
    "selection": (NUMBERS, piped(StandardScaler(), SelectKBest(gain_ratio_scores, k=1)), "income"),
    "nested": (NUMBERS, make_pipeline("passthrough", piped(StandardScaler())), "income"),
    "sampler": (NUMBERS, make_sampling_pipeline(SMOTE(random_state=0), C45Classifier()), "income"),
    "sparse": (SPARSE, C45Classifier(), "x1"),
    "array": (NUMBERS.to_numpy(), C45Classifier(), "x1"),
    "tuned": (NUMBERS, C45ClassifierCV(cv=3), "income"),
    "id3": (NUMBERS, ID3Classifier(), "income"),
    "cart": (NUMBERS, CARTClassifier(max_depth=3), "income"),
}


@pytest.mark.filterwarnings("error::UserWarning", "ignore::FutureWarning")
@pytest.mark.parametrize("kind", MODELS)
def test_a_model_keeps_its_names_and_its_score_through_edits(kind):
    X, model, best = MODELS[kind]
    case = fitted_case(X, Y, model)
    ex, score = explore(model, *case.validation, train=case.train), model.score(*case.validation)
    found = ex.explain(0)
    assert (ex.nodes()["feature"][0], found.feature, found.hint) == (best, best, None)
    assert ex.score == score
    assert len(ex.rows(1)) == ex.nodes()["val_rows"][1]
    for position in range(5):
        picked = ex.trace(position=position)
        assert ex.trace(picked.values).routes == picked.routes

    for edit in (lambda: ex.prune(0), lambda: ex.grow(0), ex.auto_prune, lambda: ex.resize(1)):
        edit()
        assert ex.score == ex.model.score(*case.validation)
    assert type(ex.model) is type(model)
    assert ex.score < score == model.score(*case.validation)


def test_a_step_that_is_random_at_fit_is_owned_up_to():
    np.random.seed(0)  # noqa: NPY002, for the step draws from the global generator
    case = fitted_case(TABLE, Y, piped(on(["town"], TargetEncoder())))
    ex = case.editor()
    assert any("no random_state" in (ex.explain(node).hint or "") for node in ex.nodes().index)


def test_a_step_that_gives_no_names_is_owned_up_to():
    case = fitted_case(NUMBERS, Y, piped(on(["income"], FunctionTransformer(np.cbrt))))
    with pytest.warns(UserWarning, match="feature_names_out='one-to-one'"):
        assert case.editor().nodes()["feature"][0] == "x0"


def test_sparse_rows_show_the_columns_that_are_tested():
    rows = fitted_case(SPARSE, Y, C45Classifier(max_depth=1)).editor().rows()
    assert rows.columns.tolist() == ["x1", "actual", "predicted", "share"]
    assert rows["x1"].sort_index().tolist() == SPARSE[300:400].toarray()[:, 1].tolist()


@pytest.mark.filterwarnings("ignore:The rows given as train=")
def test_a_model_that_learnt_in_batches_is_edited_and_learns_on():
    X, y = mixed_table(0, 4200, 0.1)
    model = C45Classifier()
    for start, stop in [(0, 3000), (3000, 3300), (3300, 3600)]:
        model.partial_fit(X[start:stop], y[start:stop])
    case = Case(model, (X[:3600], y[:3600]), (X[3600:], y[3600:]), None)
    editor = case.editor()
    editor.split(1, "count")
    editor.auto_prune("error_based")
    assert editor.score == editor.model.score(*case.validation)
    assert editor.model.partial_fit(*case.validation).nodes()["weight"][0] == pytest.approx(4200)
    assert editor.nodes()["weight"][0] == model.nodes()["weight"][0] == pytest.approx(3600)


def test_other_models_are_refused():
    with pytest.raises(NotFittedError):
        explore(C45Classifier(), NUMBERS, Y)
    with pytest.raises(TypeError, match="DecisionTreeRegressor"):
        explore(DecisionTreeRegressor().fit(NUMBERS, Y), NUMBERS, Y)
