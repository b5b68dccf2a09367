"""A draft's score, with what it takes to judge it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nbc45.arrays import Floats, Ints
from nbc45.editing.draft import Draft
from nbc45.scoring.held_out import HeldOut, Outcome
from nbc45.scoring.previews import Previewer, Previews
from nbc45.tree import Tree

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Headline:
    """The figures above the tree."""

    metric: str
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


@dataclass(frozen=True, eq=False)
class Standing:
    """How one draft does on the validation rows."""

    draft: Draft
    tree: Tree
    predicted: Ints
    previews: Previews
    confusion: Floats
    score: float
    outcome: Outcome


class Scoreboard:
    """Scores one draft after another, redoing only what lies between them."""

    def __init__(self, start: Draft, rows: HeldOut) -> None:
        self._rows = rows
        self._previewer = Previewer(start.unpruned, rows)
        self.start = self._latest = self._score(start)

    def of(self, draft: Draft) -> Standing:
        if draft is self.start.draft:
            return self.start
        if draft is not self._latest.draft:
            self._latest = self._score(draft)
        return self._latest

    def change(self, standing: Standing) -> tuple[int, int, float]:
        """The rows fixed and broken since the start, and the paired test's p-value."""
        y, before, now = self._rows.y, self.start.predicted, standing.predicted
        fixed, broken = ((now == y) & (before != y)).sum(), ((before == y) & (now != y)).sum()
        return int(fixed), int(broken), standing.outcome.p_value(self.start.outcome)

    @cached_property
    def baseline(self) -> tuple[int, float]:
        """The class that scores best if always predicted, and that score."""
        return self._rows.baseline(self.start.tree)

    def _score(self, draft: Draft) -> Standing:
        if draft.unpruned is not self._previewer.tree:
            self._previewer = Previewer(draft.unpruned, self._rows)
        tree = draft.tree()
        predicted, previews = self._previewer.update(tree)
        outcome = self._rows.outcome(tree, predicted)
        return Standing(draft, tree, predicted, previews, outcome.confusion, outcome.score, outcome)
