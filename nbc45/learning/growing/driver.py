"""Call the growing kernel, turn by turn, until the tree is grown."""

import itertools
from functools import partial
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.growing.grower import grow, may_split
from nbc45.kernels.growing.layout import Log, Task
from nbc45.kernels.nodes import NODE, Nodes
from nbc45.language import tr
from nbc45.learning.growing.columns import Start
from nbc45.learning.growing.work_area import work_area
from nbc45.learning.threads import Agenda
from nbc45.progress import Progress

TICKET_BITS = 32  # a ticket is a turn's number over a row of that turn's counts
MAX_NODE_CELLS = 200_000_000  # nodes times (classes + 6), about 1.6 GB


class TurnLog(NamedTuple):
    """The filled part of one call's log."""

    tickets: Ints
    tests: Nodes
    counts: Floats
    lookup: Floats


class Grower:
    """One thread's memory for growing."""

    def __init__(self, start: Start, rules: GrowthRules) -> None:
        data, n_classes = start.data, len(start.counts)
        self._data, self._rules = data, rules
        self._widest = int(data.features["n_values"].max(initial=2)) + 1
        self.work = work_area(data, n_classes, self._widest, start.lookup)
        room = 4 * self._widest + min(2 * len(data.y), 65_536 // n_classes)
        self._room = TurnLog(
            np.empty(room, np.int64),
            np.empty(room, NODE),
            np.empty((room, n_classes)),
            np.empty(room),
        )

    def take_turn(self, task: Task, number: int, budget: int) -> tuple[TurnLog, list[Task]]:
        log = Log(number << TICKET_BITS, *self._room, np.zeros(3, np.int64))
        left = grow(task, self._data, self._rules, self.work, log, budget, self._widest)
        n_tests, n_children, n_lookup = log.used.tolist()
        turn = TurnLog(
            log.tickets[:n_tests].copy(),
            log.tests[:n_tests].copy(),
            log.counts[:n_children].copy(),
            log.lookup[:n_lookup].copy(),
        )
        return turn, left


class _Growing(Agenda[Task]):
    """Keeps the turns taken. TurnLog 0 holds the root."""

    def __init__(self, start: Start, rules: GrowthRules, progress: Progress) -> None:
        tasks = start.root if may_split(start.counts, 0, rules) else []
        super().__init__(tasks, start.data.cells.data.size)
        root = TurnLog(np.empty(0, np.int64), np.empty(0, NODE), start.counts[None], np.empty(0))
        self.turns, self._numbers = {0: root}, itertools.count(1)
        self._progress, self._n_rows, self._n_nodes = progress, len(start.data.y), 1

    def take_turn(self, grower: Grower, task: Task, budget: int) -> list[Task]:
        number = next(self._numbers)
        turn, left = grower.take_turn(task, number, budget)
        self.turns[number] = turn
        self._n_nodes += len(turn.counts)
        if self._n_nodes * (turn.counts.shape[1] + 6) > MAX_NODE_CELLS:
            raise ValueError(
                f"The tree has grown past {self._n_nodes:,} nodes, the limit for its classes. "
                "Raise min_cases, set max_depth, or use nominal_splits='grouped' for columns with "
                "very many categories."
            )
        return left

    def report(self) -> None:
        waiting = sum(len(task.rows) for task in (*self.tasks, *self.running.values()))
        self._progress.show(max(1 - waiting / self._n_rows, 0.0))


def drive(start: Start, rules: GrowthRules) -> list[TurnLog]:
    """Grow until no task is left. What is decided does not depend on the order of the tasks."""
    with Progress(tr("Growing")) as progress:
        growing = _Growing(start, rules, progress)
        growers = [Grower(start, rules) for _ in range(start.n_threads)]
        growing.work_off([partial(growing.take_turn, grower) for grower in growers])
    return [growing.turns[number] for number in range(len(growing.turns))]
