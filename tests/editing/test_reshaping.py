"""Bands, groups, gaps, names, the search and the decision rule."""

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, SmallTreeClassifier, explore, export_sql
from nbc45.datasets import load_german_credit
from tests.editing.cases import credit, fitted_case, gappy, mixed_table, shape_of, weather

COSTS = {("bad", "good"): 5}


def branches(ex, node=0):
    return ex.nodes().query(f"parent == {node}")["condition"].tolist()


def below(ex, *path):
    """The figures of a node's subtree, by path from that node."""
    start, shape = ("", *path), shape_of(ex.model)
    return {key[len(start) :]: row for key, row in shape.items() if key[: len(start)] == start}


@pytest.mark.parametrize("feature", ["checking_account", "age"])
def test_a_pruned_node_that_is_split_as_before_gets_new_leaves(feature):
    ex = credit().editor()
    ex.split(0, feature)
    ex.split(ex.nodes().index[1], "amount")
    assert ex.model.get_depth() > 1
    ex.prune(0)
    ex.split(0, feature)
    assert ex.model.get_depth() == 1


def test_bands_hold_the_rows_between_their_thresholds():
    ex, size = gappy().editor(), gappy().train[0]["size"]
    ex.split(0, "size", [0.5, "-1"], missing="own")
    assert branches(ex) == ["size <= -1", "-1 < size <= 0.5", "size > 0.5", "size is missing"]
    bands = pd.cut(size, [-np.inf, -1, 0.5, np.inf]).value_counts(sort=False, dropna=False)
    assert ex.nodes()["weight"][1:].tolist() == bands.tolist()


def test_gaps_join_a_branch_and_stay_there_when_the_threshold_moves():
    ex, size = gappy().editor(), gappy().train[0]["size"]
    ex.split(0, "size", 0, missing=1)
    ex.grow("size > 0", levels=1)
    ex.split(0, "size", 0.2)
    assert branches(ex) == ["size <= 0.2", "size > 0.2 or missing"]
    assert (ex.nodes()["weight"].iloc[2], ex.model.get_depth()) == ((~(size <= 0.2)).sum(), 2)
    ex.split(0, "size", missing="shared")
    assert (branches(ex)[1], ex.model.get_depth()) == ("size > 0.2", 2)


@pytest.mark.parametrize("threshold", ["nan", "", float("nan"), "abc", [1, None], []])
def test_a_threshold_that_is_no_value_is_refused(threshold):
    ex = credit().editor()
    with pytest.raises(ValueError, match="threshold"):
        ex.split(0, "age", threshold)
    assert ex.edits == []


def test_regrouping_keeps_the_subtrees_of_the_groups_that_stay():
    ex, kept = credit().editor(), "checking_account = overdrawn"
    inner = ex.nodes().query("not is_leaf and depth == 2").index
    ex.prune(pruned := next(node for node in inner if ex.path(node)[0] == kept))
    ex.name(pruned, "Watch")
    before, path = below(ex, kept), ex.path(pruned)
    ex.split(0, "checking_account", groups=[["no account", "200 or more"], ["overdrawn"]])
    assert below(ex, kept) == before
    assert ex.path(ex.find("watch")[0]) == path
    ex.restore(path)


def test_the_same_groups_again_are_no_edit():
    ex = weather()
    ex.split(0, "outlook", groups=[["sunny"], ["overcast"], ["rainy"]])
    assert ex.edits == []


def test_merging_makes_one_leaf_and_leaves_the_rest():
    ex = weather()
    rainy = below(ex, "outlook = rainy")
    ex.merge("outlook = overcast", "outlook = sunny")
    assert branches(ex) == ["outlook in {sunny, overcast}", "outlook = rainy"]
    assert (below(ex, "outlook = rainy"), ex.model.get_n_leaves()) == (rainy, 3)


def test_merging_bands_and_gaps():
    ex = gappy().editor()
    ex.split(0, "size", [-1, 0, 1], missing="own")
    with pytest.raises(ValueError, match="neighbours"):
        ex.merge("size <= -1", "size > 1")
    ex.merge("size is missing", "size > 1")
    ex.merge("size <= -1", "-1 < size <= 0")
    assert branches(ex) == ["size <= 0", "0 < size <= 1", "size > 1 or missing"]


