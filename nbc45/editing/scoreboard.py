"""A draft's score, with what it takes to judge it."""

from dataclasses import dataclass
from functools import cached_property

from nbc45.editing.draft import Draft
from nbc45.scoring.held_out import HeldOut, Outcome
from nbc45.scoring.previews import Previewer, Previews
from nbc45.tree import Tree


@dataclass(frozen=True, eq=False)
class Standing:
    """How one draft does on the validation rows."""

    draft: Draft
    tree: Tree
    previews: Previews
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
        y, before, now = self._rows.y, self.start.outcome.predicted, standing.outcome.predicted
        fixed, broken = ((now == y) & (before != y)).sum(), ((before == y) & (now != y)).sum()
        return int(fixed), int(broken), standing.outcome.p_value(self.start.outcome)

    @cached_property
    def baseline(self) -> tuple[int, float]:
        """The class that scores best if always predicted, and that score."""
        return self._rows.baseline(self.start.tree)

    def _score(self, draft: Draft) -> Standing:
        if draft.unpruned.nodes is not self._previewer.tree.nodes:
            self._previewer = Previewer(draft.unpruned, self._rows)
        tree = draft.tree()
        predicted, previews = self._previewer.update(tree)
        return Standing(draft, tree, previews, self._rows.outcome(tree, predicted))
