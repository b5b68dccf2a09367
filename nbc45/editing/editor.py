"""A tree that is being edited, and its score."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from nbc45.data import warn
from nbc45.data.files import FilePath
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit, Record, n_common
from nbc45.editing.evidence import Evidence
from nbc45.editing.history import History
from nbc45.editing.keeping.file import EditFile, Kept
from nbc45.editing.keeping.format_1 import upgraded
from nbc45.editing.keeping.keeper import Keeper
from nbc45.editing.keeping.refits import reopened
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path
from nbc45.editing.rows import Model
from nbc45.editing.scoreboard import Scoreboard, Standing
from nbc45.language import said, tr
from nbc45.learning.rules import simplified
from nbc45.learning.search import Goal
from nbc45.scoring.ladder import Ladder, Sizes
from nbc45.tree import Tree


class Editor:
    """The current draft of a tree, its history, and how it does on the validation rows.

    What can be done to it is in `edits/`, and what can be asked of it in `nbc45.explaining`, as
    functions that take an editor. An edit that fails, or cannot be saved, changes nothing.
    """

    def __init__(
        self,
        tree: Tree,
        source: Model,
        evidence: Evidence,
        learner: Learner,
        edits: Sequence[Record] | FilePath | None = None,
    ) -> None:
        self.source, self.evidence, self.learner = source, evidence, learner
        start = Draft.of(tree)
        kept, file = read_edits([] if edits is None else edits)
        replay = partial(_replay, start, learner=learner, file=file)
        opening, kept, self.notices = reopened(start, kept, replay)
        for notice in self.notices:
            warn(said(notice))
        self.keeper = Keeper(kept, opening, file)
        self.history = History(opening, self.keeper)
        self.scoreboard = Scoreboard(start, evidence.validation.held)
        self.sizes_of = lru_cache(maxsize=1)(self._sizes_of)
        self.rules_of = lru_cache(maxsize=1)(lambda tree: simplified(tree, learner.training))

    @property
    def draft(self) -> Draft:
        return self.history.current

    @property
    def standing(self) -> Standing:
        return self.scoreboard.of(self.draft)

    @property
    def tree(self) -> Tree:
        """The tree that predicts."""
        return self.standing.tree

    @property
    def model(self) -> Any:
        """A copy of the model with the edits made so far."""
        return self.source.with_tree(self.tree)

    @property
    def goal(self) -> Goal:
        """What a search for a better tree looks for."""
        return self.learner.goal_for(self.evidence.metric)

    @property
    def records(self) -> list[Record]:
        """The edits so far, as plain JSON values. They are shared, so only to be read."""
        return self.keeper.records(self.draft.edits)

    @property
    def edits_since_reveal(self) -> int | None:
        """None while the test rows are sealed."""
        reveal, test = self.keeper.kept.reveal, self.evidence.test
        return reveal.edits_since if reveal and test and reveal.rows == test.digest else None

    def locate(self, node: NodeRef) -> int:
        """The id of a node in sight, given by id or path."""
        return self.draft.in_sight(self.draft.paths.locate(node))

    def path_to(self, node: NodeRef) -> Path:
        """A node as an edit names it."""
        return self.draft.paths.of(self.draft.paths.locate(node))

    def make(self, edit: Edit) -> None:
        """Make an edit, as one step."""
        draft = edit.made_on(self.draft, self.learner)
        if edit.slides:
            self.history.slide(edit.start_on(self.draft), draft)
        else:
            self.history.push(draft)

    def replayed(self, records: Sequence[Any], file: EditFile | None = None) -> Draft:
        """The draft that these edits give. Those that the current one starts with are reused."""
        same = n_common(self.records, records)
        return _replay(self.draft.chain()[same], records, self.learner, file)

    def _sizes_of(self, draft: Draft) -> Sizes:
        validation, train = self.evidence.validation, self.evidence.train
        ladder = Ladder(draft.tree(), self.evidence.metric)
        return ladder.sizes(validation.held, train.held if train else None)


def read_edits(edits: Any) -> tuple[Kept, EditFile | None]:
    """What a user gives as edits: a list of them, or a file."""
    if isinstance(edits, str | os.PathLike):
        file = EditFile(edits)
        return file.load(), file
    if not isinstance(edits, list | tuple):
        raise TypeError(f"edits must be a list of edits or a path, not {type(edits).__name__}.")
    return Kept(list(edits)), None


def _replay(draft: Draft, records: Sequence[Any], learner: Learner, file: EditFile | None) -> Draft:
    """Go on from a draft that has the first of these edits."""
    for at in range(len(draft.edits), len(records)):
        try:
            for edit in upgraded(records[at], draft, learner):
                draft = edit.made_on(draft, learner)
        except ValueError as error:
            reason = tr(
                "Edit {number} of {n} does not fit. {error} It is {edit!r:.200}",
                number=at + 1,
                n=len(records),
                error=error,
                edit=records[at],
            )
            raise file.refusal(reason) if file else ValueError(reason) from None
    return draft
