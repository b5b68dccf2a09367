"""A tree for ranking, in place of a C4.5 tree that is one bare leaf."""

from typing import Any

import numpy as np

from nbc45.data.dealing import stratified_hands
from nbc45.estimators import SmallTreeClassifier, TreeClassifier
from nbc45.learning.search import searched
from nbc45.learning.training import rows_of, table_for
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import metric_for

SCORING = "roc_auc"
_FOLDS = 3
_STANDARD_ERRORS = 2


def ranking_tree(lone: TreeClassifier, X: Any, y: Any) -> SmallTreeClassifier | None:
    """A small tree for the training rows, if it ranks them beyond chance in cross-validation."""
    table = table_for(lone.tree_, X, y, None)
    sizes, metric = np.bincount(table.y), metric_for(SCORING, table.classes)
    if len(sizes) < 2 or np.sort(sizes)[-2] < 2 * _FOLDS:
        return None
    model = SmallTreeClassifier(
        scoring=SCORING, categorical_features=lone.categorical_features, na_values=lone.na_values
    )
    hands, outcomes = stratified_hands(table.y, _FOLDS, 0), []
    for hand in range(_FOLDS):
        rest, held = (rows_of(table, np.flatnonzero(at)) for at in (hands != hand, hands == hand))
        tree = searched(model.settings().training(rest), model.max_leaves, model.goal(metric), None)
        outcomes.append(HeldOut.of(tree, held.X, held.y, metric, None).outcome(tree))
    lead = sum(outcome.score - 0.5 for outcome in outcomes)
    noise = np.linalg.norm([outcome.standard_error for outcome in outcomes])
    return model.fit(X, y) if lead > _STANDARD_ERRORS * noise else None
