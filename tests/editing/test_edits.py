"""Each edit on an example, and the ways to get one wrong."""

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, explore, export_text, load, save
from tests.editing.cases import credit, gappy, shape_of, weather

SUNNY = ["outlook = sunny"]


def branches(editor, node=0):
    return editor.nodes().query(f"parent == {node}")["condition"].tolist()


@pytest.mark.parametrize("node", [1, np.int32(1), SUNNY, tuple(SUNNY), "outlook = sunny", [1]])
def test_prune_by_id_or_path_and_restore(node):
    editor = weather()
    before = editor.nodes()
    editor.prune(node)
    assert (editor.score, editor.model.get_n_leaves()) == (12 / 14, 4)
    assert editor.nodes().loc[1, ["prediction", "fixed_if_restored"]].tolist() == ["no", 2]
    editor.restore(SUNNY)
    pd.testing.assert_frame_equal(editor.nodes(), before)


def test_a_pruned_node_takes_its_class_from_the_training_rows():
    case = credit()
    X, y = case.validation
    editor = explore(case.model, X[y == "bad"], y[y == "bad"])
    editor.prune(0)
    assert (editor.nodes()["prediction"].tolist(), editor.score) == (["good"], 0)


def test_restoring_keeps_the_prunes_below():
    editor = weather()
    editor.prune(SUNNY)
    editor.prune(0)
    editor.restore(0)
    assert editor.nodes().query("is_pruned")["condition"].tolist() == SUNNY


def test_a_new_edit_ends_redoing_and_a_reset_can_be_undone():
    editor = weather()
    editor.prune(1)
    editor.undo()
    editor.prune(3)
    editor.redo()
    editor.reset()
    assert (editor.score, editor.edits) == (1, [])
    editor.undo()
    assert editor.edits == [
        {"action": "prune", "nodes": [[{"column": "outlook", "among": ["rainy"]}]]}
    ]


def test_no_edit_changes_an_id():
    editor = credit().editor()
    before = {node: editor.path(node) for node in editor.nodes().index}
    editor.prune(1)
    editor.grow(1)
    editor.split(2, "age")
    kept = editor.nodes().index.intersection(list(before))
    assert {node: editor.path(node) for node in kept}.items() < before.items()


def test_split_on_another_feature_and_grow():
    editor = weather()
    editor.split(0, "humidity")
    assert editor.nodes().loc[0, ["gain", "iv"]].tolist() == pytest.approx([0.1518, 1], abs=5e-5)
    editor.grow("humidity = high", levels=1)
    assert editor.nodes()["feature"].dropna().tolist() == ["humidity", "outlook"]


def test_growing_fully_gives_the_unpruned_tree():
    editor = gappy().editor()
    editor.prune(0)
    editor.grow(0)
    assert shape_of(editor.model) == shape_of(gappy(pruning=None).model)


def test_moving_a_threshold_keeps_the_tests_below_and_counts_them_again():
    case = credit()
    editor = case.editor()
    editor.split(0, "amount", 3913.5)
    editor.grow("amount <= 3913.5", levels=1)
    tests = editor.nodes()["feature"].dropna().tolist()
    editor.round_threshold(0, digits=-3)
    assert branches(editor) == ["amount <= 4000", "amount > 4000"]
    assert editor.nodes()["feature"].dropna().tolist() == tests
    assert editor.nodes()["weight"].iloc[1] == (case.train[0]["amount"] <= 4000).sum()


def test_rounding_by_default_moves_no_training_row():
    rows = pd.DataFrame({"x": [0.9, 1.234, 1.234, 1.71, 1.71, 2.2]}), list("aaabbb")
    editor = explore(C45Classifier().fit(*rows), *rows, train=rows)
    editor.round_threshold(0)
    assert (branches(editor), editor.score) == (["x <= 1.3", "x > 1.3"], 1)


@pytest.mark.parametrize(
    ("feature", "threshold", "first"),
    [
        ("size", "0.5", "size <= 0.5"),
        ("level", "mid", "level <= mid"),
        ("day", pd.Timestamp("2024-01-04"), "day <= 2024-01-04"),
    ],
)
def test_a_threshold_in_the_columns_own_terms(feature, threshold, first):
    editor = gappy().editor()
    editor.split(0, feature, threshold)
    assert branches(gappy().editor(edits=editor.edits))[0] == first


