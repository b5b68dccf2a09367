"""Properties that hold after any run of edits, on tables with gaps."""

import json
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score, fbeta_score

from nbc45 import C45Classifier, CARTClassifier, ID3Classifier
from nbc45.editing.edits.pruning import methods
from tests.editing.cases import fitted_case, mixed_table, shape_of

MODELS = [
    lambda: C45Classifier(pruning=None),
    lambda: C45Classifier(),
    lambda: C45Classifier(pruning=None, nominal_splits="grouped", missing="informative"),
    lambda: C45Classifier(pruning=None, nominal_splits="binary", class_weight="balanced"),
    lambda: C45Classifier(pruning="reduced_error", max_bins=4),
    lambda: ID3Classifier(max_depth=3),
    lambda: CARTClassifier(max_depth=4),
]
SCORINGS = {
    "accuracy": ("accuracy", lambda y, p: np.mean(y == p)),
    "balanced": ("balanced_accuracy", balanced_accuracy_score),
    "f2": ("f2:b", lambda y, p: fbeta_score(y == "b", p == "b", beta=2, zero_division=0)),
    "costs": ({("a", "b"): 5}, lambda y, p: np.mean((y != p) + 4 * ((y == "a") & (p == "b")))),
}
REFUSALS = (
    "nothing to (prune|restore)|Prune it first|the same way|has no cut|No training row|Cannot grow"
    "|no number to round|can be merged"
)
cases = st.builds(
    lambda seed, gaps, n_classes, model, weighted: fitted_case(
        *mixed_table(seed, 200, gaps, n_classes), model(), weighted
    ),
    st.integers(0, 10**6),
    st.sampled_from([0.2, 0.05, 0.4, 0.0]),
    st.integers(2, 4),
    st.sampled_from(MODELS),
    st.booleans(),
)
seeds = st.integers(0, 10**6)


def edit_at_random(editor, rng, n_edits):
    """Return the kinds of edit that changed something. A refusal must be one of `REFUSALS`."""
    made = Counter()
    for _ in range(n_edits):
        nodes = editor.nodes()

        def pick(chosen, nodes=nodes):
            return int(rng.choice(nodes.index[chosen] if chosen.any() else [0]))

        inner, leaf, pruned = pick(~nodes.is_leaf), pick(nodes.is_leaf), pick(nodes.is_pruned)
        anywhere = pick(nodes.depth >= 0)
        gaps = [None, "own", "shared", 0][rng.integers(4)]
        edits = [
            ("prune", inner),
            ("prune", inner),
            ("restore", pruned),
            ("relabel", leaf, rng.choice(["a", "b"])),
            ("relabel", pruned, "a"),
            ("split", anywhere, int(rng.integers(6)), {}),
            ("split", anywhere, "size", round(rng.normal(), 1), {}),
            ("split", anywhere, "size", rng.normal(size=2).round(1), {"missing": gaps}),
            ("split", inner, "shape", {"groups": [["box"], ["ball"]], "missing": gaps}),
            ("merge", anywhere, pick(nodes.parent == nodes.parent[anywhere])),
            ("name", leaf, "A name", "A note"),
            ("round_threshold", inner),
            ("grow", leaf, rng.choice([1, None])),
            ("auto_prune", rng.choice(list(methods()))),
            ("resize", int(rng.integers(1, 30))),
            ("rebuild", int(rng.integers(1, 7)), anywhere),
            ("decide_by", rng.choice(["balanced_accuracy", "f2:b"]).item()),
            ("undo",),
            ("redo",),
        ]
        name, *arguments = edits[rng.integers(len(edits))]
        options, before = arguments.pop() if name == "split" else {}, editor.edits
        try:
            getattr(editor, name)(*arguments, **options)
        except ValueError as error:
            if not re.search(REFUSALS, str(error)) or editor.edits != before:
                raise
        made[name] += editor.edits != before
    return made


