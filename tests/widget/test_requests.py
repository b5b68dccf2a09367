"""Every request gets a reply in strict JSON."""

import pytest

from nbc45.widget.downloads import DOWNLOADS


def test_an_edit_is_made_and_published(ex, front):
    assert front.ask("prune", node=0) == {"result": None}
    assert ex.model.get_n_leaves() == 1
    assert list(front.drawn()) == [0]


def test_a_refused_edit_is_explained_and_changes_nothing(ex, front):
    assert "TSH" in front.ask("split", node=0, feature="TSHH")["error"]
    assert ex.edits == []


def test_a_fault_in_a_handler_is_a_reply_too(front, monkeypatch):
    monkeypatch.setattr("nbc45.editing.Editor.confusion", lambda _: 1 / 0)
    assert front.ask("confusion") == {"error": "ZeroDivisionError: division by zero"}


def test_other_methods_cannot_be_called(front, tmp_path):
    assert "error" in front.ask("save_html", path=str(tmp_path / "tree.html"))
    assert not list(tmp_path.iterdir())


def test_a_host_that_was_given_no_picture_is_sent_none(front, capsys):
    assert front.ask("redraw_still") == {"result": None}
    assert capsys.readouterr().out == ""


def test_every_node_is_explained(ex, front):
    for node, row in ex.nodes().query("weight > 0").iterrows():
        explanation = front.ask("explain", node=node, feature=None)["result"]
        assert len(explanation["rule"]) == row.depth
        assert row.is_leaf or explanation["feature"] == row.feature


def test_without_training_rows_the_answer_says_what_to_pass(opened, connect):
    reply = connect(opened(train=None)).ask("explain", node=0, feature=None)
    assert "train=" in reply["result"]["hint"]


def test_rows_come_misclassified_first_under_their_own_index(ex, front, parts):
    X, y = parts[1]
    wrong = set(X.index[ex.model.predict(X) != y])
    answer = front.ask("rows", node=0, of="validation")["result"]
    assert (answer["total"], answer["n_wrong"]) == (len(X), len(wrong))
    assert {row["index"] for row in answer["rows"][: len(wrong)]} == wrong
    assert [row["wrong"] for row in answer["rows"]] == [k < len(wrong) for k in range(50)]


def test_a_rows_values_can_be_sent_back_as_typed(ex, front, parts):
    for position in range(20):
        picked = front.ask("trace", position=position)["result"]
        typed = front.ask("trace", row=picked["values"])["result"]
        expected = dict(
            zip(ex.model.classes_, ex.model.predict_proba(parts[1][0])[position], strict=True)
        )
        assert typed["probabilities"] == picked["probabilities"] == pytest.approx(expected)


def test_the_next_mistake_goes_round_the_misclassified_rows(ex, front, parts):
    X, y = parts[1]
    wrong = (ex.model.predict(X) != y).to_numpy().nonzero()[0].tolist()
    found = [front.ask("next_mistake", after=after)["result"] for after in [-1, *wrong]]
    assert found == [*wrong, wrong[0]]


def test_columns_come_by_importance(ex, front):
    columns = front.ask("columns")["result"]
    assert [column["importance"] for column in columns] == ex.importances().tolist()


@pytest.mark.parametrize("name", DOWNLOADS)
def test_each_download_is_of_the_edited_tree(ex, front, name):
    before = front.ask("export", name=name)["result"]
    ex.resize(3)
    after = front.ask("export", name=name)["result"]
    assert ex.nodes().feature[0] in after
    assert len(after) < len(before)
