"""Scores of probabilities and the decision rule, against scikit-learn and brute force."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.metrics import log_loss, roc_auc_score

from nbc45 import (
    C45Classifier,
    C45ClassifierCV,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
    compare,
)
from nbc45.learning.pruning import pre_pruning, reduced_error
from nbc45.scoring.decisions import decided
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.ladder import Ladder
from nbc45.scoring.metrics import metric_for
from nbc45.scoring.previews import Previewer
from nbc45.scoring.rates import Auc, Forecasts, LogLoss
from tests.tables import table

COSTS = {(0, 1): 6}
SCORINGS = ["roc_auc", "roc_auc:1", "log_loss", "accuracy", "balanced_accuracy", "f2:0", COSTS]


def judged(seed, scoring, n_classes=3, gaps=0.1, n_rows=90):
    """A tree under the scoring's decision rule, and rows that it has not seen."""
    X, y = table(seed, 2 * n_rows, n_classes=n_classes, gaps=gaps, noise=1.0)
    y[:n_classes] = range(n_classes)
    tree = C45Classifier(pruning=None).fit(X[:n_rows], y[:n_rows]).tree_
    metric = metric_for(scoring, tree.classes)
    rows = HeldOut(tree.schema.encode(X[n_rows:]), tree.classes.encode(y[n_rows:]), metric)
    return decided(tree, metric), rows


cases = st.builds(
    judged,
    st.integers(0, 10**6),
    st.sampled_from(SCORINGS),
    st.sampled_from([2, 3]),
    st.sampled_from([0.0, 0.15]),
)


def forecasts(rng, n_rows=400, n_classes=2):
    """Probabilities with many ties, and classes that are drawn from them."""
    proba = np.random.default_rng(0).dirichlet(np.ones(n_classes), 9)[rng.integers(0, 9, n_rows)]
    y = (rng.random((n_rows, 1)) > proba.cumsum(axis=1)).sum(axis=1)
    return Forecasts(y, proba, np.ones(n_rows))


@pytest.mark.parametrize("n_classes", [2, 4])
def test_the_scores_are_scikit_learns(n_classes):
    rng = np.random.default_rng(0)
    rows = forecasts(rng, 400, n_classes)._replace(weights=rng.random(400))
    y, proba, weighted = rows.y, rows.proba, {"sample_weight": rows.weights}
    by_class = [roc_auc_score(y == k, proba[:, k], **weighted) for k in range(n_classes)]
    assert Auc("").score(rows) == pytest.approx(np.mean(by_class))
    assert Auc("", 1).score(rows) == pytest.approx(by_class[1])
    assert LogLoss().score(rows) == pytest.approx(log_loss(y, proba, **weighted))


def test_rows_of_one_class_say_nothing_of_ranking():
    rows = Forecasts(np.zeros(5, int), np.full((5, 2), 0.5), np.ones(5))
    assert (Auc("").score(rows), Auc("").interval(rows)) == (0.5, pytest.approx((0, 1)))


@pytest.mark.parametrize("metric", [Auc(""), LogLoss()], ids=type)
def test_an_interval_covers_the_truth_19_times_in_20(metric):
    rng = np.random.default_rng(0)
    truth = metric.score(forecasts(rng, 400_000))
    intervals = np.array([metric.interval(forecasts(rng)) for _ in range(600)])
    assert 0.92 < np.mean((intervals[:, 0] < truth) & (truth < intervals[:, 1])) < 0.98


@pytest.mark.parametrize("metric", [Auc(""), LogLoss()], ids=type)
def test_the_paired_test_errs_once_in_20_and_sees_a_real_change(metric):
    rng = np.random.default_rng(0)

    def blurred(rows, noise):
        odds = rows.proba * np.exp(rng.normal(size=rows.proba.shape) * noise)
        return rows._replace(proba=odds / odds.sum(axis=1, keepdims=True))

    samples = [forecasts(rng) for _ in range(500)]
    alike = [metric.p_value(blurred(rows, 0.5), blurred(rows, 0.5)) for rows in samples]
    worse = [metric.p_value(rows, blurred(rows, 1.5)) for rows in samples[:50]]
    assert 0.025 < np.mean(np.less(alike, 0.05)) < 0.08
    assert np.mean(np.less(worse, 0.05)) > 0.9
    assert metric.p_value(samples[0], samples[0]) == 1


