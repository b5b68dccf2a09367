"""Explanations, rows, traces and search."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import ExtraTreeClassifier

from nbc45 import C45Classifier, CARTClassifier, explore
from nbc45.datasets import load_iris
from nbc45.display.working_sheet import sheet_of
from nbc45.explaining.tables import mistakes
from tests.editing.cases import credit, gappy, weather


def test_the_weather_root_is_explained_as_in_the_textbooks():
    found = weather().explain(0)
    figures = {c.feature: [c.gain, c.iv, c.gain_ratio] for c in found.candidates}
    assert figures == {
        "outlook": pytest.approx([0.2467, 1.5774, 0.1564], abs=5e-5),
        "temperature": pytest.approx([0.0292, 1.5567, 0.0188], abs=5e-5),
        "humidity": pytest.approx([0.1518, 1.0, 0.1518], abs=5e-5),
        "windy": pytest.approx([0.0481, 0.9852, 0.0488], abs=5e-5),
    }
    assert [c.verdict for c in found.candidates[:3]] == [
        "chosen: highest gain ratio with a gain of at least the average",
        "lower gain ratio",
        "ruled out: gain below the average, 0.1190",
    ]
    assert "Entropy = −(9/14)·log₂(9/14) − (5/14)·log₂(5/14) = 0.9403" in repr(found)
    assert "Gain ratio = 0.2467/1.5774 = 0.1564" in repr(found)
    assert (found.nominal.values[0], found.nominal.counts[0]) == ("sunny", [2, 3])


@pytest.mark.parametrize(
    "options", [{}, {"criterion": "gini"}, {"nominal_splits": "grouped", "missing": "informative"}]
)
def test_every_line_of_working_comes_to_what_it_says(options):
    editor = gappy(**options).editor()
    for node in editor.nodes().index[:8]:
        for step in editor.explain(node).steps:
            python = step.formula.translate(str.maketrans("−·", "-*")).replace("²", "**2")
            python = re.sub(" bits|, as IV is 0", "", python)
            assert eval(python.replace("₂", ""), {"log": math.log2}) == pytest.approx(
                step.value, abs=5e-4
            )


def test_a_numeric_feature_has_a_histogram_a_curve_and_shared_gaps():
    case = gappy()
    editor, size = case.editor(), case.train[0]["size"]
    editor.split(0, "size", 0.0)
    found = editor.explain(0)
    assert np.sum(found.numeric.counts) == size.count()
    assert sum(found.gaps) == size.isna().sum()
    assert found.branches[0].gap_share == pytest.approx((size <= 0).sum() / size.count())
    assert "set by hand" in found.candidates[0].verdict

    chart = credit().editor().explain(0, "age")
    [age] = (c for c in chart.candidates if c.feature == "age")
    assert max(chart.numeric.gains) == pytest.approx(age.gain)
    assert chart.numeric.cuts[np.argmax(chart.numeric.gains)] == chart.numeric.thresholds[0]


def test_c45s_estimates_stand_beside_the_validation_evidence():
    evidence = weather().explain(1).pruning
    # Two pure leaves, of 3 and 2 rows: n·(1 − 0.25^(1/n)) each.
    assert evidence.estimate_as_subtree == pytest.approx(3 * (1 - 0.25 ** (1 / 3)) + 1)
    assert evidence.estimate_as_leaf == pytest.approx(3.222, abs=5e-4)
    assert (evidence.val_rows, evidence.fixed, evidence.broken) == (5, 0, 2)


def test_an_explanation_says_which_rows_it_lacks():
    assert "train=(X, y)" in repr(weather(train=None).explain(0))
    assert "grown on others" in credit().editor(train=credit().test).explain(0).hint


def test_the_rule_has_one_condition_for_each_column():
    editor = credit().editor()
    editor.split(0, "age", 30)
    editor.split("age > 30", "age", 50)
    assert editor.explain("age > 30 and age <= 50").rule == ["30 < age <= 50"]


def test_rows_keep_the_users_index_with_the_misclassified_first():
    editor, (X, y) = credit().editor(), credit().validation
    rows = editor.rows("checking_account = overdrawn")
    assert set(rows.index) == set(X.index[X["checking_account"] == "overdrawn"])
    pd.testing.assert_frame_equal(rows[X.columns], X.loc[rows.index])
    assert rows["actual"].tolist() == y[rows.index].tolist()
    assert rows["predicted"].tolist() == editor.model.predict(rows[X.columns]).tolist()
    is_right = rows["actual"] == rows["predicted"]
    assert is_right.is_monotonic_increasing
    assert is_right.nunique() == 2


def test_the_shares_of_rows_add_up_to_a_nodes_weight():
    editor = gappy().editor()
    for node, (weight, val_rows) in editor.nodes()[["weight", "val_rows"]][:12].iterrows():
        assert editor.rows(node, of="training")["share"].sum() == pytest.approx(weight)
        assert editor.rows(node)["share"].sum() == pytest.approx(val_rows)


def test_rows_never_lose_a_column_of_the_users():
    X, y = credit().validation
    rows = explore(credit().model, X.assign(share="mine"), y).rows()
    assert (rows["share"].iloc[0], rows["share_"].iloc[0]) == ("mine", 1)


def test_a_gap_sends_a_row_down_weighted_routes():
    trace = weather().trace({"humidity": "high", "windy": ""})
    shares = {route.conditions[0]: 0 for route in trace.routes}
    for route in trace.routes:
        shares[route.conditions[0]] += route.share * 14
    assert sorted(shares.values()) == pytest.approx([4, 5, 5])
    assert trace.probabilities["yes"] == pytest.approx((4 + 3) / 14)


def test_a_row_is_traced_alike_however_it_is_given():
    editor, (X, y) = gappy().editor(), gappy().validation
    editor.prune(1)
    for position, proba in enumerate(editor.model.predict_proba(X[:15])):
        picked = editor.trace(position=position)
        assert list(picked.probabilities.values()) == pytest.approx(proba)
        assert picked.actual == y.iloc[position]
        row = X.iloc[position]
        for given in (row.name, row, row.tolist(), X.iloc[[position]], picked.values):
            assert editor.trace(given).routes == picked.routes


def test_a_trace_points_out_mistyped_names_and_values():
    assert "did you mean 'sunny'" in weather().trace({"outlook": "suny"}).notes[0]
    with pytest.raises(ValueError, match="did you mean 'outlook'"):
        weather().trace({"outlok": "sunny"})


def test_find_by_feature_value_or_class():
    editor = weather()
    conditions = editor.nodes()["condition"]
    assert conditions[editor.find("HUMID")].tolist() == ["outlook = sunny"]
    assert conditions[editor.find("overcast")].tolist() == ["outlook = overcast"]
    assert editor.nodes()["prediction"][editor.find("yes")].tolist() == ["yes"] * 3
    editor.prune(1)
    assert editor.find("humidity") == editor.find("normal") == []


def test_importances_follow_the_edits():
    editor = weather()
    editor.prune(1, 3)
    assert editor.importances().head(2).to_dict() == {"outlook": 1, "temperature": 0}


def test_mistakes_are_positions_and_follow_the_edits():
    editor, (X, y) = gappy().editor(), gappy().validation
    editor.prune(1)
    assert (
        mistakes(editor._editor).tolist() == np.flatnonzero(editor.model.predict(X) != y).tolist()
    )


def test_a_gain_below_zero_is_put_down_to_the_charge():
    editor = credit().editor()
    editor.split(0, "residence_since", 2)
    found = editor.explain(0)
    assert found.candidates[0].gain_ratio < 0
    assert "below zero because C4.5 charges" in repr(found)


def test_the_candidates_figures_are_those_of_the_nodes_and_of_the_working():
    X = load_iris()
    rows = X.drop(columns="species"), X["species"]
    root = explore(CARTClassifier().fit(*rows), *rows, train=rows).explain(0).candidates[0]
    assert (root.gain_ratio, root.gini_gain) == pytest.approx((1, 1 / 3))
    ex = credit().editor()
    unoffered = [row for row in ex.explain(0).candidates if row.test and not row.offered]
    assert unoffered
    for row in unoffered:
        assert ex.explain(0, row.feature).steps[-1].value == pytest.approx(row.gain_ratio)


def test_a_threshold_that_moves_no_row_is_still_the_best():
    rows = pd.DataFrame({"x": [0.9, 1.234, 1.234, 1.71, 1.71, 2.2]}), list("aaabbb")
    ex = explore(C45Classifier().fit(*rows), *rows, train=rows)
    ex.round_threshold(0)
    assert ex.explain(0).candidates[0].verdict == "set by hand, and the best on offer"
    ex.split(0, "x", 2)
    assert "whose best test is <= 1.234" in ex.explain(0).candidates[0].verdict


def test_a_test_of_scikit_learns_is_not_put_down_to_the_learner():
    X = load_iris()
    rows = X.drop(columns="species"), X["species"]
    found = explore(ExtraTreeClassifier(random_state=0).fit(*rows), *rows, train=rows).explain(0)
    assert found.candidates[0].verdict.startswith("chosen by scikit-learn")
    assert found.hint is None


def test_the_pruning_evidence_counts_a_relabelled_leafs_errors():
    ex = weather()
    before = ex.explain(0).pruning
    ex.relabel("outlook = overcast", "no")
    after = ex.explain(0).pruning
    assert (before.errors_as_subtree, after.errors_as_subtree) == (0, 4)
    assert after.estimate_as_subtree == pytest.approx(before.estimate_as_subtree + 4)


def test_under_class_weights_rows_are_still_rows():
    case = credit(class_weight="balanced")
    found, n_good = case.editor().explain(0, "age"), (case.train[1] == "good").sum()
    assert sheet_of(found).outcome == f"mostly good ({n_good} of 600 training rows)"
    good = found.classes.index("good")
    assert np.sum(found.numeric.counts, axis=0)[good] == pytest.approx(n_good)


def test_a_skewed_column_fills_its_histogram():
    rng = np.random.default_rng(0)
    gain = rng.lognormal(8, 1.5, 2000).round() * (rng.random(2000) < 0.1)
    rows = pd.DataFrame({"gain": gain}), gain > 5000
    chart = explore(C45Classifier().fit(*rows), *rows, train=rows).explain(0).numeric
    heights = np.sum(chart.counts, axis=1)
    assert (heights[0], heights.sum()) == ((gain == 0).sum(), 2000)
    assert np.median(heights) > chart.ceiling / 2
    assert 0.3 < chart.threshold_places[0] < 0.9
