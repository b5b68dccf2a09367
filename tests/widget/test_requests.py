"""Every request gets a reply in strict JSON."""

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from nbc45 import C45Classifier, explore
from nbc45.widget.downloads import DOWNLOADS


def test_an_edit_is_made_and_published(ex, front):
    assert front.ask("prune", node=0) == {"result": None}
    assert ex.model.get_n_leaves() == 1
    assert list(front.drawn()) == [0]


def test_a_refused_edit_is_explained_and_changes_nothing(ex, front):
    assert "did you mean 'TSH'" in front.ask("split", node=0, feature="TSHH")["error"]
    assert ex.edits == []


def test_a_fault_in_a_handler_is_a_reply_too(front, monkeypatch):
    monkeypatch.setattr("nbc45.explaining.tables.confusion", lambda _: 1 / 0)
    assert front.ask("confusion") == {"error": "ZeroDivisionError: division by zero"}


def test_other_methods_cannot_be_called(front, tmp_path):
    assert "error" in front.ask("save_html", path=str(tmp_path / "tree.html"))
    assert not list(tmp_path.iterdir())


def test_a_host_that_was_given_no_picture_is_sent_none(front, capsys):
    assert front.ask("picture") == {"result": None}
    assert capsys.readouterr().out == ""


def test_every_node_is_explained(ex, front):
    for node, row in ex.nodes().query("weight > 0").iterrows():
        explanation = front.ask("explain", node=node, feature=None)["result"]["explanation"]
        assert len(explanation["rule"]) == row.depth
        assert row.is_leaf or explanation["feature"] == row.feature


def test_without_training_rows_the_answer_says_what_to_pass(opened, connect):
    reply = connect(opened(train=None)).ask("explain", node=0, feature=None)
    assert "train=" in reply["result"]["explanation"]["hint"]


def test_rows_come_misclassified_first_under_their_own_index(ex, front, parts):
    X, y = parts[1]
    wrong = set(X.index[ex.model.predict(X) != y])
    answer = front.ask("rows", node=0, of="validation")["result"]
    assert (answer["total"], answer["n_wrong"]) == (len(X), len(wrong))
    assert {row["index"] for row in answer["rows"][: len(wrong)]} == wrong
    assert [row["wrong"] for row in answer["rows"]] == [k < len(wrong) for k in range(50)]


def test_a_rows_values_can_be_sent_back_as_typed(ex, front, parts):
    for position in range(20):
        picked = front.ask("trace", at={"of": "validation", "position": position})["result"]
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


def test_a_question_with_the_wrong_kind_of_argument_is_refused(front):
    assert "Expected `int`" in front.ask("explain", node="0", feature=None)["error"]


def test_clicks_on_a_node_that_was_just_pruned_away_do_nothing(ex, front):
    front.ask("prune", node=0)
    ex.set_state({"selected": 2})
    assert front.ask("prune", node=2) == {"result": None}
    assert (ex.selected, len(ex.edits)) == (None, 1)


@pytest.mark.parametrize("of", ["validation", "training"])
def test_a_listed_index_leads_to_its_row(front, of):
    row = front.ask("rows", node=1, of=of)["result"]["rows"][3]
    at = front.ask("locate_row", index=row["index"])["result"]
    trace = front.ask("trace", at=at)["result"]
    assert at == {"of": of, "position": row["position"]}
    assert (trace["index"], trace["actual"]) == (row["index"], row["actual"])


def test_a_wide_table_says_how_many_columns_it_has_and_lists_the_tested_one_first(connect):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 90))).add_prefix("c")
    rows = X, X["c77"] > 0
    front = connect(explore(C45Classifier().fit(*rows), *rows))
    found = front.ask("rows", node=0, of="validation")["result"]
    assert (found["n_columns"], len(found["columns"]), found["columns"][0]) == (90, 40, "c77")


def test_a_category_coded_as_a_number_is_among_its_choices(connect):
    rows = pd.DataFrame({"code": [1.0, 2.0, 3.0] * 8}), list("abb") * 8
    front = connect(explore(C45Classifier(categorical_features=["code"]).fit(*rows), *rows))
    trace = front.ask("trace", at={"of": "validation", "position": 1})["result"]
    assert trace["values"]["code"] == front.ask("inputs")["result"][0]["choices"][1]


def test_the_inputs_of_a_pipeline_are_the_users_own_columns(connect):
    rows = pd.DataFrame({"town": ["x", "y"] * 8}), list("ab") * 8
    model = make_pipeline(OneHotEncoder(sparse_output=False), C45Classifier()).fit(*rows)
    front = connect(explore(model, *rows))
    assert front.ask("inputs")["result"] == [{"name": "town", "choices": ["x", "y"]}]
    assert front.ask("trace", row={"town": "y"})["result"]["prediction"] == "b"
