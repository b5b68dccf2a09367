"""Lines as people type them, and their mistakes."""

import pandas as pd
import pytest

from nbc45 import gain_table


@pytest.mark.parametrize(
    "line",
    [
        "数据 --target 是否打网球 --drop 温度, 风力 --max-depth 1",
        "数据　--target　是否打网球　--drop　温度　风力　--max-depth　1",
        "数据 －－target＝是否打网球 －－drop 温度，风力 －－max-depth １",
        "数据 ——target：“是否打网球” —drop “温度”、“风力” –max-depth 1",
        "数据--target是否打网球--drop【温度，风力】--max-depth 1",
        "数据 -t '是否打网球' --drop ['温度', \"风力\"] --max_depth=1;",
        "数据 -t $目标 --drop $names --max-depth {len(names) - 1}  # it's --a comment",
        '数据 -t "{目标}" --drop {names} --max-depth 1 #注释',
        "数据.query(\"天气 != '--top'\")[-len(df):] --drop 温度 风力 --max-depth 1",
    ],
)
def test_every_spelling_of_a_line_means_the_same(notebook, line):
    model = notebook.explore(line, 目标="是否打网球", names=["温度", "风力"])[0].model
    assert (model.feature_names_in_.tolist(), model.max_depth) == (["天气", "湿度"], 1)
    assert sorted(model.classes_) == sorted("是否")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("credit risk", "credit risk"),
        ("credit risk", '"credit risk"'),
        ("credit risk", "`credit risk`"),
        ("Bad?", "Bad?"),
        ("owner's risk", "owner's risk"),
        ("risk, 2024", "risk, 2024"),
        (" risk ", "risk"),
        ("风险（高低）", "风险(高低)"),
        ("#risk", "#risk"),
        ("risk # 1", '"risk # 1"'),
        ("top-seed -x", "top-seed -x"),
        ("$df", "'$df'"),
        ("<b>R&D</b>", "<b>R&D</b>"),
        (2024, "2024"),
    ],
)
def test_any_column_can_be_named(notebook, tables, name, typed):
    table = tables["weather"].rename(columns={"outlook": name})
    as_target, _ = notebook.explore(f"table --target {typed}", table=table)
    assert as_target.model.classes_.tolist() == ["overcast", "rainy", "sunny"]
    dropped, _ = notebook.explore(f"table --target play --drop {typed}")
    assert dropped.model.feature_names_in_.tolist() == ["temperature", "humidity", "windy"]


def test_a_list_may_hold_apostrophes_and_quoted_commas(notebook, tables):
    table = tables["weather"].set_axis(["his son's", "a, b", "her son's", "windy", "play"], axis=1)
    ex, _ = notebook.explore("table -t play --drop his son's, her son's, 'a, b'", table=table)
    assert ex.model.feature_names_in_.tolist() == ["windy"]


@pytest.mark.parametrize(("mark", "typed"), [("?", "?"), (-1, "-1"), (999, "[-1, 999]")])
def test_marks_for_a_gap(notebook, tables, mark, typed):
    iris, lost = tables["iris"], tables["iris"].index % 3 == 0
    gappy = iris.assign(petal_width=iris["petal_width"].mask(lost))
    marked = gappy.assign(petal_width=[mark if pd.isna(x) else x for x in gappy["petal_width"]])
    expected, _ = notebook.explore("t -t species", t=gappy)
    found, _ = notebook.explore(f"t -t species --na-values {typed}", t=marked)
    pd.testing.assert_frame_equal(found.nodes(), expected.nodes())


def test_scores_and_weights_with_full_width_punctuation(notebook):
    ex, _ = notebook.explore(
        "数据 -t 是否打网球 --scoring f2：否 --class-weight {“是”：1，“否”：2}"
    )
    assert (ex.headline().metric, ex.model.class_weight) == ("F2 of 否", {"是": 1, "否": 2})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("%c45", "Name a table"),
        ("%c45 df risk", "df --target COLUMN"),
        ("%c45 irsi", "did you mean 'iris'?"),
        ("%c45 df['rsk']", "raised KeyError"),
        ("%c45 df.risk", "is a Series, not a DataFrame"),
        ("%c45 df.head(0)", "is empty"),
        ("%c45 df[['age', 'age', 'risk']]", "duplicate column names: 'age'"),
        ("%c45 df[['risk']]", "No column is left"),
        ("%c45 df --target rsk", "did you mean 'risk'?"),
        ("%c45 数据 --target 打网球", "did you mean '是否打网球'?"),
        ("%c45 df --target iris.species", "write $iris.species"),
        ("%c45 df --target", "--target needs a value"),
        ("%c45 df --target amount", "'amount' is continuous"),
        ("%c45 iris --target petal_width", "Columns with classes: 'species'"),
        ("%c45 df.assign(id=df.index.map(hex)) -t id", "it is an identifier"),
        ("%c45 df.assign(risk=None) -t risk", "No row has a value in 'risk'"),
        ("%c45 df --targt risk", "did you mean '--target'?"),
        ("%c45 df --help", "%c45? lists the flags"),
        ("%c45 df --seed 1 --seed 2", "--seed is given twice"),
        ("%c45 df --drop agee", "did you mean 'age'?"),
        ("%c45 df --pruning pesimistic", "did you mean 'pessimistic'?"),
        ("%c45 df --max-depth deep", "must be a whole number"),
        ("%c45 df --val-size 30", "a share of the rows"),
        ("%c45 df --val-size 0.5 --test-size 0.5", "leave none to train"),
        ("%c45 df --scoring f2:badd", "did you mean 'bad'?"),
        ("%c45 df --by chi2", "give --top N too"),
        ("%c45 df --cv 3", "needs --tune"),
        ("%c45 df --algorithm id3 --confidence 0.1", "not an option of ID3Classifier"),
        ("%c45 df --edits nowhere/edits.json", "There is no folder"),
        ("%c45_gain iris --bins 4", "--bins needs --numeric"),
        ("%c45_gain iris --numeric quantiles", "did you mean 'quantile'?"),
        ("%c45_gain iris --target specie", "did you mean 'species'?"),
    ],
)
def test_a_mistake_gives_one_line_and_no_traceback(notebook, line, words):
    cell = notebook.run(line)
    assert (cell.printed, cell.n_widgets, cell.errors.count("\n")) == ("", 0, 1)
    assert cell.errors.startswith("UsageError: ")
    assert words in cell.errors


def test_gain_gives_the_worked_figures(notebook):
    table = notebook.run("%c45_gain weather --target play").value
    figures = table.loc["outlook", ["entropy", "gain", "iv", "gain_ratio"]].tolist()
    assert figures == pytest.approx([0.9403, 0.2467, 1.5774, 0.1564], abs=5e-5)


def test_gain_takes_the_options_of_gain_table(notebook, tables):
    line = "%c45_gain iris -t species --drop sepal_width --numeric equal-width --bins 4"
    X, y = tables["iris"].drop(columns=["species", "sepal_width"]), tables["iris"]["species"]
    expected = gain_table(X, y, numeric="equal_width", bins=4)
    pd.testing.assert_frame_equal(notebook.run(line).value, expected)
