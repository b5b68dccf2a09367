"""Code that is run again on a file which already holds its edits.

An explorer opens on the file's last tree, and the file lists the calls that went into it. Such a
call is not made a second time. While its cell runs, the explorer shows the trees that the cell saw
the first time; then it is back at the last tree, with every later edit.
"""

import contextlib
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

import msgspec

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Record, n_common
from nbc45.editing.editor import Editor, read_edits
from nbc45.editing.edits.carrying import carry_over, shape_from
from nbc45.editing.edits.revising import apply
from nbc45.editing.keeping.file import Call, Change

R = TypeVar("R")


class _Made(NamedTuple):
    """A `Call`, with its edits in full."""

    code: str
    cell: str
    home: str
    before: list[Record]
    after: list[Record]


@dataclass
class _Cell:
    """The cell that is running."""

    digest: str
    home: str  # "" if the host gives cells no ids
    found: Draft  # the latest draft when it began
    has_end: bool  # `leave` will be called when it ends
    loops: bool  # it has a `while`, which must stop at the tree that it stopped at before
    repeats: str | None = None  # the cell of an earlier run that it follows
    reached: list[Record] = field(default_factory=list)  # the edits after its last repeated call
    n_new: int = 0  # calls that were no repeats
    codes: set[str] = field(default_factory=set)  # of all its calls

    def distance(self, made: _Made) -> tuple[bool, bool]:
        """Least for a call that this very cell made."""
        return made.home != self.home, made.cell != (self.repeats or self.digest)


