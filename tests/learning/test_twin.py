"""The kernels against the naive twin, on generated tables."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import C45Classifier
from tests.tables import table, tables
from tests.twin import Twin, probabilities


def plain_rows(X):
    codes = {name: X[name].cat.codes.astype(object) for name in X.select_dtypes("category")}
    plain = X.assign(**codes).astype(object).where(X.notna(), None)
    return plain.to_numpy().tolist()


def check(
    X, y, weights, min_cases=2, splits="multiway", confidence=0.25, raising=True, informative=False
):
    y = np.unique(y, return_inverse=True)[1]
    n_values = [len(getattr(dtype, "categories", [])) for dtype in X.dtypes]
    twin = Twin(n_values, y.max() + 1, min_cases, splits, confidence, raising, informative)
    root = twin.fit(list(zip(plain_rows(X), y, weights, strict=True)))
    model = C45Classifier(
        min_cases=min_cases,
        nominal_splits=splits,
        missing="informative" if informative else "fractional",
        pruning="error_based" if confidence else None,
        confidence=confidence or 0.25,
        subtree_raising=raising,
    ).fit(X, y, weights)

    tree, stack = model.tree_, [(0, root)]
    while stack:
        at, node = stack.pop()
        assert tree.counts[at] == pytest.approx(node.counts, abs=1e-9)
        if node.test:
            split = tree.split(at)
            assert split.kind.name.lower() == node.test.kind
            assert (split.feature, split.threshold) == (node.test.feature, node.test.value)
            assert (split.groups, split.gap_branch) == (node.test.groups, node.test.gap_branch)
            if not (confidence and raising):  # the twin does not measure a raised test again
                figures = tree.nodes["gain"][at], tree.nodes["iv"][at]
                assert figures == pytest.approx((node.test.gain, node.test.iv), abs=1e-9)
        stack.extend(zip(tree.children(at), node.children, strict=True))

    rng = np.random.default_rng(0)
    unseen = pd.DataFrame({name: X[name].array.take(rng.permutation(len(X))) for name in X})
    expected = [probabilities(root, values) for values in plain_rows(unseen)]
    np.testing.assert_allclose(model.predict_proba(unseen), expected, atol=1e-9)
    return model


@settings(max_examples=150)
@given(
    tables(),
    st.sampled_from(["none", "whole", "real"]),
    st.sampled_from([1, 2, 2, 5]),
    st.sampled_from(["multiway", "binary", "grouped"]),
    st.sampled_from([0.25, 0.5, 0.05, None]),
    st.booleans(),
)
def test_same_tree_and_probabilities(rows, weighing, min_cases, splits, confidence, raising):
    (X, y), rng = rows, np.random.default_rng(1)
    weights = {
        "none": np.ones(len(y)),
        "whole": rng.integers(1, 4, len(y)).astype(float),
        "real": rng.uniform(0.5, 4, len(y)),
    }[weighing]
    check(X, y, weights, min_cases, splits, confidence, raising)


@pytest.mark.parametrize(("n_classes", "gaps"), [(2, 0.0), (10, 0.0), (3, 0.15)])
def test_nodes_large_enough_for_the_sweep_to_skip_blocks(n_classes, gaps):
    X, y = table(n_classes, 500, ("real", "real", "whole", "nominal"), n_classes, gaps, noise=0.3)
    assert check(X, y, np.ones(len(y))).get_n_leaves() > 5


@pytest.mark.parametrize("splits", ["multiway", "binary", "grouped"])
@pytest.mark.parametrize("seed", range(4))
def test_gaps_that_tell_the_class(seed, splits):
    X, y = table(seed, 150, gaps=0.05)
    rng = np.random.default_rng(seed)
    X = X.mask(rng.random(X.shape) < 0.5 * (y[:, None] == np.arange(X.shape[1]) % 4))
    confidence = 0.25 if seed % 2 else None
    model = check(X, y, np.ones(len(y)), 2, splits, confidence, informative=True)
    assert model.tree_.nodes["gap_branch"].any()
