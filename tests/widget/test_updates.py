"""The front end holds the kernel's tree, and is sent only what changed."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import C45Classifier
from nbc45.widget import typescript
from nbc45.widget.updates import shapes_of

#: The nodes that each step is sure to take, and the step.
STEPS = {
    "prune": ("not is_leaf", lambda ex, node: ex.prune(node)),
    "restore": ("is_pruned", lambda ex, node: ex.restore(node)),
    "split": ("weight > 100", lambda ex, node: ex.split(node, "age")),
    "bands": ("weight > 100", lambda ex, node: ex.split(node, "age", [40, 60], missing="own")),
    "move": ("feature == 'age' and weight > 100", lambda ex, node: ex.round_threshold(node, -1)),
    "grow": ("is_leaf and depth == 0", lambda ex, node: ex.grow(node)),
    "relabel": ("is_leaf", lambda ex, node: ex.relabel(node, "hypothyroid")),
    "auto_prune": ("depth == 0", lambda ex, node: ex.auto_prune("error_based")),
    "resize": ("depth >= 0", lambda ex, node: ex.resize(node + 1)),
    "undo": ("depth == 0", lambda ex, node: ex.undo()),
    "redo": ("depth == 0", lambda ex, node: ex.redo()),
    "reset": ("depth == 0", lambda ex, node: ex.reset()),
}


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(list(STEPS)), st.integers(0, 30)), max_size=8))
def test_differences_add_up_to_what_a_new_view_is_sent(opened, connect, parts, steps):
    ex = opened()
    front = connect(ex)
    for name, position in steps:
        query, step = STEPS[name]
        if len(ids := ex.nodes().query(query).index):
            step(ex, int(ids[position % len(ids)]))

    newcomer = connect(type(ex)(ex._editor))
    assert front.drawn() == newcomer.drawn()
    assert sorted(front.drawn()) == sorted(ex.nodes().index)
    assert front.edits == ex.edits
    assert front.last["headline"]["score"] == ex.score == ex.model.score(*parts[1])


def test_cards_carry_the_figures_of_the_node_table(ex, front):
    for node, row in ex.nodes().query("not is_leaf").iterrows():
        card = front.nodes[node]
        drawn = [sum(max(count, 0) for count in card["counts"])]
        drawn += [*map(card.get, ("entropy", "iv", "ratio", "fixed", "broken"))]
        names = ["weight", "entropy", "iv", "gain_ratio", "fixed_if_pruned", "broken_if_pruned"]
        assert drawn == pytest.approx(row[names].tolist(), abs=1e-5)


def test_a_prune_resends_no_shape_and_few_states(ex, front):
    nodes = ex.nodes()
    deepest = nodes.query("not is_leaf").depth.idxmax()
    ex.prune(deepest)
    assert front.last["shapes"]["id"] == []
    assert deepest in front.last["states"]["id"]
    assert len(front.last["states"]["id"]) < len(nodes) / 2


def test_the_test_score_is_not_sent_until_it_is_revealed(ex, front, parts):
    assert front.last["headline"]["test_score"] is None
    ex.reveal_test()
    assert front.last["headline"]["test_score"] == ex.model.score(*parts[2])


def test_each_node_has_its_validation_rows_and_mistakes(ex, front):
    ex.resize(6)
    for node, card in front.drawn().items():
        rows = ex.rows(node)
        wrong = rows["share"][rows["actual"] != rows["predicted"]]
        assert [card["val_rows"], card["val_wrong"]] == pytest.approx(
            [rows["share"].sum(), wrong.sum()], abs=1e-5
        )


def test_runs_of_absent_classes_are_sent_as_their_length():
    y = [f"class {k}" for k in range(6)] * 4
    tree = C45Classifier().fit(pd.DataFrame({"x": y}), y).tree_
    counts = shapes_of(tree, np.array([0, 1, 4, 6])).counts
    assert counts == [[4] * 6, [4, -5], [-3, 4, -2], [-5, 4]]


def test_the_front_ends_types_are_those_of_the_messages():
    assert typescript.TARGET.read_text("utf-8") == typescript.source(), typescript.__doc__
