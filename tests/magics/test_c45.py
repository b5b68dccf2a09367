"""What `%c45` splits, fits and shows."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbc45 import C45Classifier, C45ClassifierCV, CARTClassifier, ID3Classifier
from nbc45.data.dealing import stratified_split
from nbc45.magics import fitting
from nbc45.magics.line import flag


@pytest.mark.parametrize(
    "cell",
    [
        "%c45 df -t risk",
        "ex = %c45 df -t risk",
        "ex = %c45 df -t risk\nex",
        "%c45 df -t risk\n1 + 1",
        "def f(table):\n    ex = %c45 table -t risk\n    return ex\nf(df)",
    ],
)
def test_the_explorer_shows_exactly_once(notebook, cell):
    shown = notebook.run(cell)
    assert (shown.n_widgets, shown.errors) == (1, "")


def test_it_shows_again_in_a_later_cell(notebook):
    notebook.explore("df -t risk")
    assert notebook.run("ex").n_widgets == 1


def test_the_rows_are_split_three_ways_by_class(notebook, tables):
    ex, printed = notebook.explore("df --target risk")
    df, train, validation = tables["df"], ex.rows(of="training").index, ex.rows().index
    X, y, test = df.drop(columns="risk"), df["risk"], df.index.difference([*train, *validation])
    assert [(y[part] == "bad").sum() for part in (train, validation, test)] == [180, 60, 60]
    assert (len(train), len(validation), len(test), printed) == (600, 200, 200, "")

    model = C45Classifier().fit(X.loc[train], y[train])
    pd.testing.assert_frame_equal(ex.model.nodes(), model.nodes())
    assert ex.score == model.score(X.loc[validation], y[validation])
    assert ex.headline().test_score is None
    assert ex.reveal_test() == model.score(X.loc[test], y[test])


def test_the_seed_decides_the_split(notebook):
    lines = ["df -t risk", "df -t risk --seed 0", "df -t risk --seed 1"]
    default, same, other = (set(notebook.explore(line)[0].rows().index) for line in lines)
    assert default == same != other


@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.floats(0, 0.4), st.floats(0, 0.4))
def test_each_class_is_dealt_evenly_and_is_trained_on(sizes, val_size, test_size):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    parts = stratified_split(classes, val_size, test_size, seed=0)
    train, validation, test = (np.bincount(classes[part], minlength=len(sizes)) for part in parts)
    assert sorted(np.concatenate(parts)) == list(range(len(classes)))
    assert train.min() >= 1
    assert np.abs(validation - np.multiply(sizes, val_size)).max() <= 2
    assert np.abs(test - np.multiply(sizes, test_size)).max() <= 2


def test_a_small_table_is_scored_on_its_training_rows_and_says_so(notebook):
    ex, printed = notebook.explore("weather --target play")
    assert repr(ex) == "<TreeExplorer: 5 leaves, training accuracy 100.0%>"
    assert "the score is on the training rows" in printed


def test_a_class_of_one_row_is_trained_on(notebook, tables):
    df = tables["df"].astype({"risk": str})
    df.loc[7, "risk"] = "odd"
    ex, printed = notebook.explore("table -t risk", table=df)
    assert (ex.model.classes_.tolist(), printed) == (["bad", "good", "odd"], "")


@pytest.mark.parametrize("gap", [None, "?", " "])
def test_rows_without_a_label_are_dropped_and_counted(notebook, tables, gap):
    df = tables["df"].astype({"risk": object})
    df.loc[:99, "risk"] = gap
    ex, printed = notebook.explore("table -t risk", table=df)
    assert printed == "Dropped 100 of 1,000 rows, which have no label in 'risk'.\n"
    assert ex.rows(of="training").index.min() >= 100


def test_identifiers_are_pointed_out(notebook, tables):
    df = tables["df"].sort_values("risk").assign(id=range(1000))
    ex, printed = notebook.explore("table -t risk", table=df.assign(name=df["id"].map(hex)))
    assert ex.model.ignored_features_ == ["name"]
    assert "Left out 'name'" in printed
    assert "'id': it seems only to number the rows" in printed


def test_labels_taken_from_the_table_are_no_feature(notebook):
    ex, _ = notebook.explore("df --target {df.age > 30}")
    assert "age" not in ex.model.feature_names_in_
    assert ex.model.classes_.tolist() == [False, True]


def test_polars_gives_the_same_tree_as_pandas(notebook, tables):
    df = tables["df"].astype(dict.fromkeys(tables["df"].select_dtypes("category"), str))
    trees = [notebook.explore("t -t risk", t=t)[0].nodes() for t in (df, pl.from_pandas(df))]
    pd.testing.assert_frame_equal(*trees)


@pytest.mark.parametrize(
    ("flags", "kind", "parameters"),
    [
        ("--max-depth 2 --confidence=0.1", C45Classifier, {"max_depth": 2, "confidence": 0.1}),
        ("--pruning none --min_cases 5", C45Classifier, {"pruning": None, "min_cases": 5}),
        ("--pruning Reduced-Error", C45Classifier, {"pruning": "reduced_error"}),
        ("--no-subtree-raising", C45Classifier, {"subtree_raising": False}),
        ('--class-weight {"bad": 5}', C45Classifier, {"class_weight": {"bad": 5}}),
        ("--categorical-features age", C45Classifier, {"categorical_features": ["age"]}),
        ("--algorithm ID3 --max-bins 3", ID3Classifier, {"max_bins": 3}),
        ("--algorithm cart --ccp-alpha 0.01", CARTClassifier, {"ccp_alpha": 0.01}),
        (
            "--tune --cv 3 --nominal-splits binary,grouped --scoring f2:bad",
            C45ClassifierCV,
            {"cv": 3, "nominal_splits": ["binary", "grouped"], "scoring": "f2:bad"},
        ),
    ],
)
def test_flags_are_the_estimators_parameters(notebook, flags, kind, parameters):
    model = notebook.explore(f"df -t risk {flags}")[0].model
    assert type(model) is kind
    assert model.get_params() == kind(**parameters).get_params()


def test_the_flags_that_tuning_prints_give_its_tree(notebook):
    tuned, printed = notebook.explore("iris -t species --tune --cv 3")
    plain, _ = notebook.explore(f"iris -t species {printed[printed.index('--') :]}")
    assert tuned.model.best_params_.items() <= plain.model.get_params().items()
    pd.testing.assert_frame_equal(tuned.nodes(), plain.nodes())


@pytest.mark.parametrize("by", ["gain_ratio", "mutual_info", "chi2"])
def test_top_judges_columns_on_the_training_rows_alone(notebook, by):
    rng = np.random.default_rng(0)
    y = pd.Series(rng.integers(2, size=1000))
    df = pd.DataFrame(rng.normal(size=(1000, 5))).add_prefix("noise").assign(y=y)
    trained_on = df.index.isin(notebook.explore("t -t y", t=df)[0].rows(of="training").index)
    hint = y.where(rng.random(1000) < 0.7, 1 - y)
    df["number"], df["word"] = hint.where(trained_on, 1 - y), hint.map({0: "a", 1: "b"})
    df["leak"] = y.where(~trained_on, rng.integers(2, size=1000))
    ex, _ = notebook.explore(f"t -t y --top 2 --by {by}", t=df)
    assert ex.model.feature_names_in_.tolist() == ["number", "word"]


def test_edits_come_back_when_the_cell_runs_again(notebook, tmp_path):
    line = "df -t risk --edits {folder}/my edits.json"
    first, _ = notebook.explore(line, folder=tmp_path)
    first.prune(1)
    again, _ = notebook.explore(line)
    assert (again.edits, again.score) == (first.edits, first.score)
    assert [path.name for path in tmp_path.iterdir()] == ["my edits.json"]


def test_the_help_explains_every_flag(notebook):
    text = notebook.shell.object_inspect_text("%c45").replace("--no-", "--")
    assert [name for name in fitting.FLAGS if flag(name) not in text] == []
