"""Each pruner against a case that is worked out in its comments."""

import numpy as np
import pytest

from nbc45 import C45Classifier, CARTClassifier, explore
from nbc45.learning.pruning.cost_complexity import costs
from nbc45.scoring.links import critical_alphas
from tests.pruning.trees import fit, rows, split_nodes

# The root tests `a`, and both of its children test `b`.
TRAINING = {("p", "u"): (20, 0), ("p", "v"): (2, 4), ("q", "u"): (2, 8), ("q", "v"): (0, 14)}
ROOT, P, Q = "", "a = p", "a = q"


def auto_pruned(method, validation=TRAINING, scoring="accuracy", **options):
    editor = explore(fit(TRAINING, pruning=None), *rows(validation), scoring=scoring)
    editor.auto_prune(method, **options)
    return editor.model


def test_the_full_tree():
    assert split_nodes(fit(TRAINING, pruning=None)) == [ROOT, P, Q]


@pytest.mark.parametrize(
    ("p_v", "kept"),
    [
        # As a leaf p errs 4 + 0.5 times. Its subtree errs 2 + 2·0.5 = 3 times in 26, with a
        # standard error of √(3·23/26) = 1.63, and 4.5 < 4.63.
        ((2, 4), [ROOT]),
        # Now the leaf errs 5.5 times, against 3 + √(3·24/27) = 4.63.
        ((2, 5), [ROOT, P]),
        # The leaf errs 2.5 times, against 1 + √(1·21/22) = 1.98.
        ((0, 2), [ROOT, P]),
        # 1.5 < 1 + √(1·20/21) = 1.98. With a half added just once, the subtree would stay.
        ((0, 1), [ROOT]),
    ],
)
def test_pessimistic_adds_a_half_for_each_leaf_and_one_standard_error(p_v, kept):
    assert split_nodes(fit(TRAINING | {("p", "v"): p_v}, pruning="pessimistic")) == kept


# At p the subtree gets 3 + 2 rows right, and a leaf "no" 3 + 1. Both of q's leaves say "yes".
FOR_THE_SUBTREE = {("p", "u"): (3, 0), ("p", "v"): (1, 2), ("q", "u"): (0, 2)}
# At p the subtree gets 3 + 1 rows right, and a leaf 3 + 2.
FOR_THE_LEAF = {("p", "u"): (3, 0), ("p", "v"): (2, 1), ("q", "u"): (0, 2)}


@pytest.mark.parametrize(
    ("validation", "scoring", "kept"),
    [
        (FOR_THE_SUBTREE, "accuracy", [ROOT, P]),
        (FOR_THE_LEAF, "accuracy", [ROOT]),
        # F2 of "yes" is 5·3/(4·3 + 5) = 0.88 with the subtree, and 5·2/(4·3 + 2) = 0.71 without.
        (FOR_THE_LEAF, "f2:yes", [ROOT, P]),
        # F0.5 is 1.25·3/(0.25·3 + 5) = 0.65 with it, and 1.25·2/(0.25·3 + 2) = 0.91 without.
        (FOR_THE_LEAF, "f0.5:yes", [ROOT]),
        # The mean recall is (3/5 + 3/3)/2 = 0.80 with it, and (5/5 + 2/3)/2 = 0.83 without.
        (FOR_THE_LEAF, "balanced_accuracy", [ROOT]),
        # The subtree costs 1 + 1, and the leaf 3.
        (FOR_THE_LEAF, {("yes", "no"): 3}, [ROOT, P]),
        # The subtree costs 3, the leaf 1 + 1, and the root, which says "yes", 4·3.
        (FOR_THE_SUBTREE, [[0, 3], [1, 0]], [ROOT]),
    ],
)
def test_reduced_error_prunes_whatever_does_not_hurt_the_score(validation, scoring, kept):
    model = fit(TRAINING, validation, pruning="reduced_error", pruning_scoring=scoring)
    assert split_nodes(model) == kept
    assert split_nodes(auto_pruned("reduced_error", validation, scoring)) == kept


