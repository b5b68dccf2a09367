"""What `%c45` does about columns that mislead, text as it is written, and chosen rows."""

import numpy as np
import pandas as pd
import pytest

from nbc45.datasets import load_watermelon


def features(ex):
    return list(ex.model.feature_names_in_)


@pytest.mark.parametrize(
    ("labels", "source"),
    [
        ('np.where(df.risk == "bad", 1, 0)', "risk"),
        ('list(df.risk.map({"bad": "no", "good": "yes"}))', "risk"),
        ("np.where(df.age.between(30, 50), 1, 0)", "age"),
        ("df.age > 30", "age"),
        ('df.risk == "bad"', "risk"),
        ("np.digitize(df.amount, [1500, 4000])", "amount"),
    ],
)
def test_the_source_of_the_labels_is_left_out_until_kept(notebook, labels, source):
    notebook.run(f"y = {labels}", np=np)
    ex, said = notebook.explore("df -t $y")
    assert source not in features(ex)
    assert len(features(ex)) == 20
    assert f"Left out '{source}': the labels seem to be made from it. --keep {source}" in said
    assert source in features(notebook.explore(f"df -t $y --keep {source}")[0])


def test_good_features_are_not_taken_for_the_source(notebook, tables):
    y = np.asarray(tables["iris"].species == "setosa")
    assert len(features(notebook.explore("iris -t $y --drop species", y=y)[0])) == 4


@pytest.mark.parametrize(
    "rows", ["t", "t.sample(frac=1, random_state=0)", "t.sample(400, random_state=0)"]
)
def test_row_numbers_are_left_out_in_any_order(notebook, tables, rows):
    t = tables["df"].sort_values("risk").assign(n=np.arange(1000) + 7.0)
    ex, said = notebook.explore(f"{rows} -t risk", t=t)
    assert features(ex) == list(t.columns.drop(["n", "risk"]))
    assert "Left out 'n': it seems only to number the rows" in said
    assert "n" in features(notebook.explore(f"{rows} -t risk --keep n")[0])


def test_keep_brings_back_an_identifier(notebook, tables):
    t = tables["df"].assign(name=[f"n{k}" for k in range(1000)])
    assert not notebook.explore("t -t risk --keep name", t=t)[0].model.ignored_features_


def test_the_lines_of_a_refusal_can_be_pasted(notebook, tables):
    loans = tables["df"].assign(day=["01/02/2024", "03/02/2024"] * 500)
    loans["age"] = loans.age.astype(str).where(loans.age < 70, "not known")
    errors = notebook.run("%c45 loans[10:] -t risk", loans=loans, pd=pd).errors
    marks, conversion, _ = (line.strip() for line in errors.splitlines() if line.startswith(" "))
    notebook.run(conversion)
    types = notebook.explore(f"loans -t risk {marks}")[0].model.feature_types_
    assert (types["age"], types["day"]) == ("numeric", "datetime")


def test_a_warning_comes_once_and_names_flags_and_the_target(notebook, tables):
    t = tables["df"].assign(mass=[f"{k % 40} kg" for k in range(1000)], risk=["Aa", "aa"] * 500)
    said = notebook.explore("t -t risk", t=t)[1]
    assert said.count("'mass'") == said.count("'risk'") == said.count("--categorical-features") == 1


@pytest.mark.parametrize("seed", range(6))
def test_the_one_row_that_settles_a_notation_is_trained_on(notebook, seed):
    t = pd.DataFrame({"day": ["01/02/2024"] * 59 + ["13/02/2024"], "y": [0, 1] * 30})
    t["pay"] = ["1,200", *["950"] * 59]
    ex, _ = notebook.explore(f"t -t y --seed {seed}", t=t)
    assert ex.model.feature_types_ == {"day": "datetime", "pay": "numeric"}


@pytest.mark.parametrize("slip", ["-maxdepth 2", "-d 2", "-prune"])
def test_a_mistyped_flag_is_not_a_gap_mark(notebook, slip):
    cell = notebook.run(f"%c45 df -t risk --na-values unknown {slip}")
    assert not cell.n_widgets
    assert "flag" in cell.errors


@pytest.mark.parametrize("pattern", ["%Y-%m", "%Y-%m-%d", "%m/%d/%Y", None])
def test_validate_holds_out_a_later_period(notebook, tables, pattern):
    days = pd.Series(pd.date_range("2023-11-14", periods=200).repeat(5))
    t = tables["df"].assign(month=days.dt.strftime(pattern) if pattern else days)
    ex, said = notebook.explore("""t -t risk --validate "month >= '2024-03'" """, t=t)
    assert sorted(ex.rows().index) == list(days.index[days >= "2024-03"])
    assert "Left out 'month'" in said


