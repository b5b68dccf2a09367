"""A shaped tree on new rows: `recount`, `carry_over`, and a file of edits after a refit."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nbc45
from nbc45 import (
    C45Classifier,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
    explore,
    recount,
)
from tests.editing.cases import fitted_case, mixed_table
from tests.segments.loans import loans, opened, parts, shaped
from tests.tutorials.lessons import fresh_shell

DESCRIPTION = ["name", "rule", "note"]


def described(ex):
    return sorted(ex.segments()[DESCRIPTION].itertuples(index=False))


def test_recount_takes_its_counts_from_the_new_rows_alone(tmp_path):
    model, (X, y, _) = shaped().model, loans(1)
    X, before = X.fillna(30000), model.predict_proba(X)
    again = recount(model, X, y)
    assert (again.apply(X) == model.apply(X)).all()
    rates = (y == "bad").groupby(again.apply(X)).transform("mean")
    np.testing.assert_allclose(again.predict_proba(X)[:, 0], rates)
    np.testing.assert_array_equal(model.predict_proba(loans(1)[0]), before)
    nbc45.save(again, tmp_path / "model.json")
    assert "Renters" in explore(nbc45.load(tmp_path / "model.json"), X, y).segments()["name"].array


MODELS = [
    C45Classifier(),
    C45Classifier(class_weight="balanced", missing="informative"),
    C45Classifier(costs={("a", "b"): 4}, nominal_splits="binary"),
    ID3Classifier(max_depth=3),
    CARTClassifier(max_depth=4),
    SmallTreeClassifier(max_leaves=5),
]


@pytest.mark.parametrize(("seed", "model"), list(enumerate(MODELS)))
def test_on_its_own_rows_a_tree_comes_back_as_it_was(seed, model):
    case = fitted_case(*mixed_table(seed, 400, 0.1), model)
    X, carried = case.test[0], fitted_case(*mixed_table(seed, 400, 0.1), clone_of(model)).editor()
    carried.carry_over(model)
    replayed = fitted_case(*mixed_table(seed, 400, 0.1), clone_of(model)).editor(
        edits=json.loads(json.dumps(carried.edits))
    )
    for again in (recount(model, *case.train), carried.model, replayed.model):
        np.testing.assert_allclose(again.predict_proba(X), model.predict_proba(X))
        assert (again.predict(X) == model.predict(X)).all()


def clone_of(model):
    return C45Classifier(max_depth=1, class_weight=getattr(model, "class_weight", None))


def test_recount_keeps_the_event_and_a_pipelines_steps():
    X, y, _ = loans(0)
    model = make_pipeline(StandardScaler(), CARTClassifier(max_depth=2)).fit(X[["score"]], y)
    flipped = y.map({"bad": "good", "good": "bad"})
    again = recount(model, X[["score"]], flipped)
    np.testing.assert_allclose(
        again.predict_proba(X[["score"]]), model.predict_proba(X[["score"]])[:, ::-1]
    )
    assert explore(again, X[["score"]], y).curves().event == "bad"


def test_recount_warns_of_a_test_that_no_row_reaches():
    X, y, _ = loans(1)
    rows = X["score"] > 600
    with pytest.warns(UserWarning, match="at 1 test"):
        again = recount(shaped().model, X[rows], y[rows])
    np.testing.assert_allclose(again.predict_proba(X[~rows])[:, 0], (y[rows] == "bad").mean())


def test_carry_over_is_one_step_that_keeps_all_that_was_shaped(tmp_path):
    old, new = shaped(edits=tmp_path / "edits.json"), opened(1)
    old.relabel("600 < score <= 700 and home = rent", "bad")
    X, y = parts(1)[0]
    for source in (old, old.model, tmp_path / "edits.json"):
        new.carry_over(source)
        assert described(new) == described(old)
        expected = recount(old.model, X, y).predict_proba(X)
        np.testing.assert_allclose(new.model.predict_proba(X), expected)
        other = opened(1)
        exec(new.to_code("ex"), {"ex": other})
        assert other.edits == new.edits
        new.relabel("600 < score <= 700 and home = rent", None)
        assert set(new.model.predict(X)) == {"good"}
        new.undo()
        new.undo()
        assert new.edits == []


@pytest.mark.parametrize("groups", [None, [["rent"], ["own", "family"], ["other"]]])
def test_categories_may_come_and_go(groups):
    old = opened()
    old.split(0, "home", groups=groups)
    old.name("home = rent", "Renters")
    X, y, _ = loans(1)
    X["home"] = X["home"].replace("other", "boat")
    new = explore(C45Classifier().fit(X, y), X, y, train=(X, y))
    with pytest.warns(UserWarning, match="lack some categories of 'home'"):
        new.carry_over(old)
    table = new.segments().set_index("rule")
    assert table.loc["home = rent", "name"] == "Renters"
    assert table.loc["home = boat", "train_rows"] == (X["home"] == "boat").sum()


def test_a_test_with_one_branch_left_gives_way_to_it():
    X, y, _ = loans(1)
    X, y = X[X["home"] != "rent"], y[X["home"] != "rent"]
    new = explore(C45Classifier().fit(X, y), X, y, train=(X, y))
    with pytest.warns(UserWarning, match="lack some categories"):
        new.carry_over(shaped())
    assert "600 < score <= 700" in new.segments()["rule"].array


def test_what_cannot_be_carried_over_changes_nothing(tmp_path):
    X, y = parts(1)[0]
    X = X.drop(columns="income")
    new = explore(C45Classifier().fit(X, y), X, y, train=(X, y))
    for source, error, cause in [
        (shaped(), ValueError, "income"),
        (shaped().edits, TypeError, "not list"),
        (tmp_path / "none.json", FileNotFoundError, "none.json"),
        ({"parts": [{"column": "score", "cuts": [600]}]}, ValueError, "do not make a tree"),
    ]:
        with pytest.raises(error, match=cause):
            new.carry_over(source)
    assert new.edits == []


def test_a_file_whose_edits_no_longer_fit_opens_on_the_shaped_tree(tmp_path):
    path = tmp_path / "edits.json"
    old = opened(0, CARTClassifier(max_depth=3), edits=path)
    old.name(old.segments().index[0], "Worst")
    content = path.read_bytes()
    with pytest.warns(UserWarning, match="has been carried over"):
        new = opened(1, CARTClassifier(max_depth=3), edits=path)
    assert described(new) == described(old)
    assert new.segments()["train_rows"].sum() == len(parts(1)[0][1])
    assert path.read_bytes() == content
    new.name(0, "All")
    again = opened(1, CARTClassifier(max_depth=3), edits=path)
    pd.testing.assert_frame_equal(again.segments(), new.segments())
    assert again.versions()["edits"].tolist() == [old.edits]


@pytest.mark.filterwarnings("ignore:The edits do not fit")
def test_after_a_refit_an_old_cell_is_not_made_again_and_a_changed_one_takes_effect(tmp_path):
    opening = f"ex = opened(seed, CARTClassifier(max_depth=3), edits={str(tmp_path / 'e.json')!r})"
    with fresh_shell() as run:
        run("from nbc45 import CARTClassifier\nfrom tests.segments.loans import opened")
        for seed, name in ((0, "All"), (1, "All"), (1, "Everyone")):
            run(f"seed = {seed}")
            run(opening)
            run(f"ex.prune(3)\nex.name(0, {name!r})")
            assert run("print(ex.model.tree_.caption(0).name)").strip() == name
        assert run("print(*(edit['action'] for edit in ex.edits))").split() == [
            "carry_over",
            "name",
        ]


def test_edits_that_still_fit_leave_the_shaped_tree_as_a_version(tmp_path):
    old = opened(0, CARTClassifier(max_depth=3), edits=tmp_path / "edits.json")
    old.resize(4)
    with pytest.warns(UserWarning, match="another tree than before"):
        new = opened(1, CARTClassifier(max_depth=3), edits=tmp_path / "edits.json")
    assert new.edits == old.edits
    assert described(new) != described(old)
    new.bring_back(1)
    assert described(new) == described(old)
