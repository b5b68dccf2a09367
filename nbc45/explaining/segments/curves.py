"""The gains and ROC curves of the training and the validation rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbc45.editing import Editor
from nbc45.editing.rows import Rows
from nbc45.explaining.segments.counting import training_counts
from nbc45.explaining.segments.segment_table import require_event
from nbc45.scoring.ranking_curves import Curve
from nbc45.tree import Tree
from nbc45.tree.routing import predict_proba

_SCORES = ["auc", "low", "high", "gini", "ks"]


@dataclass(frozen=True, eq=False)
class Curves:
    """A curve is None if its rows hold no event, or nothing else."""

    event: Any
    training: Curve | None
    validation: Curve | None

    @property
    def scores(self) -> pd.DataFrame:
        """AUC with the ends of its 95% interval, Gini and KS, for each set of rows."""
        sides = {"training": self.training, "validation": self.validation}
        lines = [[getattr(curve, name, np.nan) for name in _SCORES] for curve in sides.values()]
        return pd.DataFrame(lines, list(sides), _SCORES)


def curves(editor: Editor) -> Curves:
    """Return the gains and ROC curves of the event's probability, with AUC, Gini and KS.

    As a cell's last value it draws them. Its ``scores`` is a table; its ``training`` and
    ``validation`` hold the points, as running shares of the ``rows``, ``events`` and ``others``.
    """
    tree, evidence = editor.tree, editor.evidence
    event = require_event(tree)
    if evidence.train:
        training = _curve(tree, event, evidence.train)
    else:
        own = training_counts(editor).at(tree.leaves)
        training = Curve.of(tree.proba[tree.leaves, event], own.events, own.rows - own.events)
    label = tree.classes.labels.tolist()[event]
    return Curves(label, training, _curve(tree, event, evidence.validation))


def _curve(tree: Tree, event: int, rows: Rows) -> Curve | None:
    is_event = (rows.held.y == event).astype(float)
    return Curve.of(predict_proba(tree, rows.held.X)[:, event], is_event, 1 - is_event)
