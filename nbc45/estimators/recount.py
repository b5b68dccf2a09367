"""A fitted model's tests, with the counts of new rows."""

from dataclasses import replace
from typing import Any

from nbc45.estimators.fitted import Fitted
from nbc45.learning.recounting import on_other_rows, rule_of, with_rule
from nbc45.learning.training import table_for


def recount(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Any:
    """Return a copy of a fitted tree with the same tests, and counts from these rows alone.

    Probabilities and predictions follow the new counts. Node ids, names, notes, the event, the
    decision rule and labels given by hand stay. A leaf that no row reaches answers as its parent
    does. A test at which no row has a value becomes a leaf, with a warning.

    Parameters
    ----------
    model : classifier or Pipeline
        It is not changed. A Pipeline's steps transform the rows, and are not fitted again.
    X, y : table and labels
    sample_weight : array-like, optional
        The model's `class_weight` applies as well.

    Examples
    --------
    >>> june = recount(model, X_june, y_june)  # doctest: +SKIP
    """
    fitted = Fitted.of(model)
    before, settings = fitted.estimator.tree_, fitted.estimator.settings()
    table = table_for(before, fitted.transform(X), y, sample_weight)
    tree = on_other_rows(before, settings.training(table))
    tree = with_rule(replace(tree, class_factors=settings.class_factors(table)), rule_of(before))
    if tree.event != before.event:
        tree = replace(tree, named_event=before.event)
    return fitted.with_tree(tree)