def test_reduced_error_labels_a_leaf_from_the_training_rows():
    """The rows at q are all "no", so nothing there is lost by pruning; it still says "yes"."""
    validation = FOR_THE_LEAF | {("q", "u"): (2, 0)}
    model = fit(TRAINING, validation, pruning="reduced_error")
    assert model.nodes()["prediction"].tolist() == ["yes", "no", "yes"]


def test_cost_complexity_cuts_the_weakest_link_first():
    tree = fit(TRAINING, pruning=None).tree_
    # Of 50 rows, the test at q saves no error and that at p 4 − 2, each for one more leaf. Once
    # they are gone, the root's saves 24 − 6.
    assert critical_alphas(tree, costs(tree, "errors"))[:3] == pytest.approx([18 / 50, 2 / 50, 0])
    # In Gini mass, 2·no·yes/rows: p saves 6.769 − 2.667, and q 3.667 − 3.2.
    assert critical_alphas(tree, costs(tree, "gini"))[1:3] * 50 == pytest.approx(
        [4.1026, 0.4667], abs=1e-4
    )


@pytest.mark.parametrize(
    ("alpha", "kept"),
    [(0.009, [ROOT, P, Q]), (0.01, [ROOT, P]), (0.082, [ROOT, P]), (0.083, [ROOT]), (0.3, [])],
)
def test_ccp_alpha_is_the_price_of_a_leaf(alpha, kept):
    model = fit(TRAINING, criterion="gini", pruning="cost_complexity", ccp_alpha=alpha)
    assert split_nodes(model) == kept


def test_a_strong_link_holds_a_weak_one_above_it():
    """The root's test saves nothing, but with both below it 20 errors in 40, for 3 more leaves."""
    xor = {("p", "u"): (10, 0), ("p", "v"): (0, 10), ("q", "u"): (0, 10), ("q", "v"): (10, 0)}
    editor = explore(fit(xor, pruning=None), *rows(xor))
    assert np.allclose(
        critical_alphas(editor.model.tree_, costs(editor.model.tree_, "errors"))[:3], 20 / 40 / 3
    )
    assert editor.sizes().leaves == [1, 4]


def test_the_suggested_size_weighs_both_scores_against_the_leaves():
    """3 leaves get 4 points more than 2, and a leaf costs 0.07/4: under 2 points."""
    sizes = explore(fit(TRAINING, pruning=None), *rows(TRAINING)).sizes()
    assert (sizes.leaves, sizes.suggested) == ([1, 2, 3, 4], 3)
    assert sizes.training == sizes.validation == pytest.approx([0.52, 0.88, 0.92, 0.92])
    assert sizes.standard_error == pytest.approx(0.0384, abs=1e-4)
    assert split_nodes(auto_pruned("cost_complexity")) == [ROOT, P]
    # Where 3 leaves get a row more of 9, the training rows agree, and noise does not undo that.
    noisier = FOR_THE_SUBTREE | {("q", "v"): (1, 0)}
    assert split_nodes(auto_pruned("cost_complexity", noisier)) == [ROOT, P]


def test_the_suggested_size_takes_no_credit_for_learning_noise():
    rng = np.random.default_rng(0)
    X = rng.random((2000, 5))
    y = (X[:, 0] > 0.5) ^ (rng.random(2000) < 0.25)
    sizes = explore(CARTClassifier().fit(X[:1000], y[:1000]), X[1000:], y[1000:]).sizes()
    assert sizes.training[-1] == 1
    assert 2 <= sizes.suggested <= 4


def test_the_suggested_size_keeps_the_leaves_that_find_a_rare_class():
    X = np.random.default_rng(0).random((4000, 2))
    y = (X > 0.85).all(axis=1)
    ex = explore(C45Classifier().fit(X[:3000], y[:3000]), X[3000:], y[3000:])
    assert ex.sizes().suggested == 3