class Reruns:
    """Stands between Python code and an editor. Outside IPython, a function counts as a cell."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._history, self._keeper = editor, editor.history, editor.keeper
        self._opening = self._history.latest
        self._cell: _Cell | None = None
        self._expected: list[_Made] = []  # calls of earlier runs that this one has not repeated
        self._called: set[tuple[str, str]] = set()  # the homes and codes of cells that have ended
        self._last: list[Record] = []  # the edits after the last call on the list
        for call in self._keeper.kept.calls:
            before = call.since_last.after(self._last)
            self._last = call.made.after(before)
            self._expected.append(_Made(call.code, call.cell, call.home, before, self._last))

    def enter(self, source: str, home: str = "", *, has_end: bool = True) -> _Cell:
        """A cell starts, or goes on. One that has edited before finds the tree that it found."""
        if self._cell and self._cell.digest == _digest(source):
            return self._cell
        self.leave()
        loops = bool(re.search(r"^\s*while\b", source, re.MULTILINE))
        cell = _Cell(_digest(source), home and _digest(home), self._history.latest, has_end, loops)
        self._cell = cell
        if has_end and (own := [made for made in self._expected if made.cell == cell.digest]):
            first = min(own, key=cell.distance)
            cell.repeats = first.cell
            self._show(first.before)
        return cell

    def call(
        self, edit: "partial[None]", source: str, home: str = "", *, has_end: bool = True
    ) -> None:
        """Make an edit, unless an earlier run made it. Its first argument is the editor."""
        cell = self.enter(source, home, has_end=has_end)
        given = [*edit.args[1:], *edit.keywords.values()]
        if edit.func is apply:  # a file may hold other edits by now
            given = [read_edits(each)[0].edits for each in given]
        elif edit.func is carry_over:  # and a model or an explorer another tree
            given = [shape_from(self._editor, each) for each in given]
        code = _digest([edit.func.__name__, list(edit.keywords), given])
        cell.codes.add(code)
        if (cell.home, code) in self._called:  # one cell, run twice by hand, is once in Run All
            edit()
            cell.n_new += 1
            return
        alike = [made for made in self._expected if made.code == code and not cell.n_new]
        if alike := [made for made in alike if self._is_from(cell, made) or self._stands(made)]:
            self._repeat(cell, min(alike, key=cell.distance))
            return
        before = self._editor.records
        edit()
        cell.n_new += 1
        self._note(cell, code, before, self._editor.records)

    def leave(self) -> None:
        """The cell has ended."""
        cell, self._cell, self._history.flashback = self._cell, None, None
        if cell and cell.home:
            self._called |= {(cell.home, code) for code in cell.codes}
        now = self._history.latest
        if not cell or n_common(cell.found.edits, now.edits) == len(cell.found.edits):
            return
        if cell.repeats:
            self._history.push(self._with_later_edits(cell, now))
        elif cell.found is self._opening and _has_only_remade(cell, now):
            self._history.push(cell.found)
        else:
            self._expected.clear()  # their edits are gone, so they are to be made again

    def read(self, look: Callable[[], R]) -> R:
        """Look at the tree. A node that a call further down took away is seen as it was."""
        try:
            return look()
        except ValueError:
            if self._history.flashback or not self._expected:
                raise
        try:
            self._show(self._expected[0].before)
            return look()
        finally:
            self._history.flashback = None

    @staticmethod
    def _is_from(cell: _Cell, made: _Made) -> bool:
        return made.cell in (cell.digest, cell.repeats) or bool(cell.home == made.home != "")

    def _stands(self, made: _Made) -> bool:
        """Whether a call is still in effect, so that in another cell it has only been moved."""
        added = made.after[len(made.before) :]
        is_carried = [edit["action"] for edit in made.after] == ["carry_over"]  # see `refits`
        is_kept = n_common(made.after, self._keeper.kept.edits) == len(made.after)
        if not (is_kept and (added or is_carried)):
            return False
        drafts = self._history.latest.chain()
        pruned = drafts[len(made.after)].pruned - drafts[len(made.before)].pruned
        return pruned <= drafts[-1].pruned

    def _note(self, cell: _Cell, code: str, before: list[Record], after: list[Record]) -> None:
        changes = Change.between(self._last, before), Change.between(before, after)
        call = Call(code, cell.digest, cell.home, *changes)
        self._keeper.update(calls=(*self._keeper.kept.calls, call))
        self._last = after

    def _repeat(self, cell: _Cell, made: _Made) -> None:
        self._expected.remove(made)
        if cell.home not in ("", made.home):  # the cell that made it may still be there too
            self._note(cell, made.code, made.before, made.after)
        cell.repeats, cell.reached = made.cell, made.after
        is_last = all((m.cell, m.home) != (made.cell, made.home) for m in self._expected)
        # What is left of a cell may use the clicks made since, but no edit of a cell further down.
        is_done = made.cell == cell.digest and not self._expected and not cell.loops
        if is_last and (is_done or not cell.has_end):
            self._history.flashback = None
        else:
            self._show(made.after)

    def _with_later_edits(self, cell: _Cell, draft: Draft) -> Draft:
        """A cell has changed. What was done after it is done again, as far as it still fits."""
        unmade = [made for made in self._expected if made.cell == cell.repeats]
        self._expected = [made for made in self._expected if made.cell != cell.repeats]
        found = self._keeper.records(cell.found.edits)
        for edit in cell.found.edits[
            n_common(found, unmade[-1].after if unmade else cell.reached) :
        ]:
            if edit not in draft.edits:
                with contextlib.suppress(ValueError):  # it stays in the version set aside
                    draft = edit.made_on(draft, self._editor.learner)
        return draft

    def _show(self, edits: list[Record]) -> None:
        with contextlib.suppress(ValueError):  # those edits may not fit a refitted tree
            self._history.flashback = self._editor.replayed(edits)


def _has_only_remade(cell: _Cell, now: Draft) -> bool:
    """Whether a cell has reset the tree and made its first edits anew, as copied code does."""
    return 0 < n_common(cell.found.edits, now.edits) == len(now.edits) < cell.n_new


def _digest(what: Any) -> str:
    try:
        text = msgspec.json.encode(what, enc_hook=str, order="deterministic")
    except TypeError:  # such as costs, whose keys are pairs
        text = repr(what).encode()
    return hashlib.sha256(text).hexdigest()[:12]
