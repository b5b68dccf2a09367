"""Changes to the input that must leave the tree as it is."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from nbc45 import C45Classifier
from nbc45.learning.samples import sample_at
from nbc45.learning.working import working
from nbc45.tree import Kind
from tests.tables import KINDS, assert_same_tree, table, tables

options = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(["gain_ratio", "gain", "gini"]),
        "variant": st.sampled_from(["c4.5", "textbook"]),
        "nominal_splits": st.sampled_from(["multiway", "binary", "grouped"]),
        "missing": st.sampled_from(["fractional", "informative"]),
        "max_bins": st.sampled_from([None, None, 4]),
        "pruning": st.sampled_from(["error_based", "pessimistic", None]),
    }
)
few = settings(max_examples=60)


@few
@given(tables(), options)
def test_a_weight_counts_as_copies(rows, options):
    X, y = rows
    copies = np.random.default_rng(0).integers(0, 4, len(y)) + (np.arange(len(y)) == 0)
    repeated = np.repeat(np.arange(len(y)), copies)
    assert_same_tree(
        C45Classifier(**options).fit(X, y, copies),
        C45Classifier(**options).fit(X.iloc[repeated], y[repeated]),
    )


@few
@given(tables(), options)
def test_row_order_is_of_no_account(rows, options):
    X, y = rows
    assert_same_tree(
        C45Classifier(**options).fit(X, y), C45Classifier(**options).fit(X[::-1], y[::-1])
    )


@few
@given(
    tables(300, ("real", "whole")), options, st.sampled_from([sparse.csr_array, sparse.csc_matrix])
)
def test_sparse_gives_the_tree_of_dense(rows, options, form):
    X, y = rows[0].mask(rows[0].abs() < 0.7, 0.0).to_numpy(), rows[1]
    dense, other = C45Classifier(**options).fit(X, y), C45Classifier(**options).fit(form(X), y)
    assert_same_tree(dense, other)
    np.testing.assert_allclose(other.predict_proba(form(X)), dense.predict_proba(X))


@few
@given(tables(), options)
def test_every_test_carries_the_figures_of_its_own_rows(rows, options):
    model = C45Classifier(**options).fit(*rows)
    tree, training = model.tree_, model.training(*rows)
    for node in tree.inner:
        figures = working(training, sample_at(tree, training, node), tree.split(node))
        np.testing.assert_allclose(tree.counts[tree.children(node)].sum(0), tree.counts[node])
        assert figures.iv == pytest.approx(tree.nodes["iv"][node], abs=1e-6)
        assert figures.gain == pytest.approx(tree.nodes["gain"][node], abs=1e-6)
    np.testing.assert_allclose(model.predict_proba(rows[0]).sum(axis=1), 1)


@pytest.mark.parametrize("factor", [1e-6, 1e-300, 1e300])
def test_the_scale_of_a_column_is_of_no_account(factor):
    X, y = table(0, kinds=["real"] * 3)
    scaled = C45Classifier().fit(X * factor, y)
    np.testing.assert_array_equal(scaled.apply(X * factor), C45Classifier().fit(X, y).apply(X))


def test_weights_that_sum_to_one_are_scaled_up():
    X, y = table(0)
    assert_same_tree(
        C45Classifier().fit(X, y, np.full(len(y), 1 / len(y))), C45Classifier().fit(X, y)
    )


@pytest.mark.parametrize("options", [{}, {"nominal_splits": "grouped", "missing": "informative"}])
@pytest.mark.parametrize("n_jobs", [2, 5])
def test_any_number_of_threads_gives_the_identical_tree(options, n_jobs):
    X, y = table(5, 25_000, KINDS * 4, gaps=0.05)
    one = C45Classifier(**options).fit(X, y)
    several = C45Classifier(n_jobs=n_jobs, **options).fit(X, y)
    assert one.nodes().equals(several.nodes())
    np.testing.assert_array_equal(one.tree_.counts, several.tree_.counts)
    assert Kind.THRESHOLD in one.tree_.nodes["kind"]


def test_a_huge_sparse_matrix_is_never_made_dense():
    """Its dense form would take 800 GB."""
    rng, n_rows, n_columns = np.random.default_rng(0), 500_000, 200_000
    columns = np.where(rng.random(n_rows) < 0.1, 7, rng.integers(8, n_columns, n_rows))
    X = sparse.csr_array((np.ones(n_rows), columns, np.arange(n_rows + 1)), (n_rows, n_columns))
    model = C45Classifier().fit(X, columns == 7)
    assert (model.get_n_leaves(), model.score(X, columns == 7)) == (2, 1.0)