@settings(max_examples=40)
@given(cases, st.randoms(use_true_random=False))
def test_a_preview_is_the_score_after_the_click(case, random):
    tree, rows = case
    previewer, closed = Previewer(replace(tree, worth=None), rows), set()
    previewer.update(previewer.tree)
    for _ in range(2):
        shown = tree.pruned(closed)
        predicted, previews = previewer.update(shown)
        np.testing.assert_array_equal(predicted, rows.outcome(shown).predicted)
        clickable = [node for node in tree.inner.tolist() if shown.depth[node] >= 0]
        for node in clickable:
            assert previews.score[node] == pytest.approx(rows.score(tree.pruned(closed ^ {node})))
        closed |= set(random.sample(clickable, len(clickable) // 4))


@settings(max_examples=30)
@given(cases)
def test_each_size_is_scored_as_that_tree(case):
    tree, rows = case
    ladder = Ladder(tree, rows.metric)
    sizes = ladder.sizes(rows)
    assert sizes.validation == pytest.approx([rows.score(ladder.tree_of(n)) for n in sizes.leaves])


@pytest.mark.parametrize("scoring", SCORINGS, ids=str)
def test_training_scores_need_no_training_rows(scoring):
    X, y = table(0, 300)
    tree = C45Classifier(class_weight={0: 3}).fit(X, y).tree_
    rows = HeldOut(tree.schema.encode(X), tree.classes.encode(y), metric_for(scoring, tree.classes))
    sizes = Ladder(decided(tree, rows.metric), rows.metric).sizes(rows)
    assert sizes.training == pytest.approx(sizes.validation)


@settings(max_examples=40)
@given(cases, st.sampled_from(["prune", "keep", "pre-pruning"]))
def test_a_pruner_reports_each_decision_truly(case, way):
    tree, rows = case
    pruner, options = (pre_pruning, {}) if way == "pre-pruning" else (reduced_error, {"ties": way})
    closed = set(tree.inner.tolist()) if pruner is pre_pruning else set()
    for node, before, after, is_pruned in pruner.decisions(
        tree, rows.X, rows.y, rows.metric, **options
    ):
        assert tree.pruned(closed).depth[node] >= 0
        assert before == pytest.approx(rows.score(tree.pruned(closed)))
        assert after == pytest.approx(rows.score(tree.pruned(closed ^ {node})))
        lead = round(rows.metric.merit(after - before), 10)
        assert is_pruned == {"prune": lead >= 0, "keep": lead > 0, "pre-pruning": lead <= 0}[way]
        closed = closed | {node} if is_pruned else closed - {node}
    pruned = pruner.prune(tree, rows.X, rows.y, rows.metric, **options)
    np.testing.assert_array_equal(pruned.leaves, tree.pruned(closed).leaves)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(SCORINGS[3:]), st.sampled_from([None, {0: 0.2}]))
def test_no_labels_beat_the_decision_rule_on_training_rows(seed, scoring, class_weight):
    X, y = table(seed, 200, noise=1.0)
    y[:3] = range(3)
    tree = CARTClassifier(max_depth=2, class_weight=class_weight).fit(X, y).tree_
    metric = metric_for(scoring, tree.classes)
    rows = HeldOut(tree.schema.encode(X), tree.classes.encode(y), metric)
    labellings = product(np.eye(3), repeat=len(tree.leaves))
    best = max(metric.merit(metric.score(tree.rows[tree.leaves].T @ each)) for each in labellings)
    assert metric.merit(rows.score(decided(tree, metric))) == pytest.approx(best)


@pytest.mark.parametrize(
    "model",
    [C45Classifier(), ID3Classifier(max_depth=2), CARTClassifier(max_depth=3)],
    ids=type,
)
def test_costs_change_the_labels_and_not_the_probabilities(model):
    X, y = table(1, 400, n_classes=2, gaps=0.1, noise=1.5)
    plain, costly = model.fit(X, y), clone(model).set_params(costs=COSTS).fit(X, y)
    proba = costly.predict_proba(X)
    np.testing.assert_array_equal(proba, plain.predict_proba(X))
    clear = ~np.isclose(proba[:, 1], 6 * proba[:, 0])
    np.testing.assert_array_equal(costly.predict(X)[clear], (proba[:, 1] > 6 * proba[:, 0])[clear])
    assert (costly.predict(X) != plain.predict(X)).any()


@pytest.mark.parametrize("class_weight", ["balanced", {0: 0.01}, {1: 30}])
@pytest.mark.parametrize(
    "model",
    [
        C45Classifier(),
        C45ClassifierCV(cv=2),
        CARTClassifier(ccp_alpha=0.01),
        ID3Classifier(),
        SmallTreeClassifier(3),
    ],
    ids=type,
)
def test_a_tree_knows_its_rows_under_class_weights(model, class_weight):
    X, y = table(1, 200)
    tree = clone(model).set_params(class_weight=class_weight).fit(X, y).tree_
    np.testing.assert_allclose(tree.rows[0], np.bincount(tree.classes.encode(y)))


@pytest.mark.parametrize("class_weight", ["balanced", {0: 0.01}, {1: 30}])
@pytest.mark.parametrize("kind", [C45Classifier, SmallTreeClassifier])
def test_it_still_knows_them_after_batches_of_other_shares_and_classes(kind, class_weight):
    X = np.random.default_rng(0).normal(size=(400, 50))
    y = np.r_[[0] * 40, [1] * 10, [0, 1, 1, 2] * 80, [0] * 30]
    model = kind(class_weight=class_weight).fit(X[:50], y[:50])
    for start, end in [(50, 370), (370, 400)]:  # grown on, then only counted
        model.partial_fit(X[start:end], y[start:end])
        np.testing.assert_allclose(model.tree_.rows[0], np.bincount(y[:end]))


@pytest.mark.parametrize("kind", [C45Classifier, SmallTreeClassifier])
def test_a_batch_of_a_class_that_weighs_nothing_changes_nothing(kind):
    X, y = np.arange(30.0)[:, None], np.arange(30) // 10
    model = kind(class_weight={0: 0}).fit(X, y)
    before = model.tree_.counts
    np.testing.assert_array_equal(model.partial_fit(X[:10], y[:10]).tree_.counts, before)


@pytest.mark.parametrize(("scoring", "theirs"), [("roc_auc", "roc_auc_ovr"), ("log_loss", None)])
def test_the_tuner_and_compare_score_rates_as_scikit_learn_does(scoring, theirs):
    X, y = table(2, 300, ("real",) * 3)
    model = C45Classifier(confidence=0.1)
    expected = abs(compare(X, y, model, cv=3, scoring=theirs or "neg_log_loss")["score"].item())
    assert compare(X, y, model, cv=3, scoring=scoring)["score"].item() == pytest.approx(expected)
    tuned = C45ClassifierCV(cv=3, scoring=scoring, confidence=0.1).fit(X, y)
    assert tuned.best_score_ == pytest.approx(expected)
