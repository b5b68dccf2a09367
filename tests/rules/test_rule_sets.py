import operator
import re

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, C45RulesClassifier, compare
from nbc45.datasets import load_german_credit, load_iris
from nbc45.learning.rules import simplified
from tests.export import models
from tests.reference import rows
from tests.tables import table

SIGNS = {"<=": operator.le, ">": operator.gt, "=": operator.eq, "!=": operator.ne}


@pytest.fixture(scope="module")
def credit():
    X = load_german_credit()
    return X, X.pop("risk")


def meets(row, text):
    """Read one printed condition as a person would."""
    text = text.strip("()")
    bare = text.removesuffix(" or missing")
    if band := re.fullmatch(r"(\S+) < (\S+) <= (\S+)", bare):
        name, sign, operand = band[2], "", ""
    else:
        name, sign, operand = re.fullmatch(r"(\S+) (not in|\S+) (.+)", bare).groups()
    if pd.isna(value := row[name]):
        return text.endswith("missing")
    if band:
        return float(band[1]) < value <= float(band[3])
    if sign.endswith("in"):
        return (str(value) in operand[1:-1].split(", ")) == (sign == "in")
    if sign == "is":
        return operand == "known"
    return SIGNS[sign](value, type(value)(operand))


@pytest.mark.parametrize("seed", range(8))
def test_the_printed_list_applied_by_hand_is_predict(seed):
    X, y = table(seed, 900, ["real", "nominal"] * 3, gaps=0.1, noise=0.1)
    model = C45RulesClassifier().fit(X[:700], y[:700])
    listed = model.rules_
    assert listed["rule"].iloc[-1] == "otherwise"
    rules = {at: text.split(" and ") for at, text in listed["rule"][:-1].items()} | {
        len(listed): []
    }
    numbers = [
        next(at for at, rule in rules.items() if all(meets(row, each) for each in rule))
        for row in X.to_dict("records")
    ]
    assert model.apply(X).tolist() == numbers
    assert model.predict(X).tolist() == listed["prediction"][numbers].tolist()


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_figures_are_of_the_rows_that_each_rule_decides(credit, class_weight):
    X, y = credit
    model = C45RulesClassifier(class_weight=class_weight).fit(X, y)
    listed, right = model.rules_, (y == model.predict(X)).groupby(model.apply(X))
    np.testing.assert_allclose(listed["support"], right.size())
    np.testing.assert_allclose(listed["confidence"], right.mean())
    prior = y.value_counts(normalize=True)[listed["prediction"]].to_numpy()
    np.testing.assert_allclose(listed["lift"], right.mean() / prior)
    assert listed["n_conditions"].tolist() == [
        (rule != "otherwise") * (1 + len(re.findall(r" and |\d < \w+ <= ", rule)))
        for rule in listed["rule"]
    ]


def test_a_disjunction_takes_two_rules_though_its_tree_repeats_a_subtree():
    X = pd.DataFrame(np.random.default_rng(0).choice(["y", "n"], (600, 6)), columns=[*"abcdef"])
    y = ((X.a == "y") & (X.b == "y")) | ((X.c == "y") & (X.d == "y"))
    model = C45RulesClassifier().fit(X, y)
    assert model.rules_["n_conditions"].tolist() == [2, 2, 0]
    assert model.score(X, y) == 1


def test_rows_that_nothing_tells_apart_get_one_rule():
    model = C45RulesClassifier().fit([[0]] * 5, [*"aabbb"])
    assert model.rules_[["rule", "prediction"]].to_numpy().tolist() == [["always", "b"]]


def test_lower_confidence_gives_fewer_conditions(credit):
    fits = (C45RulesClassifier(confidence=each).fit(*credit) for each in (0.5, 0.25, 0.02))
    many, some, few = (model.rules_["n_conditions"].sum() for model in fits)
    assert many > some > few > 0


def test_weights_act_as_copies(credit):
    X, y = credit
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    copies = np.arange(len(y)).repeat(weights)
    pd.testing.assert_frame_equal(
        C45RulesClassifier().fit(X, y, weights).rules_,
        C45RulesClassifier().fit(X.iloc[copies], y.iloc[copies]).rules_,
    )


def test_costs_lower_the_cost_of_unseen_rows(credit):
    costs = {("bad", "good"): 5}
    both = [C45RulesClassifier(), C45RulesClassifier(costs=costs)]
    plain, costly = compare(*credit, both, cv=3, scoring=costs)["score"].abs()
    assert costly < 0.8 * plain


@pytest.mark.parametrize("option", [{"costs": {(True, False): 19}}, {"class_weight": "balanced"}])
def test_a_rare_costly_class_does_not_earn_a_rule_for_each_of_its_rows(option):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 5))
    y = rng.random(4000) < np.where(X[:, 0] > 1, 0.2, 0.02)
    model = C45RulesClassifier(**option).fit(X, y)
    assert len(model.rules_) < 20
    assert (model.predict(X) == (X[:, 0] > 1)).mean() > 0.8


def test_a_long_set_of_categories_is_given_by_what_it_leaves_out():
    X = pd.DataFrame({"a": [*"pqrstu"] * 60, "b": [*"xxxxxxyyyyyyzzzzzz"] * 20})
    rules = C45RulesClassifier().fit(X, np.where(X.a == "p", "one", X.b)).rules_["rule"]
    assert "{" not in "".join(rules)


def test_bounds_are_round():
    X = pd.DataFrame({"a": [1.2345, 17.891, 23.456, 31.7] * 9})
    assert C45RulesClassifier().fit(X, X.a > 20).rules_["rule"][1] in ("a > 20", "a <= 20")


@pytest.mark.parametrize("seed", range(6))
def test_every_kind_of_column_decides_the_rows_that_its_rules_count(seed):
    X = models.every_column(600, seed)
    model = C45RulesClassifier().fit(X, models.random_model(seed + 20).predict(X))
    assert np.bincount(model.apply(X))[1:].tolist() == model.rules_["support"].tolist()


def test_compare_counts_rules_as_leaves():
    X = load_iris()
    y = X.pop("species")
    found = compare(X, y, cv=3).loc["C4.5 rules"]
    assert found["score"] > 0.9
    assert 3 <= found["leaves"] <= 4


def test_a_relabelled_leaf_keeps_its_class():
    X = load_iris()
    y = X.pop("species")
    model = C45Classifier().fit(X, y)
    training, setosa = model.training(X, y), model.apply(X[:1])[0]
    rules = simplified(model.tree_.relabelled(setosa, 2), training)
    assert (rules.predict(training.table.X[:50]) == 2).all()


def test_a_notebook_shows_names_as_text():
    X = pd.DataFrame({"<b>": [0, 1] * 20})
    html = C45RulesClassifier().fit(X, X["<b>"])._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;" in html
    assert all(word in html for word in ("first rule", "support", "confidence", "lift"))


@pytest.mark.filterwarnings("ignore:Left out", "ignore:.*count as errors")
def test_as_accurate_as_c50_with_fewer_conditions(reference):
    c50, accuracies, shares = pd.read_csv(reference / "c50-rules.csv", index_col=0), [], []
    for name in c50.index:
        X, y = rows(reference, name, "train")
        X = X.sample(5000, random_state=0) if len(X) > 5000 else X
        model = C45RulesClassifier().fit(X, y[X.index])
        accuracies.append(model.score(*rows(reference, name, "test")))
        shares.append(model.rules_["n_conditions"].sum() / c50["conditions"][name])
    assert np.mean(accuracies) >= c50["accuracy"].mean()
    assert np.median(shares) <= 0.6
