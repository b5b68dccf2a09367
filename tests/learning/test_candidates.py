"""Each feature's test and figures at a node."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import CARTClassifier
from nbc45.data import read_table
from nbc45.datasets import load_iris
from nbc45.learning import Verdict, candidates, cut_curve, working
from nbc45.learning.settings import Settings
from tests.tables import table, tables


def test_under_gini_the_ratio_is_still_the_gain_ratio():
    X = load_iris()
    y = X.pop("species")
    training = Settings("gini", "textbook").training(read_table(X, y))
    [best] = (found for found in candidates(training) if found.verdict == Verdict.CHOSEN)
    assert best.gain_ratio == pytest.approx(CARTClassifier().fit(X, y).nodes()["gain_ratio"][0])
    assert (best.gain_ratio, best.merit) == pytest.approx((1.0, 1 / 3))


def test_a_cut_that_does_not_pay_its_charge_has_figures_and_is_not_offered():
    X, y = table(0, 60, ["real"], noise=50)
    training = Settings().training(read_table(X, y))
    [found] = candidates(training)
    assert (found.verdict, found.split) == (Verdict.UNDER_CHARGE, None)
    assert found.gain == pytest.approx(cut_curve(training, training.sample, 0)[1].max())
    assert -found.charge < found.gain < 0 < found.iv


@settings(max_examples=60)
@given(
    tables(),
    st.sampled_from(["gain_ratio", "gini"]),
    st.sampled_from(["multiway", "binary", "grouped"]),
    st.sampled_from([2, 15]),
)
def test_figures_are_those_of_the_working(rows, criterion, nominal_splits, min_cases):
    options = Settings(criterion, min_cases=min_cases, nominal_splits=nominal_splits)
    training = options.training(read_table(*rows))
    for found in candidates(training):
        expected = (0.0, 0.0, 0.0)
        if found.best:
            own = working(training, training.sample, found.best)
            expected = own.gain, own.iv, own.gini_gain if criterion == "gini" else own.gain
        assert (found.gain, found.iv, found.merit) == pytest.approx(expected, abs=1e-6)
