"""The score, with what it takes to judge it."""

from dataclasses import dataclass
from typing import Literal

from nbc45.editing import Editor
from nbc45.language import said
from nbc45.scoring.metrics import is_accuracy

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Headline:
    """The figures above the tree."""

    metric: str  # in the reader's language
    is_accuracy: bool
    is_share: bool  # the score lies between 0 and 1, unlike a cost
    higher_is_better: bool
    rows_name: Literal["validation", "training"]
    n_rows: int
    score: float
    low: float  # the 95% interval
    high: float
    start_score: float
    fixed: int  # rows that were wrong at the start and are right now
    broken: int
    p_value: float  # of the change since the start
    within_noise: bool
    baseline: float  # the best score that always predicting one class gets
    baseline_class: str
    tuned: bool  # edits have been made with these rows in view
    leaves: int
    start_leaves: int
    test: Literal["absent", "sealed", "revealed"]
    test_score: float | None
    edits_since_reveal: int
    can_undo: bool
    can_redo: bool


def headline(editor: Editor) -> Headline:
    """Return the score with all that it takes to judge it.

    That is its interval, the majority baseline, the rows fixed and broken since the start, and
    whether the change is within noise. ``test_score`` is None until `reveal_test`.
    """
    evidence, board, standing = editor.evidence, editor.scoreboard, editor.standing
    metric, since_reveal = evidence.metric, editor.edits_since_reveal
    low, high = standing.outcome.interval
    fixed, broken, p_value = board.change(standing)
    baseline_class, baseline = board.baseline
    test: Literal["absent", "sealed", "revealed"] = "sealed" if evidence.test else "absent"
    test_score = None
    if evidence.test and since_reveal is not None:
        test, test_score = "revealed", evidence.test.held.score(editor.tree)
    return Headline(
        metric=said(metric.name),
        is_accuracy=is_accuracy(evidence.scoring),
        is_share=not metric.is_cost,
        higher_is_better=not metric.is_cost,
        rows_name="training" if evidence.scores_training else "validation",
        n_rows=len(evidence.validation),
        score=standing.outcome.score,
        low=low,
        high=high,
        start_score=board.start.outcome.score,
        fixed=fixed,
        broken=broken,
        p_value=p_value,
        within_noise=p_value >= SIGNIFICANCE,
        baseline=baseline,
        baseline_class=str(editor.tree.classes.labels[baseline_class]),
        tuned=editor.draft.differs_from(board.start.draft),
        leaves=len(editor.tree.leaves),
        start_leaves=len(board.start.tree.leaves),
        test=test,
        test_score=test_score,
        edits_since_reveal=since_reveal or 0,
        can_undo=editor.history.can_move(-1),
        can_redo=editor.history.can_move(1),
    )
