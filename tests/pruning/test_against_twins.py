"""The pruners against slow twins that follow the definitions, on tables with gaps."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from nbc45 import C45Classifier, CARTClassifier
from nbc45.learning.pruning import cost_complexity, reduced_error
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import metric_for
from tests.editing.cases import fitted_case, mixed_table, shape_of

seeds = st.integers(0, 10**6)


def grown(seed):
    return fitted_case(*mixed_table(seed, 250, 0.15), C45Classifier(pruning=None))


@settings(max_examples=25)
@given(seeds, st.sampled_from(["accuracy", "balanced_accuracy", "f2:b", {("a", "b"): 5}]))
def test_reduced_error_is_trying_each_prune_in_turn(seed, scoring):
    case = grown(seed)
    tree, (X, y) = case.model.tree_, case.validation
    metric, weights = metric_for(scoring, tree.classes), np.arange(len(y)) % 3 + 1.0
    rows = HeldOut(tree.schema.encode(X), tree.classes.encode(y), metric, weights)
    twin, before = tree, None
    while twin is not before:
        before = twin
        for node in twin.inner[::-1]:
            smaller = twin.pruned([node])
            if metric.merit(rows.score(smaller) - rows.score(twin)) > -1e-12:
                twin = smaller
    pruned = reduced_error.prune(tree, rows.X, rows.y, metric, weights)
    assert pruned.leaves.tolist() == twin.leaves.tolist()


@settings(max_examples=25)
@given(seeds, st.floats(1e-4, 0.05), st.sampled_from(["errors", "gini", "gain"]))
def test_cost_complexity_finds_the_cheapest_subtree(seed, alpha, criterion):
    tree = grown(seed).model.tree_
    as_leaf = cost_complexity.costs(tree, criterion) + alpha
    least = as_leaf.copy()
    for node in tree.inner[::-1]:
        least[node] = min(least[node], least[tree.children(node)].sum())
    assert as_leaf[cost_complexity.prune(tree, alpha, criterion).leaves].sum() == pytest.approx(
        least[0]
    )


def test_cost_complexity_follows_the_path_of_scikit_learn():
    X, y = make_classification(2000, 6, n_informative=4, flip_y=0.2, random_state=0)
    X = X.astype(np.float32)
    peer = DecisionTreeClassifier(max_depth=4, min_samples_leaf=25, random_state=0)
    alphas = peer.cost_complexity_pruning_path(X, y).ccp_alphas
    assert len(alphas) > 8
    for alpha in (alphas[:-1] + alphas[1:]) / 2:
        model = CARTClassifier(max_depth=4, min_cases=25, ccp_alpha=alpha).fit(X, y)
        peer.set_params(ccp_alpha=alpha).fit(X, y)
        assert np.allclose(model.predict_proba(X), peer.predict_proba(X))


@settings(max_examples=15)
@given(seeds)
@pytest.mark.parametrize(
    ("method", "parameters", "options"),
    [
        ("error_based", {}, {}),
        ("error_based", {"confidence": 0.05}, {"confidence": 0.05}),
        ("error_based", {"subtree_raising": False}, {"raising": False}),
        ("pessimistic", {}, {}),
        ("reduced_error", {}, {}),
        ("cost_complexity", {"ccp_alpha": 0.02}, {"ccp_alpha": 0.02}),
    ],
)
def test_auto_prune_gives_the_estimators_tree_in_one_step(method, parameters, options, seed):
    case = grown(seed)
    X_val, y_val = case.validation if method == "reduced_error" else (None, None)
    model = C45Classifier(pruning=method, **parameters).fit(*case.train, X_val=X_val, y_val=y_val)
    editor = case.editor()
    editor.auto_prune(method, **options)
    assert shape_of(editor.model) == shape_of(model)
    editor.undo()
    assert shape_of(editor.model) == shape_of(case.model)


def test_the_hold_out_is_a_seeded_third_of_each_class():
    X, y = mixed_table(0, 600, 0.1)
    first, again, other = (
        C45Classifier(pruning="reduced_error", random_state=seed).fit(X, y) for seed in (1, 1, 2)
    )
    sizes = y.value_counts().sort_index()
    assert first.tree_.counts[0].tolist() == (sizes - sizes // 3).tolist()
    assert shape_of(first) == shape_of(again) != shape_of(other)


def test_pruning_by_f_beta_keeps_more_of_a_rare_class():
    X, y = make_classification(9000, 8, weights=[0.92], class_sep=0.7, flip_y=0.03, random_state=0)

    def recall(scoring):
        model = C45Classifier(pruning="reduced_error", pruning_scoring=scoring, variant="textbook")
        return model.fit(X[::2], y[::2]).predict(X[1::2])[y[1::2] == 1].mean()

    assert recall("f3") > recall("accuracy") + 0.03
