"""What `SmallTreeClassifier` promises of any tree, and trees that it must find."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import fbeta_score, roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from nbc45 import SmallTreeClassifier, export_text, load, save
from nbc45.learning import sample_at, working
from nbc45.tree.tree import entropy_of
from tests.tables import assert_same_tree, table, tables

SCORINGS = ["accuracy", "balanced_accuracy", "roc_auc", "log_loss"]


def rare(seed=0, n_rows=4000):
    """An event in 7% of rows, and nowhere in half."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.random((n_rows, 3)), columns=["debt", "age", "noise"])
    rate = 0.02 + 0.12 * (X["debt"] > 0.7) + 0.2 * (X["debt"] > 0.7) * (X["age"] < 0.3)
    return X, np.where(rng.random(n_rows) < rate, "bad", "good")


@settings(max_examples=40)
@given(tables(300), st.integers(1, 12), st.sampled_from(SCORINGS), st.integers(1, 9))
def test_any_tree_keeps_its_limits_and_counts_its_rows(rows, leaves, scoring, min_cases):
    X, y = rows
    model = SmallTreeClassifier(leaves, scoring=scoring, min_cases=min_cases).fit(X, y)
    tree, ends = model.tree_, model.apply(X)
    assert model.get_n_leaves() <= leaves
    assert set(model.decision_path(X.mask(X.notna()).head(1)).data) == {1.0}
    assert set(model.decision_path(X).data) == {1.0}
    assert tree.weight[tree.leaves].min() >= min(min_cases, len(y))
    rates = pd.get_dummies(y).groupby(ends).transform("mean")
    np.testing.assert_allclose(model.predict_proba(X), rates)
    training = model.training(X, y)
    for node in tree.inner:
        below = tree.counts[tree.children(node)]
        gain = tree.entropy[node] - below.sum(axis=1) @ entropy_of(below) / below.sum()
        figures = working(training, sample_at(tree, training, node), tree.split(node))
        assert tree.gain[node] == pytest.approx(gain, abs=1e-6) == figures.gain
        assert tree.iv[node] == pytest.approx(entropy_of(below.sum(axis=1)))


@settings(max_examples=25)
@given(tables(200), st.sampled_from(SCORINGS))
def test_a_weight_is_so_many_copies_in_any_order(rows, scoring):
    X, y = rows
    rng = np.random.default_rng(0)
    weights = rng.integers(1, 4, len(y))
    copies = rng.permutation(np.arange(len(y)).repeat(weights))
    assert_same_tree(
        SmallTreeClassifier(scoring=scoring).fit(X, y, weights),
        SmallTreeClassifier(scoring=scoring).fit(X.iloc[copies], y[copies]),
    )


def test_it_looks_past_the_test_of_the_highest_gain():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(0, 2, (2000, 2)), columns=["a", "b"])
    y = X["a"] ^ X["b"]
    X["lure"] = y ^ (rng.random(2000) < 0.3)
    assert DecisionTreeClassifier(max_leaf_nodes=4).fit(X, y).score(X, y) < 0.9
    assert SmallTreeClassifier(4).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(("copies", "root"), [(1, 0), (10, 1)])
def test_the_test_of_the_highest_gain_yields_only_to_a_clear_lead(copies, root):
    """The first column gains 31 bits and errs on 25 rows; the second gains 22 and errs on 23."""
    cells = [(0, 0, 0), (0, 1, 1), (0, 0, 1), (0, 1, 0), (1, 1, 1)]
    *X, y = np.repeat(cells, np.array([39, 13, 12, 11, 25]) * copies, axis=0).T
    assert SmallTreeClassifier(2).fit(np.column_stack(X), y).tree_.feature[0] == root


def test_it_finds_a_planted_tree_exactly_among_many_rows():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(0, 1000, (40_000, 4)), columns=list("abcd"))
    X["town"] = rng.choice(list("pqrstu"), len(X))
    y = np.where(X["a"] <= 317, X["b"] > 803, X["town"].isin(list("prt")))
    assert SmallTreeClassifier(4).fit(X, y).score(X, y) == 1


def test_noise_gets_few_leaves():
    rng = np.random.default_rng(0)
    X = rng.random((600, 5))
    y = (X[:, 0] > 0.5) ^ (rng.random(600) < 0.15)
    assert SmallTreeClassifier(16).fit(X, y).get_n_leaves() == 2


