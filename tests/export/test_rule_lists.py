"""A list of rules leaves by the same ways as a tree."""

import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nbc45
from nbc45 import C45RulesClassifier, export_rules, export_text, load, save
from nbc45.datasets import load_iris
from nbc45.export import to_json
from tests.export import models


@pytest.fixture(scope="module")
def iris():
    return models.fit(load_iris(), C45RulesClassifier())


@pytest.mark.parametrize("seed", range(0, 60, 7))
def test_files_and_pickles_give_the_same_rules(seed, tmp_path):
    model, X = models.random_rules(seed), models.every_column(80, seed)
    save(model, tmp_path / "rules.json")
    for again in (load(tmp_path / "rules.json"), pickle.loads(pickle.dumps(model))):
        pd.testing.assert_frame_equal(again.rules_, model.rules_)
        np.testing.assert_array_equal(again.predict(X), model.predict(X))
        np.testing.assert_array_equal(again.predict_proba(X), model.predict_proba(X))


def test_nothing_holds_the_values_of_an_untested_column():
    frame = load_iris()
    frame.insert(0, "email", ["secret@a", "secret@b", *[None] * 148])
    model = models.fit(frame, C45RulesClassifier())
    for write in (to_json, pickle.dumps, nbc45.export_sql, nbc45.export_python, export_text):
        assert "secret" not in str(write(model))


@pytest.mark.parametrize(
    ("part", "value", "cause"),
    [
        ("rules", [[], [{"column": 0, "above": 1}], []], "default rule"),
        ("rules", [[]], "number of rules"),
        ("rules", [[{"column": 9, "above": 1}]] * 2 + [[]], "column of a condition"),
        ("rules", [[{"column": 0, "among": [1]}]] * 2 + [[]], "categories"),
        ("rules", [[{"column": 0, "above": "nan"}]] * 2 + [[]], "threshold"),
        ("relabelled", [[1, 3]], "relabelled rule"),
        ("estimator", "C45Classifier", "rules"),
    ],
)
def test_a_damaged_file_is_refused(iris, tmp_path, part, value, cause):
    form = json.loads(to_json(iris))
    form["counts"] = form["counts"][:4]  # as for three rules
    form["rules"] = form["rules"][-3:]
    (tmp_path / "rules.json").write_text(json.dumps(form | {part: value}))
    with pytest.raises(ValueError, match=f"damaged.*{cause}"):
        load(tmp_path / "rules.json")


@pytest.mark.parametrize("style", ["indented", "if_else", "box"])
def test_text_says_how_to_read_the_rules_and_gives_them_in_order(iris, style):
    text = export_text(iris, style)
    assert "the first rule that a row meets decides" in text
    assert re.findall("setosa|versicolor|virginica", text) == iris.rules_["prediction"].tolist()
    assert all(rule in text for rule in iris.rules_["rule"][:-1])


def test_a_pipeline_gives_the_rules_its_names():
    pipeline = models.fit(load_iris(), make_pipeline(StandardScaler(), C45RulesClassifier()))
    assert "petal" in export_rules(pipeline)["rule"][1]
    with pytest.raises(ValueError, match="StandardScaler"):
        nbc45.export_sql(pipeline)


@pytest.mark.parametrize("draw", [nbc45.export_svg, nbc45.export_graphviz])
def test_there_is_no_tree_to_draw(iris, draw):
    with pytest.raises(TypeError, match="list of rules"):
        draw(iris)
