"""Every figure of chapter 4 of Zhou Zhihua's Machine Learning, as a class would get at it."""

import json

import pytest

from nbc45 import export_text
from nbc45.datasets import load_watermelon

NOMINAL = ["色泽", "根蒂", "敲声", "纹理", "脐部", "触感"]
HELD_OUT = '--drop 密度 含糖率 --validate "编号 in [4, 5, 8, 9, 11, 12, 13]"'


def explorer(notebook, flags="", *, gaps=False):
    return notebook.explore(f"瓜 -t 好瓜 --textbook {flags}", 瓜=load_watermelon(gaps=gaps))[0]


def at_root(ex, figure):
    return {row.feature: round(getattr(row, figure), 3) for row in ex.explain(0).candidates}


def standing(ex):
    return ex.model.get_n_leaves(), round(ex.score, 3)


@pytest.fixture
def book(notebook):
    """The unpruned tree of the section on pruning."""
    ex = explorer(notebook, HELD_OUT)
    ex.regrow(0, "脐部")
    return ex


def test_gains_and_intrinsic_values(notebook):
    ex, columns = explorer(notebook), [*NOMINAL, "密度", "含糖率"]
    gains, ivs = at_root(ex, "gain"), at_root(ex, "iv")
    assert [gains[c] for c in columns] == [0.108, 0.143, 0.141, 0.381, 0.289, 0.006, 0.262, 0.349]
    assert [ivs[c] for c in columns] == [1.580, 1.402, 1.333, 1.447, 1.549, 0.874, 0.787, 0.874]
    tests = {row.feature: row.test for row in ex.explain(0).candidates}
    assert (tests["密度"].split()[-1], tests["含糖率"].split()[-1]) == ("0.3815", "0.126")
    assert round(ex.steps()["entropy"][1], 4) == 0.9975


def test_gains_with_gaps(notebook):
    gains = at_root(explorer(notebook, "--drop 密度 含糖率", gaps=True), "gain")
    assert [gains[c] for c in NOMINAL] == [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]


@pytest.mark.parametrize(("flags", "n_leaves"), [("--drop 密度 含糖率", 9), ("", 5)])
def test_the_unpruned_trees(notebook, flags, n_leaves):
    steps = explorer(notebook, flags).steps()
    assert (steps["feature"][1], (steps["action"] == "stop").sum()) == ("纹理", n_leaves)


def test_the_tie_at_the_root_is_shown_and_the_other_column_is_one_edit(notebook):
    ex = explorer(notebook, HELD_OUT)
    first = export_text(ex.model)
    tied = {row.feature: round(row.gain, 3) for row in ex.explain(0).candidates if row.tied}
    assert tied == {"色泽": 0.275, "脐部": 0.275}
    assert "ties with 脐部" in ex.steps()["reason"][1]
    ex.regrow(0, "脐部")
    assert (standing(ex), len(ex.edits)) == ((11, 0.429), 1)
    ex.undo()
    assert export_text(ex.model) == first


def test_pre_pruning(book):
    steps = book.steps("pre_pruning").round(3)
    assert steps[["feature", "action", "before", "after"]].to_numpy().tolist() == [
        ["脐部", "split", 0.429, 0.714],
        ["色泽", "stop", 0.714, 0.571],
        ["根蒂", "stop", 0.714, 0.714],
    ]
    book.auto_prune("pre_pruning")
    assert standing(book) == (3, 0.714)


def test_post_pruning_keeps_a_subtree_on_a_tie(book):
    pruned = book.steps("reduced_error", ties="keep").round(3).query("action == 'prune'")
    assert pruned[["feature", "after"]].to_numpy().tolist() == [["纹理", 0.571], ["色泽", 0.714]]
    assert pruned["condition"].iloc[1] == "脐部 = 凹陷"
    book.auto_prune("reduced_error", ties="keep")
    assert standing(book) == (7, 0.714)


def test_the_auto_prune_menu_gives_both_of_the_books_trees(book):
    reached = {}
    for entry in json.loads(book._opening)["tools"]["auto_prune"]:
        book.auto_prune(entry["method"], ties=entry["ties"])
        reached[entry["title"]] = standing(book)
        book.reset()
        book.regrow(0, "脐部")
    assert reached["Pre-pruning"] == (3, 0.714)
    assert reached["Post-pruning, keeping ties"] == (7, 0.714)


@pytest.mark.parametrize("method", ["grow", "pre_pruning", "reduced_error", "cost_complexity"])
def test_no_english_is_left_in_the_chinese_steps(book, method):
    book.language = "zh"
    assert not book.steps(method)["reason"].str.contains("[a-z]").any()
