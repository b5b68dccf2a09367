"""What the Steps and Decision regions panels are told."""

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, explore
from nbc45.datasets import load_iris, load_weather
from nbc45.editing.edits.pruning import methods
from nbc45.explaining.regions import tiling
from nbc45.tree.routing import leaf_of, predict
from tests.editing.cases import credit, gappy


def plane_of(front, **changes):
    return front.ask("regions", **{"x": None, "y": None, "of": "training", "like": None} | changes)


def opened_on(table, **options):
    rows = table.iloc[:, :-1], table.iloc[:, -1]
    return explore(C45Classifier(**options).fit(*rows), *rows, train=rows)


def test_stepping_goes_to_the_pruners_size_and_makes_no_edit(ex, front):
    first = front.ask("step", method="reduced_error", ties="keep", at=0)["result"]
    last = front.ask("step", method="reduced_error", ties="keep", at=10**6)["result"]
    assert (first["leaves"], first["tree"]["closed"]) == (ex.model.get_n_leaves(), [])
    assert (last["at"], ex.edits) == (first["n_steps"], [])
    ex.auto_prune("reduced_error", ties="keep")
    assert last["leaves"] == ex.model.get_n_leaves() < first["leaves"]
    again = front.ask("step", method="reduced_error", ties="keep", at=0)["result"]
    assert again["leaves"] == again["leaves_at_end"] == last["leaves"]


@pytest.mark.parametrize("method", ["grow", *methods()])
def test_any_step_can_be_sent(front, method):
    for at in (1, 7, 10**6):
        assert front.ask("step", method=method, ties="prune", at=at)["result"]["reason"]


@pytest.mark.parametrize("axes", [(0, 1), (4, 0), (5, 4)])
@pytest.mark.parametrize("held_at", range(6))
def test_regions_fill_the_plane_and_agree_with_predict(axes, held_at):
    ex = gappy(pruning=None).editor()
    ex.split(0, "size", [-0.5, 0.5])
    for leaf in ex.model.tree_.children(0):
        ex.grow(leaf)
    tree, X = ex.model.tree_, np.array(ex._editor.evidence.validation.held.X, float)
    held = {j: X[held_at, j] for j in range(X.shape[1]) if j not in axes}
    X = X[~np.isnan(X[:, axes]).any(axis=1)]
    X[:, list(held)] = list(held.values())
    points = X[:, axes]
    tiles = tiling(tree, axes, np.column_stack([points.min(0) - 1, points.max(0)]), held)
    low, high = tiles.boxes[:, :, 0], tiles.boxes[:, :, 1]
    inside = ((low < points[:, None]) & (points[:, None] <= high)).all(axis=2)
    assert (inside.sum(axis=1) == 1).all()
    assert (tiles.labels[inside.argmax(axis=1)] == predict(tree, X)).all()
    assert (tiles.leaves[inside.argmax(axis=1)] == leaf_of(tree, X)).all()


def test_regions_follow_a_prune_and_keep_their_axes(connect):
    ex = opened_on(load_iris())
    front = connect(ex)
    before = plane_of(front)["result"]
    assert {region["node"] for region in before["regions"]} == set(ex.model.tree_.leaves)
    assert (len(before["dots"]), sum(dot["wrong"] for dot in before["dots"])) == (150, 3)
    ex.resize(2)
    after = plane_of(front)["result"]
    assert (len(after["regions"]), after["x"], after["y"]) == (2, before["x"], before["y"])


def test_other_columns_are_held_at_their_median_or_at_a_rows_values(connect):
    front = connect(opened_on(load_iris()))
    assert plane_of(front, x=0, y=1)["result"]["held"] == [[2, "4.3"], [3, "1.3"]]
    like = plane_of(front, x=0, y=1, like=0)["result"]
    assert (like["held"], like["held_row"]) == ([[2, "1.4"], [3, "0.2"]], "0")
    assert sum(not dot["elsewhere"] for dot in like["dots"]) == 50


def test_the_held_values_lead_to_a_test_on_the_axes(connect):
    front = connect(credit().editor())
    for x in plane_of(front)["result"]["choices"][:3]:
        assert len(plane_of(front, x=x)["result"]["regions"]) > 1


def test_constant_infinite_and_missing_values_can_be_drawn(connect):
    a = [1.0, 2, 3, 4, 5, 6, np.nan, np.inf]
    table = pd.DataFrame({"a": a, "same": 7.0, "class": list("nnnyyyyy")})
    plane = plane_of(connect(opened_on(table)), x=0, y=1)["result"]
    assert (len(plane["dots"]), plane["n_unplaced"]) == (6, 2)
    assert all(0 < dot[axis] < 1 for dot in plane["dots"] for axis in "xy")


def test_a_table_without_two_numbers_is_told_so(connect):
    assert "two columns of numbers" in plane_of(connect(opened_on(load_weather())))["error"]
