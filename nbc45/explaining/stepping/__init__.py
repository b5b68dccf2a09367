"""Growing and pruning, one decision at a time. The decisions are those of `nbc45.learning`."""

import numpy as np

from nbc45.editing import Editor
from nbc45.editing.edits.pruning import as_error_based, by_cost_complexity, checked_method
from nbc45.explaining.stepping.by_score import CostComplexity, PrePruning, ReducedError
from nbc45.explaining.stepping.by_training import ErrorBased, Pessimistic
from nbc45.explaining.stepping.growth import Growth
from nbc45.explaining.stepping.replay import Move, Replay
from nbc45.learning.pruning import cost_complexity, pre_pruning, reduced_error
from nbc45.scoring.ladder import Ladder
from nbc45.scoring.links import critical_alphas

__all__ = ["Move", "Replay", "replay"]


def replay(
    editor: Editor,
    method: str,
    confidence: float | None = None,
    raising: bool | None = None,
    ccp_alpha: float | None = None,
    ties: str = "prune",
) -> Replay:
    """How the present tree grew, or what `auto_prune` would do to it."""
    tree, learner, rows = editor.tree, editor.learner, editor.evidence.validation.held
    judged = tree, rows.X, rows.y, rows.metric
    match checked_method(method, confidence, raising, ccp_alpha, ties, also=["grow"]):
        case "grow":
            return Growth(tree, learner, editor.draft.pruned)
        case "pre_pruning":
            return PrePruning(tree, rows.metric, pre_pruning.decisions(*judged))
        case "reduced_error":
            return ReducedError(tree, rows.metric, reduced_error.decisions(*judged, ties=ties))
        case "pessimistic":
            return Pessimistic(tree)
        case "error_based":
            edit = as_error_based(learner, confidence, raising)
            training = learner.training if edit.raising else None
            return ErrorBased(tree, edit.confidence or learner.confidence, training)
    smaller = by_cost_complexity(editor, ccp_alpha)
    if ccp_alpha is None:
        links = Ladder(tree, rows.metric).links()
    else:
        alphas = critical_alphas(tree, cost_complexity.costs(tree, learner.criterion))
        order = (upwards := tree.inner[::-1])[np.argsort(alphas[upwards], kind="stable")]
        links = order, alphas[order]
    return CostComplexity(tree, rows, links, smaller, ccp_alpha)
