import html

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, export_rules
from nbc45.datasets import load_german_credit, load_iris
from tests.export import models


def test_conditions_are_merged_by_column():
    assert export_rules(models.fit(load_iris()))["rule"].tolist() == [
        "petal_width <= 0.6",
        "0.6 < petal_width <= 1.7 and petal_length <= 4.9",
        "0.6 < petal_width <= 1.5 and petal_length > 4.9",
        "1.5 < petal_width <= 1.7 and petal_length > 4.9",
        "petal_width > 1.7",
    ]


def test_a_rule_applied_by_hand_has_its_support_and_confidence():
    iris = load_iris()
    for rule in export_rules(models.fit(iris)).itertuples():
        species = iris.query(rule.rule)["species"]
        assert (rule.support, rule.coverage) == (len(species), len(species) / 150)
        assert rule.confidence == (species == rule.prediction).mean()


@pytest.mark.parametrize("splits", ["multiway", "binary", "grouped"])
def test_each_leaf_has_one_rule_that_names_a_column_once(splits):
    frame = load_german_credit()
    X, model = frame.iloc[:, :-1], models.fit(frame, C45Classifier(nominal_splits=splits))
    rules = export_rules(model)
    assert len(rules) == model.get_n_leaves()
    assert rules.loc[model.apply(X), "prediction"].tolist() == model.predict(X).tolist()
    assert rules["confidence"].between(0.5, 1).all()
    assert rules["rule"].str.count("checking_account").max() == 1


def test_a_relabelled_leaf_has_the_confidence_of_its_new_class():
    rules = export_rules(models.edited_weather()).set_index("rule")
    assert rules.loc["outlook = sunny"].tolist() == ["yes", 5, 5 / 14, 0.4]


def test_awkward_text_is_left_as_it_is():
    rules = export_rules(models.awkward()[0])
    assert set(rules["prediction"]) == set(models.AWKWARD)
    assert 'say "hi" = two\nlines' in rules["rule"].tolist()


def test_a_lone_leaf_always_applies():
    rules = export_rules(C45Classifier().fit(np.zeros((4, 1)), [*"aaab"]))
    assert rules.to_numpy().tolist() == [["always", "a", 4, 1, 0.75]]


def test_a_notebook_shows_long_rules_whole():
    rules = export_rules(models.fit(load_german_credit())).sort_values("support").head()
    assert rules["rule"].str.len().min() > 50
    assert all(html.escape(rule, quote=False) in rules._repr_html_() for rule in rules["rule"])


def test_dollar_signs_in_a_rule_are_not_shown_as_a_formula():
    X = pd.DataFrame({"pay": ["$0 to $10", "$10 to $20"] * 3})
    assert "mathjax_ignore" in export_rules(C45Classifier().fit(X, [0, 1] * 3))._repr_html_()
