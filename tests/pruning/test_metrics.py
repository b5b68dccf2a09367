"""Scores, intervals and the paired test, against SciPy, scikit-learn and brute force."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from nbc45.data import Classes
from nbc45.scoring.labels import confusion_of
from nbc45.scoring.metrics import metric_for

CLASSES = Classes(np.array(["good", "bad", "odd"]), 3)  # declared out of alphabetical order
SCORINGS = ["accuracy", "balanced_accuracy", "f2:bad", {("bad", "good"): 5}]
ACCURACY = metric_for("accuracy", CLASSES)


@given(st.integers(0, 300), st.integers(0, 300))
def test_the_interval_of_accuracy_is_wilsons(right, wrong):
    confusion = np.array([[right + 1.0, wrong, 0], [0, 0, 0], [0, 0, 0]])
    wilson = binomtest(right + 1, right + 1 + wrong).proportion_ci(method="wilson")
    assert ACCURACY.interval(confusion) == pytest.approx(wilson, abs=1e-9)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_an_interval_covers_the_truth_19_times_in_20(scoring):
    metric = metric_for(scoring, CLASSES)
    truth = np.array([[55, 8, 2], [7, 15, 1], [3, 2, 7]]) / 100
    samples = np.random.default_rng(0).multinomial(300, truth.ravel(), 1500).reshape(-1, 3, 3)
    low, high = np.transpose([metric.interval(sample.astype(float)) for sample in samples])
    assert 0.93 < np.mean((low <= metric.score(truth)) & (metric.score(truth) <= high)) < 0.97


@given(st.integers(1, 3000), st.integers(0, 3000))
def test_the_paired_test_of_accuracy_is_mcnemars(fixed, broken):
    before = np.repeat([1, 0, 0, 1], [fixed, broken, 5, 5])
    after = np.repeat([0, 1, 0, 2], [fixed, broken, 5, 5])
    expected = binomtest(fixed, fixed + broken).pvalue
    assert ACCURACY.p_value(before * 0, before, after) == pytest.approx(expected, abs=1e-9)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(SCORINGS))
def test_the_paired_test_counts_every_swap_of_two_predictions(seed, scoring):
    metric = metric_for(scoring, CLASSES)
    y, before, after = np.random.default_rng(seed).integers(3, size=(3, 7))

    def change(swapped):
        pair = np.where(swapped, [after, before], [before, after])
        old, new = (metric.score(confusion_of(y, predicted, 3)) for predicted in pair)
        return abs(new - old)

    changes = np.array([change(swapped) for swapped in product([False, True], repeat=7)])
    assert metric.p_value(y, before, after) == pytest.approx(np.mean(changes >= changes[0] - 1e-9))


def test_costs_mean_the_same_as_a_dict_a_matrix_and_a_frame():
    in_sorted_order = [[0, 5, 1], [1, 0, 1], [1, 1, 0]]
    labels = ["bad", "good", "odd"]
    frame = pd.DataFrame(in_sorted_order, labels, labels).iloc[::-1]
    confusion = np.array([[4.0, 1, 0], [2, 3, 0], [0, 0, 0]])
    for costs in ({("bad", "good"): 5}, in_sorted_order, frame):
        assert metric_for(costs, CLASSES).score(confusion) == pytest.approx((1 + 2 * 5) / 10)


@pytest.mark.parametrize(
    ("scoring", "words"),
    [
        ("acuracy", "did you mean 'accuracy'"),
        ("f2", "Say which class"),
        ("f2:bda", "did you mean 'bad'"),
        ({"bad": 5}, "pairs"),
        ([[0, 1], [1, 0]], "must be 3 by 3"),
        (np.ones((3, 3)), "not all the same"),
        ({("bad", "good"): "much"}, "finite numbers"),
        (pd.DataFrame(np.eye(2), ["bad", "good"], ["bad", "good"]), "for class 'odd'"),
        (len, "Pass 'accuracy'"),
    ],
)
def test_a_bad_scoring_is_refused_with_its_cause(scoring, words):
    with pytest.raises(ValueError, match=words):
        metric_for(scoring, CLASSES)