def test_a_group_lists_only_the_categories_that_can_reach_it():
    ex = credit().editor()
    ex.split(0, "purpose", groups=[["new car", "used car", "business"]])
    ex.split(node := ex.nodes().index[1], "purpose", groups=[["business"]])
    assert branches(ex, node) == ["purpose = business", "purpose in {new car, used car}"]
    assert sorted(ex.explain(node).nominal.values) == ["business", "new car", "used car"]


def test_a_label_is_taken_back_and_the_prune_stays():
    ex = weather()
    ex.prune(1)
    ex.relabel(1, "yes")
    ex.relabel(1, None)
    assert ex.nodes().loc[1, ["prediction", "is_pruned"]].tolist() == ["no", True]


def test_a_name_and_its_note_stay_with_the_edits_and_change_no_score():
    ex = weather()
    ex.name(2, "Cloudy", note="Always play")
    ex.name(2, "Overcast")
    assert weather(edits=ex.edits).model.tree_.caption(2) == ("Overcast", "Always play")
    assert not ex.headline().tuned


@pytest.mark.parametrize("seed", range(4))
def test_rebuilding_the_root_gives_the_small_trees_predictions(seed):
    table = mixed_table(seed, 500, 0.1)
    small = fitted_case(*table, SmallTreeClassifier(2))
    ex = small.editor()
    ex.rebuild(7)
    best = SmallTreeClassifier(7).fit(*small.train)
    assert shape_of(ex.model) == shape_of(best)


def test_a_rebuilt_subtree_is_replayed_without_the_search(monkeypatch):
    ex = credit().editor()
    others = below(ex, "checking_account = under 200")
    ex.rebuild(3, "checking_account = overdrawn")
    assert len(below(ex, "checking_account = overdrawn")) == 5
    assert below(ex, "checking_account = under 200") == others
    assert "search chose this test" in repr(ex.explain("checking_account = overdrawn"))
    monkeypatch.delattr("nbc45.editing.edits.rebuilding.best_subtree")
    assert shape_of(credit().editor(edits=ex.edits).model) == shape_of(ex.model)


def test_deciding_by_costs_changes_labels_and_no_probability():
    case = credit()
    ex, X = case.editor(scoring=COSTS), case.validation[0]
    ex.decide_by()
    assert (ex.model.predict_proba(X) == case.model.predict_proba(X)).all()
    assert (ex.model.predict(X) == C45Classifier(costs=COSTS).fit(*case.train).predict(X)).all()
    assert "decide_by({('bad', 'good'): 5.0})" in ex.to_code()
    ex.prune(0)
    assert ex.nodes()["prediction"][0] == "bad"
    ex.decide_by("accuracy")
    assert ex.nodes()["prediction"][0] == "good"


def test_pre_pruning_and_ties():
    X = pd.DataFrame({"a": list("xxyy") * 4, "b": list("pqpq") * 4})
    model = C45Classifier(pruning=None).fit(X, X["a"])
    for options, n_leaves in [({}, 1), ({"ties": "keep"}, 2), ({"method": "pre_pruning"}, 1)]:
        ex = explore(model, X[:4], list("xyxy"))  # the test is right as often as a leaf
        ex.auto_prune(**options)
        assert ex.model.get_n_leaves() == n_leaves


def test_rebuilding_for_costs_takes_their_rule_in_the_same_step():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 2))
    y = np.where(rng.random(4000) < 0.01 + 0.2 * (X[:, 0] > 0.5), "bad", "good")
    model, rows = C45Classifier().fit(X[:3000], y[:3000]), (X[3000:], y[3000:])
    options = {"train": (X[:3000], y[:3000]), "scoring": {("bad", "good"): 15}}
    ex = explore(model, *rows, **options)
    before = ex.score
    ex.rebuild(2)
    assert list(ex.model.predict([[0, 0], [1, 0]])) == ["good", "bad"]
    assert explore(model, *rows, **options, edits=ex.edits).score == ex.score < before / 2
    ex.undo()
    assert (ex.score, ex.edits) == (before, [])


def test_a_new_test_in_a_small_tree_leaves_each_row_one_leaf():
    X = load_german_credit()
    y = X.pop("risk")
    ex = explore(SmallTreeClassifier(4).fit(X, y), X, y, train=(X, y))
    ex.split(0, "age", [25, 60])
    assert branches(ex) == ["age <= 25", "25 < age <= 60 or missing", "age > 60"]
    assert "RECURSIVE" not in export_sql(ex.model)
