"""Work that the grower leaves out makes no difference to the tree."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45.data import read_table
from nbc45.kernels.pruning.estimates import FOREIGN, LEAST_BOUNDED, leaf_estimates
from nbc45.learning import Verdict, candidates, sample_at
from nbc45.learning.growing import grow_tree
from nbc45.learning.pruning import error_based
from nbc45.learning.settings import Settings
from tests.tables import table, tables


@pytest.mark.parametrize("confidence", [LEAST_BOUNDED, 0.01, 0.1, 0.25, 0.33, 0.4, 0.45, 0.5])
@pytest.mark.parametrize("n_foreign_classes", [1, 2, 10])
def test_a_leaf_is_expected_to_err_at_least_as_the_bound_has_it(confidence, n_foreign_classes):
    def estimates(*counts):
        found, z = np.empty(len(counts[0])), error_based._quantile(confidence)
        leaf_estimates(np.column_stack(counts), confidence, z, found)
        return found

    weights = np.append(np.geomspace(1e-3, 1e6, 100), np.arange(1, 120) / 20)
    own, foreign = np.array(list(product(weights, weights))).T
    actual = estimates(own, *[foreign / n_foreign_classes] * n_foreign_classes)
    assert (actual >= estimates(own) + FOREIGN * estimates(foreign)).all()


def pruned_both_ways(training, confidence=0.25):
    grown = grow_tree(training, None, training.rules)
    plain = error_based.prune(grown, confidence, training).compact()
    quick = error_based.grow_and_prune(training, confidence, raising=True)
    assert [quick.split(at) for at in quick.inner] == [plain.split(at) for at in plain.inner]
    np.testing.assert_allclose(quick.compact().counts, plain.counts)
    return len(quick.nodes)


@settings(max_examples=200)
@given(
    tables(most_rows=1500),
    st.sampled_from([0.002, 0.1, 0.25, 0.5]),
    st.sampled_from([0.5, 1, 2, 2, 2, 7]),
    st.sampled_from(["multiway", "binary", "grouped"]),
    st.sampled_from(["c4.5", "textbook"]),
)
def test_leaving_out_what_is_sure_to_be_pruned(rows, confidence, min_cases, splits, variant):
    options = Settings(variant=variant, min_cases=min_cases, nominal_splits=splits)
    pruned_both_ways(options.training(read_table(*rows)), confidence)


def test_less_is_grown_unless_a_collapse_is_in_doubt(monkeypatch):
    training = Settings().training(read_table(*table(0, 3000, gaps=0.05)))
    n_grown = len(grow_tree(training, None, training.rules, collapse=False).nodes)
    assert pruned_both_ways(training) < 0.9 * n_grown
    monkeypatch.setattr(error_based, "SLACK", -1.0)
    assert pruned_both_ways(training) == n_grown


@pytest.mark.parametrize("criterion", ["gini", "gain"])
@pytest.mark.parametrize(("n_classes", "gaps"), [(2, 0.0), (3, 0.2), (10, 0.05)])
def test_features_that_give_up_early_could_not_have_won(criterion, n_classes, gaps):
    """`candidates` takes each node for a root, where no feature gives up."""
    options = Settings(criterion, "textbook", min_cases=1, nominal_splits="grouped")
    training = options.training(read_table(*table(1, 600, n_classes=n_classes, gaps=gaps)))
    tree = grow_tree(training, None, training.rules)
    for node in tree.inner[:150]:
        found = candidates(training, sample_at(tree, training, node))
        assert [c.split for c in found if c.verdict == Verdict.CHOSEN] == [tree.split(node)]


@pytest.mark.parametrize("n_classes", [2, 3, 12])
@pytest.mark.parametrize("seed", range(10))
def test_the_best_cut_by_gini_is_in_a_block_that_is_swept(seed, n_classes):
    X, y = table(seed, 3000, ["real"], n_classes, noise=seed)
    weights = np.random.default_rng(seed).uniform(0.1, 3, len(y))
    training = Settings("gini", "textbook", min_cases=0).training(read_table(X, y, weights))
    by_class = (weights[:, None] * (y[:, None] == np.arange(n_classes)))[X["real0"].argsort()]
    left, right = by_class.cumsum(axis=0)[:-1], by_class[::-1].cumsum(axis=0)[-2::-1]
    purity = sum((side**2).sum(axis=1) / side.sum(axis=1) for side in (left, right))
    [found] = candidates(training)
    assert (X["real0"] <= found.split.threshold).sum() == purity.argmax() + 1
