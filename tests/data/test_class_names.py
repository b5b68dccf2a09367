"""Whatever names a class, a branch or a period may spell it as any of the rows do."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from nbc45 import C45Classifier, SmallTreeClassifier, explore, export_sql
from nbc45.datasets import load_german_credit

X = load_german_credit()
Y = X.pop("risk").astype(str)
MIXED = Y.where(np.arange(len(Y)) % 3 == 0, Y.str.upper())


@pytest.mark.parametrize(
    "options",
    [
        {"class_weight": {"bad": 4}},
        {"costs": {("bad", "good"): 4}},
        {"costs": pd.DataFrame([[0, 1], [4, 0]], ["good", "bad"], ["good", "bad"])},
        {"scoring": "f2:bad"},
    ],
)
def test_an_option_names_a_class_in_its_rarer_spelling(options):
    clean, mixed = (SmallTreeClassifier(4, **options).fit(X, y) for y in (Y, MIXED))
    assert_array_equal(pd.Series(clean.predict(X)).str.upper(), mixed.predict(X))
    wanted = {"outputs": ["probability"], "event": "good"}
    assert export_sql(clean, **wanted) == export_sql(mixed, **wanted)


def test_the_exact_spelling_is_never_overridden():
    y = Y.map({"bad": "A", "good": "B"})
    given, meant = {"A": 3, "a": 9, "B": 1}, {"A": 3}
    one, other = (C45Classifier(class_weight=w).fit(X, y) for w in (given, meant))
    assert_array_equal(one.predict_proba(X), other.predict_proba(X))


def test_edits_outlast_a_change_of_the_usual_spelling():
    before = explore(SmallTreeClassifier(4).fit(X, Y), X, Y, train=(X, Y))
    before.decide_by({("bad", "good"): 5})
    before.relabel(before.segments().index[0], "good")
    before.choose_event("good")
    after = explore(SmallTreeClassifier(4).fit(X, MIXED), X, MIXED, edits=before.edits)
    assert_array_equal(pd.Series(before.model.predict(X)).str.upper(), after.model.predict(X))


def test_edits_outlast_a_change_in_a_category_s_usual_spelling():
    before = explore(C45Classifier().fit(X, Y), X, Y, train=(X, Y))
    before.prune(["checking_account = overdrawn"])
    before.split(0, "purpose", groups=[["new car", "used car"]])
    before.rebuild(3, before.nodes().index[1])
    loud = X.assign(**{c: X[c].astype(str).str.upper() for c in ("purpose", "checking_account")})
    model = C45Classifier().fit(loud, Y)
    after = explore(model, loud, Y, train=(loud, Y), edits=before.edits)
    assert_array_equal(before.model.predict_proba(X), after.model.predict_proba(loud))


def test_the_spellings_of_a_period_are_one():
    ex = explore(SmallTreeClassifier(2).fit(X, Y), X, Y)
    table = ex.stability(X, Y, by=["April", "April", "april ", "March"] * 250)
    rows = table["rows"].groupby(level=0, sort=False).sum()
    assert list(rows.items()) == [("March", 250), ("April", 750)]
