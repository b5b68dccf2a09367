"""The headline, the seal on the test rows, and what is said about the rows."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

from nbc45 import C45Classifier, explore
from nbc45.datasets import load_votes
from tests.editing.cases import credit, fitted_case, gappy


def test_the_headline_counts_from_the_start():
    case = gappy()
    editor, (X, y) = case.editor(), case.validation
    assert not editor.headline().tuned
    editor.prune(1)
    editor.prune(2)
    before, after = case.model.predict(X) == y, editor.model.predict(X) == y
    headline, fixed, broken = editor.headline(), sum(after & ~before), sum(before & ~after)
    assert (headline.fixed, headline.broken, headline.tuned) == (fixed, broken, True)
    assert (headline.start_score, headline.score) == (before.mean(), after.mean())
    assert headline.p_value == pytest.approx(binomtest(fixed, fixed + broken).pvalue)
    assert headline.baseline == y.value_counts(normalize=True).max()


def test_a_tree_that_is_back_as_it_was_is_not_tuned():
    editor = credit().editor()
    editor.prune(1)
    editor.restore(1)
    assert (len(editor.edits), editor.headline().tuned) == (2, False)


def test_only_a_large_change_is_beyond_noise():
    editor = gappy().editor()
    editor.prune(editor.nodes().query("not is_leaf").index[-1])
    assert editor.headline().within_noise
    editor.prune(0)
    assert not editor.headline().within_noise


def test_the_baseline_follows_the_scoring():
    case = credit()
    headline = case.editor(scoring={("bad", "good"): 5}).headline()
    assert (headline.baseline_class, headline.higher_is_better) == ("bad", False)
    assert headline.baseline == np.mean(case.validation[1] == "good")


def test_the_test_score_is_sealed_until_asked_for_and_later_edits_are_counted():
    case = credit()
    editor, without = case.editor(test=case.test), case.editor()
    for each in (editor, without):
        each.prune(1)
    assert asdict(editor.headline()) == asdict(without.headline()) | {"test": "sealed"}
    assert editor.reveal_test() == editor.model.score(*case.test)
    editor.prune(2)
    editor.prune(0)
    editor.reveal_test()
    headline = editor.headline()
    assert (headline.test_score, headline.edits_since_reveal) == (editor.model.score(*case.test), 2)
    with pytest.raises(ValueError, match=r"test=\(X, y\)"):
        without.reveal_test()


def test_the_confusion_matrix_is_scikit_learns():
    editor, (X, y) = credit().editor(), credit().validation
    editor.prune(1)
    assert editor.confusion().index.tolist() == ["bad", "good"]
    assert (editor.confusion() == confusion_matrix(y, editor.model.predict(X))).all(axis=None)


def test_labels_that_the_model_never_saw_are_named():
    model, (X, y) = credit().model, credit().validation
    stray = y.astype(str).mask(np.arange(200) < 30, "bad.")
    with pytest.warns(UserWarning, match=r"30 of the 200 validation .* 'bad\.' .* mean 'bad'"):
        editor = explore(model, X, stray)
    assert "'bad.'" in editor._editor.evidence.notices[0]()
    assert editor.confusion().loc["bad."].sum() == 30
    assert editor.score == np.mean(model.predict(X) == stray)
    with pytest.raises(ValueError, match=r"knows none .* 'good\.'"):
        explore(model, X, y.astype(str) + ".")


@pytest.mark.parametrize("has_train", [True, False])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_training_rows_are_called_that_in_any_order(has_train, class_weight):
    case = gappy(class_weight=class_weight)
    backwards = case._replace(validation=tuple(part[::-1] for part in case.train))
    editor = backwards.editor(train=case.train if has_train else None)
    assert editor.headline().rows_name == "training"
    assert "validation rows are training rows" in editor._editor.evidence.notices[0]()


def test_rows_that_are_used_twice_are_counted():
    case = credit()
    pairs = zip(case.train, case.validation, strict=True)
    mixed = tuple(pd.concat([trained[:50], held]) for trained, held in pairs)
    editor = case._replace(validation=mixed).editor(test=case.validation)
    assert [say().partition(",")[0] for say in editor._editor.evidence.notices] == [
        "50 of the 250 validation rows are training rows",
        "The test rows are validation rows",
    ]


@pytest.mark.parametrize(("n_rows", "n_columns"), [(400, 6), (400, 16), (70, 10), (100, 16)])
def test_rows_that_merely_repeat_raise_no_alarm(n_rows, n_columns):
    table = load_votes()
    for seed in range(15):
        votes = table.sample(n_rows, random_state=seed)
        case = fitted_case(votes.iloc[:, :n_columns], votes.iloc[:, -1], C45Classifier())
        assert case.editor(test=case.test)._editor.evidence.notices == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda X, y: (X.drop(columns="age"), y), "lacks columns .* 'age'"),
        (lambda X, y: (X, y[1:]), "200 rows, but y has 199"),
        (lambda X, y: (X, y.shift()), "missing labels"),
        (lambda X, y: (X[:0], y[:0]), "There are none"),
    ],
)
def test_validation_rows_that_do_not_fit_are_refused(change, words):
    with pytest.raises(ValueError, match=f"The validation rows do not fit.*{words}"):
        explore(credit().model, *change(*credit().validation))
