"""Edits in files and as code."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from nbc45 import C45Classifier, explore
from tests.editing.cases import credit, shape_of, weather

VERSION_1 = Path(__file__).parent / "saved" / "version_1.json"
HOSTILE = ["<b>R&D</b>", "x'); raise SystemExit #", 'a "and" b and c\n\\', "晴 = $1$"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "edits.json"


def test_a_file_of_version_1_gives_the_tree_that_it_always_gave(path):
    editor = credit().editor(edits=shutil.copy(VERSION_1, path))
    actions = {"prune", "restore", "split", "grow", "relabel", "auto_prune", "resize"}
    assert {edit["action"] for edit in editor.edits} == actions
    assert (editor.model.get_n_leaves(), editor.score) == (12, 0.62)
    editor.undo()
    editor.redo()
    assert json.loads(path.read_text("utf-8"))["version"] == 2
    assert shape_of(credit().editor(edits=path).model) == shape_of(editor.model)


def test_the_file_follows_every_change(path):
    editor = weather(edits=path)
    assert not path.exists()
    for change in (lambda: editor.prune(1), editor.undo, editor.redo, editor.reset):
        change()
        assert json.loads(path.read_text())["edits"] == editor.edits


def test_edits_dumped_as_plain_json_load_too(path):
    editor = weather()
    editor.prune(1)
    path.write_text(json.dumps(editor.edits))
    assert weather(edits=path).score == editor.score


def test_apply_takes_the_place_of_the_edits_in_one_step_and_only_reads(path):
    weather(edits=path).prune(1)
    saved, editor = path.read_bytes(), weather()
    editor.prune(0)
    editor.apply(path)
    assert editor.score == 12 / 14
    editor.undo()
    assert (editor.score, path.read_bytes()) == (9 / 14, saved)


def test_edits_outlive_the_ids_of_a_refitted_tree():
    editor = credit(pruning=None).editor()
    path = ["checking_account = overdrawn", "duration_months > 11", "credit_history = paid so far"]
    editor.prune(path)
    refitted = credit().editor(edits=editor.edits)
    [before], [after] = (ex.nodes().query("is_pruned").index for ex in (editor, refitted))
    assert before != after
    assert refitted.path(after) == path


def document(edits, version=1):
    return json.dumps({"format": "nbc45-edits", "version": version, "edits": edits})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "damaged"),
        (document([{"action": "resize", "leaves": 3}])[:-5], "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"cells": []}', "not a file of nbc45 edits"),
        (document([], version=3), "format version 3"),
        (document([{"action": "prun", "paths": [[]]}]), "did you mean 'prune'"),
        (
            document([{"action": "grow", "path": [], "levels": "x"}]),
            r"Expected `int \| null`, got `str` - at `\$.levels`",
        ),
        (
            document([{"action": "prune", "paths": [p]} for p in (["outlook = sunny"], ["a = b"])]),
            "Edit 2 of 2 does not fit. There is no branch 'a = b'",
        ),
    ],
    ids=range(8),
)
def test_a_file_that_does_not_fit_is_named_and_left_as_it_was(path, content, words):
    path.write_text(content)
    with pytest.raises(ValueError, match=rf"edits\.json, which is left as it was.*{words}"):
        weather(edits=path)
    assert path.read_text() == content


def test_an_explorer_never_overwrites_the_edits_of_another(path):
    first, second = weather(edits=path), weather(edits=path)
    second.prune(1)
    with pytest.raises(ValueError, match="changed by another explorer"):
        first.prune(0)
    assert (first.edits, weather(edits=path).edits) == ([], second.edits)


def test_an_edit_that_cannot_be_saved_is_not_made(path, monkeypatch):
    editor = weather(edits=path)
    editor.prune(1)
    saved = path.read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space left"):
        editor.prune(0)
    assert (editor.score, path.read_bytes()) == (12 / 14, saved)
    assert list(path.parent.iterdir()) == [path]


def test_the_code_reads_as_the_calls_that_were_made():
    editor = weather()
    editor.prune(1)
    editor.relabel(1, "yes")
    assert editor.to_code("tree").splitlines()[1:] == [
        "tree.reset()",
        "tree.prune(['outlook = sunny'])",
        "tree.relabel(['outlook = sunny'], 'yes')",
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_any_text_stays_text(path, text):
    X = pd.DataFrame({text: [text, "other"] * 8, "n": range(16)})
    rows = X, [text, "other", text, "other", text, text, text, text] * 2
    model = C45Classifier(pruning=None).fit(*rows)
    editor, coded = explore(model, *rows, train=rows, edits=path), explore(model, *rows, train=rows)
    editor.prune(0)
    editor.split(0, text, groups=[[text]])
    editor.relabel(f"{text} = {text}", "other")
    editor.relabel([f"{text} = other"], text)
    exec(editor.to_code("ex"), {"ex": coded})
    loaded = explore(model, *rows, train=rows, edits=path)
    assert shape_of(coded.model) == shape_of(loaded.model) == shape_of(editor.model)
    for shown in (editor.explain(0), editor.explain(0, "n"), editor.trace({"n": 1})):
        assert "<b>R" not in shown._repr_html_()
        assert text in repr(shown)