@pytest.mark.parametrize(
    "groups", [["sunny", "rainy"], [{"rainy", "sunny"}, "overcast"], {"poor": ["sunny", "rainy"]}]
)
def test_grouping_categories(groups):
    editor = weather()
    editor.split(0, "outlook", groups=groups)
    assert branches(editor) == ["outlook in {sunny, rainy}", "outlook = overcast"]


def test_a_relabelled_leaf_predicts_its_new_class_until_restored(tmp_path):
    editor, day = weather(), weather().rows("outlook = overcast").iloc[:1, :4]
    editor.relabel("outlook = overcast", "no")
    save(editor.model, tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict_proba(day).tolist() == [[1, 0]]
    assert "overcast: no" in export_text(editor.model)
    editor.restore("outlook = overcast")
    assert editor.score == 1


def test_moves_of_the_slider_go_both_ways_and_are_one_step():
    editor = credit().editor()
    sizes = editor.sizes()
    editor.resize(1)
    editor.resize(sizes.leaves[-2])
    assert (editor.model.get_n_leaves(), editor.sizes()) == (sizes.leaves[-2], sizes)
    editor.resize()
    assert editor.edits == [{"action": "resize", "leaves": sizes.suggested}]
    editor.undo()
    assert not editor.headline().can_undo


def test_the_order_of_sizes_owes_nothing_to_the_validation_rows():
    case = credit()
    editors = [case.editor(), case._replace(validation=case.test).editor(train=None)]
    for leaves in editors[0].sizes().leaves:
        for editor in editors:
            editor.resize(leaves)
        assert shape_of(editors[0].model) == shape_of(editors[1].model)


def test_the_editor_and_the_users_objects_leave_each_other_alone():
    X, y = (part.copy() for part in credit().train)
    model = C45Classifier().fit(X, y)
    editor = explore(model, X, y, train=(X, y))
    fitted, rows = editor.nodes(), editor.rows(1)
    editor.model.fit(X[:50], y[:50])
    model.fit(X[:80], y[:80])
    X.loc[:, "age"] = 0
    editor.prune(1)
    editor.restore(1)
    pd.testing.assert_frame_equal(editor.nodes(), fitted)
    pd.testing.assert_frame_equal(editor.rows(1), rows)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda ex: ex.prune(99), "no node 99"),
        (lambda ex: ex.prune("outlook = suny"), "did you mean 'outlook = sunny'"),
        (lambda ex: ex.prune(1, "outlook = overcast"), "is a leaf"),
        (lambda ex: ex.restore("outlook = overcast"), "nothing to restore"),
        (lambda ex: ex.relabel(1, "yes"), "Prune it first"),
        (lambda ex: ex.relabel(2, "yess"), "did you mean 'yes'"),
        (lambda ex: ex.grow(2), "all of one class"),
        (lambda ex: ex.grow(2, levels=0), "1 or more"),
        (lambda ex: ex.split(0, "wind"), "did you mean 'windy'"),
        (lambda ex: ex.split(1, "outlook"), "the same way"),
        (lambda ex: ex.split(0, "outlook", 3), "takes groups"),
        (lambda ex: ex.split(0, "outlook", groups=[["sunny"], ["sunny"]]), "more than one group"),
        (lambda ex: ex.round_threshold(0), "no number to round"),
        (lambda ex: ex.auto_prune("reduced"), "did you mean 'reduced_error'"),
        (lambda ex: ex.auto_prune("error_based", confidence=0.9), "at most 0.5"),
        (lambda ex: ex.auto_prune("cost_complexity", ccp_alpha=-1), "at least 0"),
        (lambda ex: ex.auto_prune("pessimistic", confidence=0.1), "only for"),
        (lambda ex: ex.resize(0), "1 or more"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(edit, words):
    editor = weather()
    with pytest.raises(ValueError, match=words):
        edit(editor)
    assert (editor.score, editor.edits, editor.headline().can_undo) == (1, [], False)


def test_a_node_under_a_pruned_one_is_out_of_reach():
    editor = weather()
    editor.prune(0)
    with pytest.raises(ValueError, match="Restore that first"):
        editor.prune(1)


def test_reshaping_without_the_training_rows_says_what_to_pass():
    with pytest.raises(ValueError, match=r"train=\(X, y\)"):
        weather(train=None).split(0, "windy")
