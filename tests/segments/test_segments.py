"""The figures, against pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, chi2_contingency, ks_2samp
from sklearn.compose import make_column_transformer
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from nbc45 import C45Classifier, explore
from tests.editing.cases import fitted_case, gappy, mixed_table
from tests.segments.loans import loans, opened, parts, shaped


def by_pandas(model, X, y, event, order):
    is_event = pd.Series(np.asarray(y) == event)
    table = is_event.groupby(model.apply(X)).agg(rows="size", events="sum")
    table = table.reindex(order, fill_value=0)
    rate = table["events"] / table["rows"]
    return table.assign(
        share=table["rows"] / len(y),
        rate=rate,
        lift=rate / is_event.mean(),
        gain=table["events"].cumsum() / is_event.sum(),
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_figures_are_those_of_real_rows(seed, class_weight):
    model = C45Classifier(class_weight=class_weight, min_cases=5)
    case = fitted_case(*mixed_table(seed, 500, 0.1), model)
    table = case.editor(event="b").segments()
    assert table["train_rate"].dropna().is_monotonic_decreasing
    for side, rows in (("train", case.train), ("val", case.validation)):
        for name, values in by_pandas(model, *rows, "b", table.index).items():
            np.testing.assert_allclose(table[f"{side}_{name}"], values)


def test_intervals_and_p_values_are_scipys():
    for line in shaped().segments().itertuples():
        interval = binomtest(line.val_events, line.val_rows).proportion_ci(method="wilson")
        assert (line.val_low, line.val_high) == pytest.approx(tuple(interval))
        events = np.array([line.train_events, line.val_events])
        counts = [events, [line.train_rows, line.val_rows] - events]
        assert line.p_value == pytest.approx(chi2_contingency(counts).pvalue)


def test_the_segment_that_turned_is_marked():
    table = shaped().segments()
    assert table.loc[table["shifted"], "name"].tolist() == ["Renters"]
    assert table.loc[table["shifted"], "rule"].item() == "600 < score <= 700 and home = rent"
    assert not table["tiny"].any()


def test_an_or_in_a_rule_has_brackets():
    ex = shaped()
    ex.split("score <= 600", "income", threshold=20000, missing=0)
    assert "score <= 600 and (income <= 20000 or missing)" in ex.segments()["rule"].array
    assert "and home in {family, other, own}</td>" in ex.segments()._repr_html_()


def test_tiny_segments_and_bands_out_of_order_are_marked():
    X = pd.DataFrame({"age": np.repeat([20, 30, 40, 50, 60], [100, 100, 100, 100, 10])})
    y = np.concatenate([np.arange(100) < n for n in (40, 20, 30, 10)] + [np.zeros(10, bool)])
    ex = explore(C45Classifier().fit(X, y), X, y, train=(X, y))
    ex.split(0, "age", threshold=[20, 30, 40, 50])
    table = ex.segments().sort_index()
    assert table["out_of_order"].tolist() == [False, True, True, False, False]
    assert table["tiny"].tolist() == [False] * 4 + [True]


@pytest.mark.parametrize("event", ["a", "c"])
def test_curves_are_scikit_learns(event):
    case = gappy()
    curves = case.editor(event=event).curves()
    for curve, (X, y) in ((curves.training, case.train), (curves.validation, case.validation)):
        score = case.model.predict_proba(X)[:, "abc".index(event)].round(12)
        others, events, _ = roc_curve(y == event, score, drop_intermediate=False)
        np.testing.assert_allclose([curve.others, curve.events], [others, events])
        assert curve.auc == pytest.approx(roc_auc_score(y == event, score))
        assert curve.gini == pytest.approx(2 * roc_auc_score(y == event, score) - 1)
        assert curve.ks == pytest.approx(ks_2samp(score[y == event], score[y != event]).statistic)


def test_the_event_is_chosen_and_kept_with_the_edits():
    ex = gappy().editor()
    with pytest.raises(ValueError, match="choose_event"):
        ex.segments()
    ex.choose_event("c")
    expected = gappy().editor(event="c").segments()
    pd.testing.assert_frame_equal(gappy().editor(edits=ex.edits).segments(), expected)
    assert "ex.choose_event('c')" in ex.to_code("ex")


def test_without_training_rows_the_tree_gives_its_own_counts():
    (X, y), validation = parts()
    model = C45Classifier(max_depth=2, class_weight="balanced").fit(X[["score", "home"]], y)
    pd.testing.assert_frame_equal(
        explore(model, *validation).segments(), explore(model, *validation, train=(X, y)).segments()
    )


def test_stability_is_what_pandas_gives_by_period():
    ex, (X, y, month) = shaped(), loans(1)
    table, before = ex.stability(X.assign(month=month), y, by="month"), ex.segments()
    assert table.index.unique("period").tolist() == sorted(set(month))
    for period, rows in X.groupby(month):
        found = by_pandas(ex.model, rows, y[rows.index], "bad", before.index)
        np.testing.assert_allclose(table.loc[period, found.columns].astype(float), found)
        share, was = found["share"], before["train_share"]
        psi = ((share - was) * np.log(share / was)).sum()
        np.testing.assert_allclose(table.loc[period, "psi"], psi)
    assert table.query("name == 'Renters'")["shifted"].tolist()[-2:] == [True, True]
    assert table._repr_html_().count('role="img"') == 2


def test_stability_needs_no_labels_and_takes_some():
    ex, (X, y, month) = shaped(), loans(1)
    whole, none = ex.stability(X, y, month), ex.stability(X, by=month)
    some = ex.stability(X, y.mask(month == "2024-08"), month)
    assert none["psi"].equals(whole["psi"])
    assert some["psi"].equals(whole["psi"])
    assert none["rate"].isna().all()
    assert some["rate"].equals(whole["rate"].mask(whole.eval("period == '2024-08'")))
    assert none._repr_html_().count('role="img"') == 1


@pytest.mark.parametrize(
    ("values", "periods"),
    [
        (pd.date_range("2024-01-01", periods=60), ["2024-01", "2024-02"]),
        (pd.date_range("2024-01-01", periods=60, tz="Asia/Shanghai"), ["2024-01", "2024-02"]),
        (pd.period_range("2001Q1", periods=30, freq="Q").repeat(2), None),
        (["Jan-2024", "Dec-2023", "Feb-2024"] * 20, ["Dec-2023", "Jan-2024", "Feb-2024"]),
        (["Mar", "Jan", "April"] * 20, ["Jan", "Mar", "April"]),
        (["10月", "2月", None] * 20, ["2月", "10月", "missing"]),
        ([10, 9, 11] * 20, ["9", "10", "11"]),
        (["b", None, "a"] * 20, ["a", "b", "missing"]),
    ],
)
def test_periods_come_in_their_order(values, periods):
    table = shaped().stability(loans(1, 60)[0], by=values)
    found = ["missing" if pd.isna(p) else str(p) for p in table.index.unique("period")]
    assert found == (periods or list(map(str, values.unique())))
    assert table["rows"].sum() == 60


def test_rows_stay_with_their_period_when_periods_are_reordered():
    X, y, _ = loans(1, 6)
    table = shaped().stability(X.assign(y=y), "y", by=["w10", "w2", "w2", "w3", "w3", "w3"])
    assert table.groupby("period", sort=False)["rows"].sum().tolist() == [2, 3, 1]
    assert table["events"].sum() == (y == "bad").sum()


def test_stability_of_a_pipeline_around_scikit_learns_tree():
    coding = make_column_transformer((OneHotEncoder(), ["home"]), remainder="passthrough")
    model = make_pipeline(coding, DecisionTreeClassifier(max_leaf_nodes=5, random_state=0))
    ex, (X, y, month) = opened(model=model), loans(1)
    rows = ex.stability(X.assign(month=month), y, by="month")["rows"].groupby("segment").sum()
    assert sorted(rows) == sorted(pd.Series(model[-1].apply(model[0].transform(X))).value_counts())


def test_stability_says_what_is_wrong():
    ex, (X, y, month) = shaped(), loans(1)
    for arguments, cause in [
        ((X.assign(month=month), y, "mnth"), "month"),
        ((X, y[:5]), "y has 5"),
        ((X, y, month[:5]), "by has 5"),
        ((X, y == "bad"), "the classes are"),
        ((X.drop(columns="score"),), "score"),
        ((X[:0],), "no rows"),
        ((X, y, "income"), "the limit is 1,000"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ex.stability(*arguments)


def test_the_panel_words_its_first_lines_as_the_whole_table_does():
    ex = gappy().editor(event="a")
    sheet, table = ex._respond("segments", {"most": 7}), ex.segments()
    assert [(line.id, line.rule) for line in sheet.lines] == list(table["rule"].head(7).items())
    assert sheet.n_segments == len(table) > 7