@pytest.mark.parametrize("scoring", ["roc_auc", "log_loss"])
def test_rates_get_no_test_that_chance_explains(scoring):
    found = []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(2400, 3))
        y = rng.random(2400) < 0.02 + 0.1 * (X[:, 0] > 0.5)
        tree = SmallTreeClassifier(scoring=scoring).fit(X, y).tree_
        assert tree.feature[0] == 0
        found.append(len(tree.leaves))
    assert found.count(2) >= 10


def test_the_strongest_test_stays_on_top_of_weak_ones():
    for seed in range(8):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(2400, 6))
        y = rng.random(2400) < (0.02 + 0.1 * (X[:, 0] > 0.5)) * np.exp(0.2 * X[:, 1:].sum(axis=1))
        assert SmallTreeClassifier(scoring="roc_auc").fit(X, y).tree_.feature[0] == 0


def test_many_weak_effects_still_rank_the_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(21_500, 12))
    y = rng.random(len(X)) < 1 / (1 + np.exp(2.5 - 0.25 * X.sum(axis=1)))
    model = SmallTreeClassifier(scoring="roc_auc").fit(X[:1500], y[:1500])
    assert model.get_n_leaves() > 5
    assert roc_auc_score(y[1500:], model.predict_proba(X[1500:])[:, 1]) > 0.57


@pytest.mark.parametrize("gaps_are", ["low", "high", "apart"])
def test_gaps_go_where_they_belong(gaps_are):
    x = np.r_[np.arange(60.0), [np.nan] * 20]
    y = {"low": x > 29, "high": ~(x <= 29), "apart": np.isnan(x)}[gaps_are]
    assert SmallTreeClassifier(2).fit(x[:, None], y).score(x[:, None], y) == 1


def dates(*texts, zone=None):
    return pd.to_datetime(list(texts), format="ISO8601").tz_localize(zone)