@pytest.mark.parametrize(
    ("cells", "condition", "n_held"),
    [
        (["North", "North", "north ", "South", "?"], "when == 'North'", 600),
        (["North", "North", "north ", "South", "?"], "when in ['NORTH', '?']", 800),
        (["Aa", "Aa", "aa", "AA", "AA"], "when == 'aa'", 200),
        (["8:05", "9:30", "11:00", "13:45", "20:24"], "when > '12:00'", 400),
    ],
)
def test_validate_compares_text_as_the_tree_reads_it(notebook, tables, cells, condition, n_held):
    t = tables["df"].assign(when=cells * 200)
    ex, _ = notebook.explore(f't -t risk --validate "{condition}"', t=t)
    assert len(ex.rows()) == n_held


@pytest.mark.parametrize(
    ("condition", "message"),
    [("age > 200", "holds for 0 of 1,000"), ("agee > 3", "agee"), ("age + 1", "needs a condition")],
)
def test_a_condition_that_parts_nothing_is_a_mistake(notebook, condition, message):
    assert message in notebook.run(f'%c45 df -t risk --validate "{condition}"').errors


def test_the_watermelon_chapters_trees(notebook):
    notebook.run("held = [4, 5, 8, 9, 11, 12, 13]", 瓜=load_watermelon())
    for flags, n_leaves in [("--drop 密度，含糖率", 9), ("", 5)]:
        model = notebook.explore(f"瓜 -t 好瓜 --textbook {flags}")[0].model
        assert (model.nodes()["feature"][0], model.get_n_leaves()) == ("纹理", n_leaves)
    ex, _ = notebook.explore('瓜 -t 好瓜 --textbook --validate "编号 in @held"')
    assert sorted(ex.rows().index + 1) == [4, 5, 8, 9, 11, 12, 13]


def test_the_watermelon_chapters_gains_with_gaps(notebook):
    gains = notebook.run("%c45_gain 瓜 -t 好瓜 --drop 编号", 瓜=load_watermelon(gaps=True)).value
    expected = {
        "色泽": 0.252,
        "根蒂": 0.171,
        "敲声": 0.145,
        "纹理": 0.424,
        "脐部": 0.289,
        "触感": 0.006,
    }
    assert gains["gain"][list(expected)].round(3).to_dict() == expected


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    t = pd.DataFrame(rng.normal(size=(4000, 3)), columns=["debt", "age", "pay"])
    return t.assign(risk=np.where(rng.random(4000) < 0.02 + 0.1 * (t.debt > 0.5), "bad", "good"))


def test_a_lone_leaf_gives_way_to_a_tree_that_ranks(notebook, loans):
    ex, said = notebook.explore("t -t risk", t=loans)
    assert (ex.model.feature_importances_.argmax(), ex.model.scoring) == (0, "roc_auc")
    assert "--algorithm c4.5" in said
    for line in ("t -t risk --algorithm c4.5", "t -t risk --drop debt"):
        ex, said = notebook.explore(line)
        assert (ex.model.get_n_leaves(), said) == (1, "")


@pytest.mark.parametrize("flag", ["--scoring", "--costs"])
def test_costs_label_a_small_tree_from_the_start(notebook, loans, flag):
    costs = '{("bad", "good"): 15, ("good", "bad"): 1}'
    model = notebook.explore(f"t -t risk --leaves 4 {flag} {costs}", t=loans)[0].model
    X = loans.drop(columns="risk")
    assert 1 < model.get_n_leaves() <= 4
    assert list(model.predict(X) == "bad") == list(model.predict_proba(X)[:, 0] > 1 / 16)


def test_the_scoring_relabels_c45s_tree_and_keeps_its_probabilities(notebook, tables):
    X = tables["df"].drop(columns="risk")
    plain, keen = (notebook.explore(f"df -t risk {f}")[0].model for f in ("", "--scoring f2:bad"))
    assert (plain.predict_proba(X) == keen.predict_proba(X)).all()
    assert (keen.predict(X) == "bad").sum() > (plain.predict(X) == "bad").sum()


def test_notices_and_mistakes_come_in_the_language_asked_for(notebook):
    ex, said = notebook.explore("weather --language zh")
    assert (ex.language, said[:7]) == ("zh", "将预测最后一列")
    assert "未知选项 --dorp；是否想输入" in notebook.run("%c45 df --dorp x --language zh").errors
    assert notebook.explore("weather")[0].language == "en"
