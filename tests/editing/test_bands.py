"""Suggested bands, previews of a test, and regrouping."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from nbc45 import C45Classifier, explore
from nbc45.editing.edits.merging import partners
from nbc45.explaining.proposals import proposal
from tests.editing.cases import credit, gappy, shape_of


def opened(x, y):
    rows = pd.DataFrame({"x": x}), y
    return explore(C45Classifier().fit(*rows), *rows, train=rows)


def children(ex, node=0):
    return ex.nodes().query(f"parent == {node}").index.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_no_other_bands_leave_less_entropy(seed):
    rng = np.random.default_rng(seed)
    x = rng.binomial(11, 0.5, 400)
    y = rng.random(400) < rng.random(12)[x]

    def left(cuts):
        table = pd.crosstab(np.searchsorted(cuts, x), y).to_numpy()
        rows = table.sum(axis=1)
        return rows @ entropy(table, axis=1) if rows.min() >= 20 else np.inf

    least = min(map(left, combinations(np.unique(x)[:-1], 2)))
    assert left(opened(x, y).suggest_bands(0, "x", 3)) == pytest.approx(least)


def test_suggested_thresholds_are_round_and_none_is_idle():
    x = np.random.default_rng(0).uniform(0, 10_000, 3000)
    assert opened(x, (x > 3000) & (x <= 7000)).suggest_bands(0, "x", 6) == [3000, 7000]


@pytest.mark.parametrize("feature", ["size", "count", "level", "day"])
def test_split_takes_what_is_suggested(feature):
    ex = gappy().editor()
    thresholds = ex.suggest_bands(0, feature, 3)
    ex.split(0, feature, thresholds, missing="shared")
    assert 2 <= len(children(ex)) == len(thresholds) + 1 <= 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("colour",), "no order"), (("size", 1), "2 to 20"), (("size", 2.5), "2 to 20")],
)
def test_bands_that_cannot_be_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gappy().editor().suggest_bands(0, *arguments)


@pytest.mark.parametrize("x", [[1.0] * 20, [1.0, 2.0] * 10, [np.inf, np.nan] * 10])
def test_a_column_that_tells_nothing_has_no_bands(x):
    with pytest.raises(ValueError, match="No bands"):
        opened(x, [0] * 10 + [1] * 10).suggest_bands(0, "x")


@pytest.mark.parametrize("missing", ["own", 1])
@pytest.mark.parametrize("weights", [None, "balanced"])
def test_a_proposal_counts_the_rows_that_the_split_then_has(missing, weights):
    ex = gappy(class_weight=weights).editor()
    found = proposal(ex._editor, 0, "size", ["0.5", "-1"], missing=missing)
    assert (ex.edits, found.threshold_texts) == ([], ["-1", "0.5"])
    ex.split(0, "size", [-1, 0.5], missing=missing)
    tree = ex.model.tree_
    expected = found.counts + [found.gaps] * (missing == "own")
    np.testing.assert_allclose(tree.rows[children(ex)], expected)
    assert found.gain == pytest.approx(tree.gain[0])
    assert proposal(ex._editor, 0, "size") == found


def test_groups_below_a_test_on_the_same_column_add_no_branch_and_keep_subtrees():
    ex = credit().editor()
    ex.split(0, "purpose", groups=[["new car", "used car", "education"]])
    node = children(ex)[0]
    ex.split(node, "purpose", groups=[["new car"], ["used car", "education"]])
    assert len(children(ex, node)) == 2
    for child in children(ex, node):
        ex.grow(child)
    before = shape_of(ex.model)
    ex.split(node, "purpose", groups=[["education", "used car"], ["new car"]])
    assert shape_of(ex.model) == before


def test_a_band_of_levels_keeps_its_subtree_as_a_group():
    ex = gappy().editor()
    ex.split(0, "level", ["low", "mid"])
    ex.grow(children(ex)[1], levels=1)
    ex.split(0, "level", groups=[["mid"], ["low", "high"]])
    assert children(ex, children(ex)[0])


def test_partners_are_the_siblings_that_merge():
    ex = gappy().editor()
    ex.split(0, "size", [-1, 0, 1], missing="own")
    for node in children(ex):
        merging = []
        for sibling in children(ex):
            try:
                ex.merge(node, sibling)
            except ValueError:
                continue
            ex.undo()
            merging.append(sibling)
        assert partners(ex.model.tree_, node) == merging


def test_a_date_that_cannot_be_read_is_shown_its_form():
    with pytest.raises(ValueError, match="as in 2024-01-31"):
        gappy().editor().split(0, "day", "early March")
