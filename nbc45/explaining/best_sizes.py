"""The best tree of each small size, searched for on a thread so that the explorer stays usable."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from nbc45.editing import Editor
from nbc45.editing.edits.deciding import search_tree
from nbc45.learning.search import best_trees

_BUDGETS = range(1, 21)
_FORGOTTEN_SECONDS = 3.0


@dataclass
class BestSizes:
    """The trees found so far, smallest first. They are chosen by training rows alone."""

    budgets: list[int] = field(default_factory=list)  # what `rebuild` takes to give each
    leaves: list[int] = field(default_factory=list)
    validation: list[float] = field(default_factory=list)
    done: bool = False


class _SizeSearch:
    """It goes on for as long as it is asked how far it is, and resumes when it is asked again."""

    def __init__(self, editor: Editor) -> None:
        tree, learner, rows = search_tree(editor), editor.learner, editor.evidence.validation.held
        self.worth, goal = tree.worth, editor.goal
        self._found: list[tuple[int, int, float]] = []
        self._error: Exception | None = None
        self._asked_at, self._done = 0.0, False
        self._thread: threading.Thread | None = None

        def results() -> Iterator[tuple[int, int, float]]:
            trees = best_trees(tree, learner.training, _BUDGETS, goal)
            for budget, best in zip(_BUDGETS, trees, strict=True):
                yield budget, len(best.leaves), rows.score(best)

        self._results = results()

    def progress(self) -> BestSizes:
        if self._error:
            raise self._error
        self._asked_at, sizes = time.monotonic(), BestSizes(done=self._done)
        if not sizes.done and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()
        for budget, leaves, score in self._found[:]:
            if leaves > max(sizes.leaves, default=0):
                sizes.budgets.append(budget)
                sizes.leaves.append(leaves)
                sizes.validation.append(score)
        return sizes

    def _run(self) -> None:
        try:
            for result in self._results:
                self._found.append(result)
                if time.monotonic() - self._asked_at > _FORGOTTEN_SECONDS:
                    return
            self._done = True
        except Exception as error:
            self._error = error


_searches: WeakKeyDictionary[Editor, _SizeSearch] = WeakKeyDictionary()


def best_sizes(editor: Editor) -> BestSizes:
    """Start the search or keep it going, and return at once. Only a new decision rule resets it."""
    search, worth = _searches.get(editor), search_tree(editor).worth
    if search is None or not np.array_equal(np.array(search.worth), np.array(worth)):
        search = _searches[editor] = _SizeSearch(editor)
    return search.progress()