def test_random_edits_of_every_kind_take_effect():
    made = Counter()
    for seed in range(8):
        case = fitted_case(*mixed_table(seed, 200, 0.1), C45Classifier(pruning=None))
        made += edit_at_random(case.editor(), np.random.default_rng(seed), 40)
    assert set(made) >= {"prune", "restore", "relabel", "name", "split", "merge", "grow", "undo"}
    assert set(made) >= {"round_threshold", "auto_prune", "resize", "rebuild", "decide_by"}
    assert made.total() > 120


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@settings(max_examples=30)
@given(cases, seeds, st.sampled_from(list(SCORINGS)))
def test_every_preview_equals_what_then_happens(case, seed, scoring):
    scoring, score_of = SCORINGS[scoring]
    editor, (X, y) = case.editor(scoring=scoring), case.validation
    y, rng = y.to_numpy(), np.random.default_rng(seed)
    edit_at_random(editor, rng, seed % 9)
    nodes, before = editor.nodes(), editor.model.predict(X)
    assert editor.score == pytest.approx(score_of(y, before), abs=1e-12)
    assert np.allclose(nodes.val_rows, editor.model.decision_path(X).sum(axis=0).A1[nodes.index])
    for node in rng.permutation(nodes.index[~nodes.is_leaf | nodes.is_pruned])[:12]:
        edited = "restored" if nodes.is_pruned[node] else "pruned"
        (editor.restore if edited == "restored" else editor.prune)(node)
        after = editor.model.predict(X)
        assert nodes[f"fixed_if_{edited}"][node] == np.sum((before != y) & (after == y))
        assert nodes[f"broken_if_{edited}"][node] == np.sum((before == y) & (after != y))
        assert nodes[f"score_if_{edited}"][node] == pytest.approx(editor.score, abs=1e-12)
        assert editor.score == pytest.approx(score_of(y, after), abs=1e-12)
        editor.undo()


@settings(max_examples=30)
@given(cases, seeds)
def test_edits_their_code_and_their_file_rebuild_the_same_model(tmp_path_factory, case, seed):
    path = tmp_path_factory.mktemp("edits") / "edits.json"
    fitted, editor = shape_of(case.model), case.editor(edits=path)
    edit_at_random(editor, np.random.default_rng(seed), 10)
    assert editor.score == editor.model.score(*case.validation)
    assert shape_of(case.model) == fitted

    other_rows = case._replace(validation=case.test)
    replayed, coded = other_rows.editor(edits=json.loads(json.dumps(editor.edits))), case.editor()
    exec(editor.to_code("ex"), {"ex": coded})
    assert shape_of(replayed.model) == shape_of(coded.model) == shape_of(editor.model)
    pd.testing.assert_frame_equal(case.editor(edits=path).nodes(), editor.nodes())

    edited, n_steps = (shape_of(editor.model), editor.edits, editor.score), 0
    while editor.headline().can_undo:
        editor.undo()
        n_steps += 1
    assert (shape_of(editor.model), editor.edits) == (fitted, [])
    for _ in range(n_steps):
        editor.redo()
    assert (shape_of(editor.model), editor.edits, editor.score) == edited


@pytest.mark.filterwarnings("error")
@settings(max_examples=30)
@given(cases, seeds)
def test_the_figures_shown_are_those_of_the_rows_that_reach_each_node(case, seed):
    editor, rng = case.editor(), np.random.default_rng(seed)
    edit_at_random(editor, rng, seed % 9)
    nodes = editor.nodes()
    for node in rng.permutation(nodes.index)[:8]:
        found = editor.explain(node)
        assert "grown on others" not in (found.hint or "")
        assert found._repr_html_()
        if not nodes.is_leaf[node]:
            steps = {step.name: step.value for step in found.steps}
            worked = [steps[name] for name in ("Entropy", "Gain", "IV", "Gain ratio")]
            shown = nodes.loc[node, ["entropy", "gain", "iv", "gain_ratio"]].tolist()
            assert worked == pytest.approx(shown, abs=1e-9)


@settings(max_examples=15)
@given(cases, seeds, st.sampled_from(list(SCORINGS)))
def test_each_size_scores_as_the_slider_said(case, seed, scoring):
    editor = case.editor(scoring=SCORINGS[scoring][0])
    edit_at_random(editor, np.random.default_rng(seed), seed % 4)
    sizes = editor.sizes()
    for leaves, training, validation in zip(
        sizes.leaves, sizes.training, sizes.validation, strict=True
    ):
        editor.resize(leaves)
        assert editor.model.get_n_leaves() == leaves
        assert editor.score == pytest.approx(validation, abs=1e-9)
        if scoring == "accuracy":
            assert editor.model.score(*case.train[:2]) == pytest.approx(training, abs=1e-9)
