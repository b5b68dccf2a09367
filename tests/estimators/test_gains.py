"""The figures that learners work out by hand, and the ranking of columns."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.feature_selection import SelectKBest

from nbc45 import C45Classifier, entropy, gain_ratio_scores, gain_table
from nbc45.datasets import load_weather
from nbc45.estimators.selection import RANKINGS, best_columns

FIGURES = ["gain", "iv", "gain_ratio"]
weather = load_weather()
X, y = weather.iloc[:, :-1], weather.iloc[:, -1]


def assert_rounds_to(values, expected):
    np.testing.assert_allclose(values, expected, rtol=0, atol=5.01e-5)


def test_weather_at_the_root():
    table = gain_table(X, y)
    assert_rounds_to(entropy(y), 0.9403)
    assert_rounds_to(table["gain"], [0.2467, 0.0292, 0.1518, 0.0481])
    assert_rounds_to(table["iv"], [1.5774, 1.5567, 1.0, 0.9852])
    assert_rounds_to(table["gain_ratio"], [0.1564, 0.0188, 0.1518, 0.0488])
    assert_rounds_to(table["conditional_entropy"] + table["gain"], 0.9403)
    assert table["gini_gain"]["outlook"] == pytest.approx(90 / 196 - 10 / 14 * 12 / 25)


def test_weather_on_sunny_days_where_outlook_has_no_iv():
    sunny = X["outlook"] == "sunny"
    expected = [[0, 0, 0], [0.5710, 1.5219, 0.3751], [0.9710, 0.9710, 1], [0.02, 0.9710, 0.0206]]
    assert_rounds_to(gain_table(X[sunny], y[sunny])[FIGURES], expected)


def test_a_row_number_leads_by_ratio_but_min_cases_rules_it_out():
    numbered = X.assign(day=[f"D{n}" for n in range(14)])
    assert_rounds_to(gain_table(numbered, y).loc["day", FIGURES], [0.9403, 3.8074, 0.2470])
    textbook = C45Classifier(variant="textbook", pruning=None)
    assert textbook.fit(numbered, y).nodes()["feature"][0] == "outlook"
    assert textbook.set_params(min_cases=1).fit(numbered, y).nodes()["feature"][0] == "day"


@pytest.mark.parametrize(
    ("options", "column", "expected"),
    [
        ({}, "threshold", [5.55, 3.35, 2.45, 0.8]),
        ({}, "gain", [0.5572, 0.2831, 0.9183, 0.9183]),
        ({"criterion": "gain_ratio"}, "threshold", [5.45, 3.35, 2.45, 0.8]),
        ({"criterion": "gain_ratio"}, "gain_ratio", [0.5919, 0.3513, 1, 1]),
        ({"numeric": "categories"}, "gain", [0.8769, 0.5166, 1.4463, 1.4359]),
        ({"numeric": "equal_width"}, "gain", [0.6223, 0.2659, 1.3247, 1.3694]),
    ],
)
def test_iris(options, column, expected):
    assert_rounds_to(gain_table(*load_iris(return_X_y=True), **options)[column], expected)


def test_quantile_bins_have_equal_weight():
    table = gain_table(
        np.arange(40.0)[:, None] ** 3, np.arange(40) < 10, numeric="quantile", bins=4
    )
    assert_rounds_to(table[["gain", "iv"]], [[0.8113, 2]])


def test_a_gap_discounts_the_gain_and_adds_to_the_iv():
    table = gain_table(pd.DataFrame({"a": ["x", "y", None, None]}), [0, 1, 0, 1])
    assert_rounds_to(table[FIGURES], [[0.5, 1.5, 1 / 3]])


def test_the_display_has_bars_and_keeps_names_as_text():
    html = gain_table(X.rename(columns={"windy": "<img src=x>"}), y)._repr_html_()
    assert "linear-gradient" in html
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_select_k_best_keeps_the_columns_that_matter(form):
    values = np.random.default_rng(0).poisson(0.5, (600, 50))
    labels = values[:, 7] + values[:, 30] > 1
    kept = SelectKBest(gain_ratio_scores, k=2).fit(form(values), labels).get_support(indices=True)
    assert list(kept) == [7, 30]


@pytest.mark.parametrize("by", RANKINGS)
def test_each_ranking_takes_a_mixed_table(by):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(500, 6))).add_prefix("n")
    frame = frame.assign(town=rng.choice(list("abc"), 500), shoe=rng.choice(list("pqrstuv"), 500))
    labels = (frame["n3"] > 0.5) | (frame["town"] == "b")
    assert best_columns(frame, labels, 2, by) == ["n3", "town"]
