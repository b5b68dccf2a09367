"""Choose the rule that turns probabilities into classes."""

from dataclasses import replace
from typing import Any

import numpy as np

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.editing.paths import Value, storable
from nbc45.language import said, tr
from nbc45.scoring.decisions import worth_for
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.metrics import metric_for
from nbc45.tree import Tree

Square = tuple[tuple[float, ...], ...]


class DecideBy(Edit, frozen=True, tag="decide_by"):
    """It holds the rule that was chosen, which depends on the leaves that there were."""

    scoring: str | Square  # its name, or the costs
    classes: tuple[Value, ...]  # the order of both matrices
    worth: Square | None  # see `Tree.worth`

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        tree, worth = draft.unpruned, None
        order = [tree.classes.find(label) for label in self.classes]
        if self.worth is not None:
            n_classes = len(tree.classes.labels)
            if len(set(order)) != n_classes or np.shape(self.worth) != (n_classes, n_classes):
                raise ValueError("Its rule is for other classes.")
            worth = np.array(self.worth)[np.ix_(np.argsort(order), np.argsort(order))]
        if np.array_equal(np.asarray(worth), np.asarray(tree.worth)):
            return draft
        return replace(draft, unpruned=replace(tree, worth=worth))

    def arguments(self) -> list[str]:
        if isinstance(self.scoring, str):
            return [repr(self.scoring)]
        costs = {
            (actual, predicted): cost
            for actual, line in zip(self.classes, self.scoring, strict=True)
            for predicted, cost in zip(self.classes, line, strict=True)
            if cost != (actual != predicted)
        }
        return [repr(costs or "accuracy")]


def decide_by(editor: Editor, scoring: Any = None) -> None:
    """Label the leaves as a score is best served on the training rows. Probabilities stay.

    Later leaves, `model` and the exports follow the same rule.

    Parameters
    ----------
    scoring : str or cost matrix, optional
        As for `explore`, and by default the explorer's own. "accuracy" gives the plain rule.
    """
    tree, scoring = editor.tree, editor.evidence.scoring if scoring is None else scoring
    if not isinstance(metric := metric_for(scoring, tree.classes), LabelMetric):
        raise ValueError(
            tr(
                "{metric} judges probabilities, so it does not decide labels. Give costs, F-beta "
                "or balanced accuracy.",
                metric=said(metric.name),
            )
        )
    editor.make(_deciding(scoring, metric, tree))


def search_rule(editor: Editor) -> DecideBy | None:
    """The rule that a search for `scoring` needs, if the tree has none. No edit changes it."""
    metric = editor.evidence.metric
    if editor.tree.worth is not None or not isinstance(metric, LabelMetric):
        return None
    rule = _deciding(editor.evidence.scoring, metric, editor.history.start.unpruned)
    return None if rule.worth is None else rule


def search_tree(editor: Editor) -> Tree:
    """The present tree, under the rule that its searches follow."""
    rule = search_rule(editor)
    return editor.tree if rule is None else replace(editor.tree, worth=np.array(rule.worth))


def _deciding(scoring: Any, metric: LabelMetric, tree: Tree) -> DecideBy:
    worth, classes = worth_for(tree, metric), tuple(map(storable, tree.classes.labels))
    named = scoring if isinstance(scoring, str) else _square(0.0 - metric.top[: len(classes)])
    return DecideBy(named, classes, None if worth is None else _square(worth))


def _square(matrix: Any) -> Square:
    return tuple(map(tuple, matrix.tolist()))
