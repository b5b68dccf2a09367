"""From a user's model and tables to an editor. Nothing else on this floor knows an estimator."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from nbc45.data import Table, warn
from nbc45.data.files import FilePath
from nbc45.editing import notices
from nbc45.editing.edit import Record
from nbc45.editing.editor import Editor
from nbc45.editing.evidence import Evidence
from nbc45.editing.learner import Learner
from nbc45.editing.rows import Rows
from nbc45.estimators.fitted import Fitted, fills
from nbc45.scoring.metrics import Metric, metric_for


def open_editor(
    model: Any,
    X_val: Any,
    y_val: Any,
    *,
    train: Any = None,
    test: Any = None,
    scoring: Any = "accuracy",
    edits: Sequence[Record] | FilePath | None = None,
    tree: int | None = None,
    event: Any = None,
) -> Editor:
    """See `nbc45.explore`."""
    has_train = isinstance(train, tuple | list) and train
    fitted = Fitted.of(model, tree).detached(train[0] if has_train else X_val)
    metric, weights = metric_for(scoring, fitted.tree.classes), None
    if isinstance(train, tuple | list) and len(train) == 3:
        *train, weights = train
    validation = Rows.read("validation", X_val, y_val, fitted, metric)
    train, test = _read("training", train, fitted, metric), _read("test", test, fitted, metric)
    settings = fitted.estimator.settings()
    learner = Learner(
        partial(fitted.training, train.X, train.y, weights) if train else None,
        float(settings.confidence),
        settings.subtree_raising,
        settings.criterion,
        fitted.estimator.goal,
        settings.pruning,
        float(settings.ccp_alpha),
    )
    start = fitted.tree
    if (named := metric.event if event is None else start.classes.find(event)) is not None:
        start = replace(start, named_event=named)
    return Editor(
        start, fitted, _evidence(fitted, scoring, validation, train, test), learner, edits
    )


def _read(name: str, pair: Any, fitted: Fitted, metric: Metric) -> Rows | None:
    if pair is None:
        return None
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"Give the {name} rows as a pair, (X, y).")
    return Rows.read(name, pair[0], pair[1], fitted, metric)


def _evidence(
    fitted: Fitted, scoring: Any, validation: Rows, train: Rows | None, test: Rows | None
) -> Evidence:
    strange = (rows for rows in (validation, test) if rows and rows.unseen)
    found = [partial(notices.unseen_labels, rows, fitted.tree) for rows in strange]
    for say in found:
        warn(say())
    if train:
        n_trained_on = notices.n_shared(validation, train)
    else:
        n_trained_on = len(validation) * _were_trained_on(validation, fitted)
    overlaps = [(n_trained_on, validation, "training")]
    if test:
        overlaps += [(notices.n_shared(test, o), test, o.name) for o in (train, validation) if o]
    shared = [partial(notices.overlap, *overlap) for overlap in overlaps if overlap[0]]
    return Evidence(
        scoring, validation, train, test, [*found, *shared], n_trained_on == len(validation)
    )


def _were_trained_on(rows: Rows, fitted: Fitted) -> bool:
    """Without the training rows at hand: whether these fill the tree just as those did."""
    tree, held = fitted.tree, rows.held
    if tree.is_leaf[0] or rows.unseen:
        return False
    table = Table(tree.schema, tree.classes, held.X, held.y.astype(np.int32), np.ones(len(rows)))
    return fills(tree, fitted.estimator.settings().training(table))
