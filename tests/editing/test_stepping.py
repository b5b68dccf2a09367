"""The steps are the learner's own: they end where growing and each pruner end."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from nbc45 import C45Classifier, CARTClassifier, SmallTreeClassifier, explore, export_text
from nbc45.datasets import load_iris
from nbc45.explaining.stepping import replay
from tests.editing.cases import credit, fitted_case, gappy, mixed_table, shape_of, weather

PRUNERS = [
    ("error_based", {}),
    ("error_based", {"raising": False, "confidence": 0.05}),
    ("pessimistic", {}),
    ("pre_pruning", {}),
    ("reduced_error", {}),
    ("reduced_error", {"ties": "keep"}),
    ("cost_complexity", {}),
    ("cost_complexity", {"ccp_alpha": 0.02}),
]


def branching(tree):
    """A tree apart from its ids."""
    order = tree.preorder
    features = np.where(tree.is_leaf[order], -1, tree.feature[order])
    return features.tolist(), tree.counts[order].round(6).tolist()


@pytest.mark.parametrize(("method", "options"), PRUNERS)
@settings(max_examples=6, deadline=None, derandomize=True)
@given(seed=st.integers(0, 999), gaps=st.sampled_from([0, 0.2]), by=st.sampled_from([0, 1]))
def test_the_last_step_is_the_pruners_tree(method, options, seed, gaps, by):
    case = fitted_case(*mixed_table(seed, 200, gaps), C45Classifier(pruning=None))
    ex = case.editor(scoring=["accuracy", "balanced_accuracy"][by])
    found, steps = replay(ex._editor, method, **options), ex.steps(method, **options)
    assert (ex.edits, len(steps)) == ([], len(found.nodes))
    last = found.tree_after(len(steps))
    ex.auto_prune(method, **options)
    assert branching(last) == branching(ex.model.tree_)


def test_subtrees_are_raised_as_in_a_fit():
    ex = credit(pruning=None).editor()
    found = replay(ex._editor, "error_based", raising=True)
    assert "raise" in {move.action for move in found.moves()}
    assert branching(found.tree_after(len(found.nodes))) == branching(credit().model.tree_)


def test_each_score_is_that_of_the_tree_at_its_step():
    ex = gappy(pruning=None).editor()
    for step in ex.steps("reduced_error").query("action == 'prune'").itertuples():
        assert ex.score == pytest.approx(step.before)
        ex.prune(step.node)
        assert ex.score == pytest.approx(step.after)
    assert len(ex.edits) > 5


def test_growing_the_weather_tree():
    steps = weather().steps()
    splits = steps.query("action == 'split'").set_index("feature")
    assert splits["gain"].round(4).to_dict() == {
        "outlook": 0.2467,
        "humidity": 0.971,
        "windy": 0.971,
    }
    assert steps["candidates"][1].startswith("outlook 0.156, humidity 0.152")
    assert steps.query("action == 'stop'")["reason"].str.contains("all of one class").sum() == 5
    assert steps["reason"][1] in repr(steps)


def test_a_step_alone_is_its_row_of_the_table():
    found = replay(gappy().editor()._editor, "grow")
    alone = [found.move(at).reason for at in range(len(found.nodes))]
    assert alone == [move.reason for move in found.moves()]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"max_depth": 1}, "depth limit, 1"),
        ({"min_samples_split": 200, "pruning": None}, "where it takes 200"),
        ({"min_gain_ratio": 0.9}, "min_gain_ratio is 0.9"),
        ({}, "pruning or an edit ended it"),
    ],
)
def test_a_leaf_says_what_stopped_it(options, reason):
    assert any(reason in said for said in gappy(**options).editor().steps()["reason"])


def test_a_users_prune_is_not_blamed_on_the_learner():
    ex = weather()
    ex.prune("outlook = sunny")
    assert ex.steps()["reason"].str.contains("you have pruned").sum() == 1


@pytest.mark.parametrize("method", ["grow", *dict(PRUNERS)])
def test_steps_without_training_rows_and_of_a_lone_leaf(method):
    ex = weather(train=None)
    assert len(ex.steps(method)) > 0
    ex.prune(0)
    assert len(ex.steps(method)) == (method == "grow")


def test_steps_of_trees_from_other_learners():
    iris = load_iris()
    rows = iris.drop(columns="species"), iris["species"]
    for model, maker in [
        (SmallTreeClassifier(max_leaves=3), "search"),
        (DecisionTreeClassifier(max_depth=2, random_state=0), "scikit-learn"),
    ]:
        assert maker in explore(model.fit(*rows), *rows, train=rows).steps()["reason"][1]


def test_a_mistaken_method_or_option_is_named():
    with pytest.raises(ValueError, match="'grow'"):
        weather().steps("grown")
    with pytest.raises(ValueError, match="ties is only for"):
        weather().steps("grow", ties="keep")


@pytest.mark.parametrize(
    "model",
    [
        C45Classifier(pruning=None),
        C45Classifier(subtree_raising=False),
        C45Classifier(pruning="pessimistic", max_depth=3),
        CARTClassifier(ccp_alpha=0.004),
    ],
    ids=repr,
)
def test_regrowing_on_the_learners_own_column_gives_the_learners_tree(model):
    ex = fitted_case(*mixed_table(1, 500, 0.1), model).editor()
    nodes = ex.nodes()
    ex.prune(0)
    ex.regrow(0, nodes["feature"][0])
    assert len(nodes) > 5
    assert shape_of(ex.model) == shape_of(model)


def test_a_regrown_tree_is_replayed_and_leaves_the_rest_alone():
    case = credit()
    ex, path = case.editor(), "checking_account = overdrawn"
    ex.prune("checking_account = under 200")
    ex.regrow(path, "purpose")
    others = [
        {k: v for k, v in shape_of(m).items() if path not in k} for m in (ex.model, case.model)
    ]
    assert others[0].keys() < others[1].keys()
    assert export_text(case.editor(edits=ex.edits).model) == export_text(ex.model)


def test_a_searched_tree_is_regrown_within_its_leaves():
    model = SmallTreeClassifier(max_leaves=6)
    ex = fitted_case(*mixed_table(1, 500, 0.1), model).editor()
    ex.regrow(0, "count")
    assert 2 < ex.model.get_n_leaves() <= model.get_n_leaves()


def test_a_worse_cut_of_a_tied_column_is_no_tie():
    X, y = (iris := load_iris()).iloc[:, :-1], iris.iloc[:, -1]
    ex = explore(C45Classifier(variant="textbook").fit(X, y), X, y, train=(X, y))
    assert sum(row.tied for row in ex.explain(0).candidates) == 2
    ex.split(0, 2, 5.0)
    assert not any(row.tied for row in ex.explain(0).candidates)