@pytest.mark.parametrize(
    ("values", "threshold"),
    [
        ([29_312.5, 31_877.0], "30000"),
        ([0.1234, 0.1391], "0.13"),
        ([-3.2, 7.9], "0"),
        ([-0.78, -0.61], "-0.7"),
        ([3, 4], "3"),
        ([17, 20], "18"),
        ([1.0, np.inf], "1"),
        ([1.234e-300, 2.5e-300], "2e-300"),
        ([2**60 + 1, 2**60 + 50], str((2**60 + 50) // 100 * 100)),
        (np.array([0.12, 0.2], np.float32), "0.16"),
        (np.array([0.1, 0.2], np.float32), "0.15"),  # the float32 is just above 0.1
        (dates("2023-11-17", "2024-02-03"), "2024-01-01"),
        (dates("2024-03-17", "2024-04-20", zone="Asia/Shanghai"), "2024-04-01"),
        (dates("2024-03-17 08:12", "2024-03-17 09:40"), "2024-03-17 09:00"),
        (pd.to_timedelta(["30h", "61h"]), "2 days"),
    ],
)
def test_a_threshold_is_as_round_as_the_rows_allow(values, threshold):
    X, y = pd.DataFrame({"x": values}).iloc[[0, 1] * 20], [0, 1] * 20
    model = SmallTreeClassifier(2).fit(X, y)
    text = model.tree_.schema.columns[0].text(model.tree_.split(0).threshold)
    assert text == threshold or (text.startswith(threshold) and "-" in threshold[1:])
    assert model.score(X, y) == 1


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(SCORINGS), st.sampled_from([1, -1]))
def test_the_rate_follows_a_monotonic_column(seed, scoring, direction):
    X, y = table(seed, 500, ("real", "whole", "real", "nominal"), n_classes=2, gaps=0.05)
    monotonic = {"real0": direction, "whole1": -direction}
    model = SmallTreeClassifier(12, scoring=scoring, monotonic=monotonic, min_cases=3).fit(X, y)
    for name, sign in monotonic.items():
        moved = [X.assign(**{name: value}) for value in np.linspace(-6, 6, 25)]
        rates = model.predict_proba(pd.concat(moved))[:, model.tree_.event or 0].reshape(25, -1)
        assert (sign * np.diff(rates, axis=0) >= -1e-12).all()


def test_a_monotonic_column_is_used_only_in_its_direction():
    X, y = rare()
    right, wrong = (
        SmallTreeClassifier(3, scoring="roc_auc", monotonic={"debt": sign}).fit(X, y)
        for sign in (1, -1)
    )
    assert right.feature_importances_[0] > 0.5 > 0.2 > wrong.feature_importances_[0]


def test_a_rare_class_is_ranked_where_accuracy_sees_nothing():
    (X, y), (X_new, y_new) = rare(), rare(1)
    assert SmallTreeClassifier().fit(X, y).get_n_leaves() == 1
    rates = SmallTreeClassifier(3, scoring="roc_auc").fit(X, y).predict_proba(X_new)[:, 0]
    assert roc_auc_score(y_new == "bad", rates) > 0.76
    assert rates.mean() == pytest.approx(np.mean(y_new == "bad"), abs=0.01)


@pytest.mark.parametrize("option", ["scoring", "costs"])
def test_costs_choose_the_tree_and_its_labels(option):
    X, y = rare()
    model = SmallTreeClassifier(3, **{option: {("bad", "good"): 15}}).fit(X, y)
    assert np.mean((model.predict(X) == "bad") == (X["debt"] > 0.7)) > 0.98
    assert model.predict_proba(X)[:, 0].mean() == pytest.approx(np.mean(y == "bad"))


def test_f_beta_gets_the_labels_that_serve_it():
    X, y = rare()
    best = fbeta_score(y == "bad", (X["debt"] > 0.7) & (X["age"] < 0.3), beta=0.5)
    predicted = SmallTreeClassifier(3, scoring="f0.5:bad").fit(X, y).predict(X)
    assert fbeta_score(y == "bad", predicted == "bad", beta=0.5) >= best - 0.005


def test_auc_of_one_class_spends_no_leaf_on_the_others():
    rng = np.random.default_rng(0)
    X = rng.random((900, 2))
    y = np.where(X[:, 0] > 0.9, "c", np.where(X[:, 1] > 0.5, "a", "b"))
    assert SmallTreeClassifier(2, scoring="roc_auc:c").fit(X, y).tree_.used_features == [0]
    assert SmallTreeClassifier(2, scoring="roc_auc").fit(X, y).tree_.used_features == [1]


def test_a_wide_sparse_matrix_gives_up_its_telling_columns():
    X = sparse.random_array((400, 3000), density=0.01, rng=0).tolil()
    X[:150, 2900] = 1.0
    model = SmallTreeClassifier(2).fit(X.tocsr(), np.arange(400) < 150)
    assert model.tree_.used_features == [2900]


def test_batches_after_a_fit_keep_the_size():
    (X, y), (X_more, y_more) = table(0, 300), table(1, 300)
    model = (
        SmallTreeClassifier(4).fit(X, y).partial_fit(X_more.astype({"nominal2": object}), y_more)
    )
    assert (model.get_n_leaves(), model.tree_.weight[0]) == (4, 600)


def test_saving_and_pickling_keep_the_tree_and_its_rule(tmp_path):
    X, y = rare()
    model = SmallTreeClassifier(costs={("bad", "good"): 15}, monotonic={"debt": 1}).fit(X, y)
    save(model, tmp_path / "model.json")
    for again in (load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        assert (again.get_params(), export_text(again)) == (model.get_params(), export_text(model))
        np.testing.assert_array_equal(again.predict(X), model.predict(X))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_leaves": 0}, "max_leaves must be a whole number from 1 to 256"),
        ({"max_leaves": 2.5}, "max_leaves must be a whole number"),
        ({"min_cases": -1}, "min_cases must be a number of at least 0"),
        ({"scoring": "roc_au"}, "did you mean 'roc_auc'"),
        ({"costs": "high"}, "costs cannot be 'high'"),
        (
            {"monotonic": {"real": 1}},
            "monotonic is for columns. There is no column 'real'; did you mean",
        ),
        ({"monotonic": {"real0": 2}}, "monotonic takes 1, -1 or 0"),
        ({"monotonic": [1, 0]}, "monotonic must be a dict"),
        ({"monotonic": {"nominal2": 1}}, "have no order"),
        ({"monotonic": {"real0": 1}}, "whose rate is meant"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        SmallTreeClassifier(**options).fit(*table(0))
