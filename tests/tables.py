"""Generated tables in which the class depends on the columns, and a comparison of trees."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

KINDS = ("real", "whole", "nominal")


def table(seed, n_rows=200, kinds=KINDS * 2, n_classes=3, gaps=0.0, noise=0.5):
    rng, columns = np.random.default_rng(seed), {}
    leaning = rng.normal(size=(n_rows, n_classes)) * noise
    for j, kind in enumerate(kinds):
        values = rng.normal(size=n_rows)
        leaning += np.sin(np.outer(values, rng.normal(size=n_classes)) + rng.normal())
        values[rng.random(n_rows) < gaps] = np.nan
        if kind == "nominal":
            edges = np.sort(rng.normal(size=rng.integers(1, 7)))
            codes = np.where(np.isnan(values), -1, edges.searchsorted(values))
            values = pd.Categorical.from_codes(codes, list("abcdefg")[: len(edges) + 1])
        columns[f"{kind}{j}"] = np.round(values * 2) if kind == "whole" else values
    return pd.DataFrame(columns), leaning.argmax(axis=1)


def tables(most_rows=120, kinds=KINDS):
    return st.builds(
        table,
        st.integers(0, 10**6),
        st.integers(0, 10**6).map(lambda n: 8 + n % (most_rows - 7)),
        st.lists(st.sampled_from(kinds), min_size=1, max_size=5),
        st.sampled_from([2, 3, 5, 10]),
        st.sampled_from([0.0, 0.1, 0.3]),
    )


def assert_same_tree(one, other):
    one, other = one.tree_, other.tree_
    for name in ("kind", "feature", "n_children", "gap_branch"):
        np.testing.assert_array_equal(one.nodes[name], other.nodes[name], name)
    assert [one.split(at) for at in one.inner] == [other.split(at) for at in other.inner]
    counts = [tree.counts[:, tree.counts[0] > 0] for tree in (one, other)]
    np.testing.assert_allclose(*counts, rtol=1e-9, atol=1e-9)
    np.testing.assert_allclose(one.nodes["gain"], other.nodes["gain"], atol=1e-9)
