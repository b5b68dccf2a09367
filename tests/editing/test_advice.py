"""Next steps, the offer of a decision rule, and the best tree of each size."""

import time

import numpy as np
import pytest

from nbc45.explaining.advice import advice, relabelling
from nbc45.explaining.best_sizes import best_sizes
from tests.editing.cases import credit, gappy

COSTS = {("bad", "good"): 5, ("good", "bad"): 1}


@pytest.mark.parametrize(
    ("case", "scoring"),
    [(credit, "accuracy"), (credit, "roc_auc"), (credit, COSTS), (gappy, "accuracy")],
)
def test_taking_every_advised_prune_never_loses_beyond_noise(case, scoring):
    ex = case(pruning=None).editor(scoring=scoring)
    start = ex.headline()
    while prunes := advice(ex._editor).prunes:
        ex.prune(prunes[0])
        now = ex.headline()
        assert now.within_noise or (now.score > start.score) == now.higher_is_better
    assert 1 < now.leaves < start.leaves / 2


def test_the_largest_prunes_come_first_and_none_lies_under_another():
    ex = credit().editor()
    leaves, saved, harmless = ex.headline().leaves, {}, []
    for node in ex.nodes().query("not is_leaf").index[1:]:
        ex.prune(node)
        saved[node] = leaves - ex.headline().leaves
        harmless += [node] * (ex.score >= ex.headline().start_score)
        ex.undo()
    prunes = advice(ex._editor).prunes
    assert [saved[node] for node in prunes] == sorted(map(saved.get, prunes), reverse=True)
    assert saved[prunes[0]] >= max(map(saved.get, harmless))
    ex.prune(prunes)
    assert ex.headline().leaves == leaves - sum(map(saved.get, prunes))


def test_the_leaves_with_the_most_mistakes_are_listed():
    case = credit()
    X, y = case.validation
    wrong = np.bincount(case.model.apply(X)[case.model.predict(X) != y])
    listed = advice(case.editor()._editor).mistaken
    assert wrong[listed].tolist() == sorted(wrong, reverse=True)[:5]


def test_a_decision_rule_is_offered_with_its_exact_effect_until_it_is_taken():
    assert relabelling(credit().editor()._editor) is None
    ex = credit().editor(scoring=COSTS)
    offer, before = relabelling(ex._editor), ex.nodes().query("is_leaf").prediction
    ex.decide_by(COSTS)
    assert offer.score == ex.score
    assert offer.leaves == sum(ex.nodes().query("is_leaf").prediction != before)
    assert relabelling(ex._editor) is None


@pytest.mark.parametrize("scoring", ["accuracy", COSTS])
def test_each_point_of_the_best_curve_is_what_rebuilding_gives(scoring):
    ex = credit().editor(scoring=scoring)
    assert not best_sizes(ex._editor).done
    ex.decide_by(scoring)
    ex.prune(1)
    while not (best := best_sizes(ex._editor)).done:
        time.sleep(0.02)
    points = list(zip(best.budgets, best.leaves, best.validation, strict=True))
    assert len(points) > 2
    for budget, leaves, score in points[::2]:
        ex.rebuild(budget)
        assert (ex.headline().leaves, ex.score) == (leaves, pytest.approx(score))
