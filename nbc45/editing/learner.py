"""What it takes to learn more of a tree: its training rows, and a few of the choices made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbc45.data import warn
from nbc45.editing.draft import Draft
from nbc45.language import tr
from nbc45.learning import Sample, Training, sample_at
from nbc45.learning.reshaping import class_totals, counted_afresh
from nbc45.learning.search import Goal
from nbc45.scoring.metrics import Metric
from nbc45.tree import EPSILON, Tree


@dataclass(frozen=True, eq=False)
class Learner:
    """All that an edit may consult. It holds no validation rows, so no replay depends on them."""

    read_rows: Callable[[], Training] | None = None
    confidence: float = 0.25
    raises_subtrees: bool = False
    criterion: str = "gain"
    goal_for: Callable[[Metric], Goal] = Goal
    pruning: str | None = None
    ccp_alpha: float = 0.0

    @property
    def has_rows(self) -> bool:
        return self.read_rows is not None

    @cached_property
    def training(self) -> Training:
        if self.read_rows is None:
            raise ValueError(needs_train())
        return self.read_rows()

    def rows_at(self, draft: Draft, node: int) -> tuple[Tree, Sample]:
        """The training rows at a node, and the unpruned tree with counts that agree with them."""
        tree, sample = draft.unpruned, sample_at(draft.unpruned, self.training, node)
        if sample.weights.sum() < EPSILON:
            raise ValueError(tr("No training row reaches {node}.", node=draft.paths.name(node)))
        if not np.allclose(class_totals(self.training, sample), tree.counts[node]):
            warn(
                tr(
                    "The rows given as train= do not fill the tree as the rows that it was grown "
                    "on did, so every node has been counted again from them."
                )
            )
            tree = counted_afresh(tree, self.training)
        return tree, sample


def needs_train() -> str:
    return tr(
        "This needs the training rows. Pass them, as in explore(model, X_val, y_val, train=(X, y))."
    )
