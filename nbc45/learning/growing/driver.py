"""Call the growing kernel in short turns, which allows for threads, progress and interrupts."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.cuts import most_blocks
from nbc45.kernels.growing import grow, may_split
from nbc45.kernels.layout import MAX_GROUPS, OFFER, Log, Sweep, Task, Work
from nbc45.kernels.nodes import NODE, Nodes
from nbc45.kernels.scoring import Rules
from nbc45.learning.growing.columns import Start
from nbc45.progress import Progress

TICKET_BITS = 32  # a ticket is a turn's number over a row of that turn's counts
MAX_NODE_CELLS = 200_000_000  # nodes times (classes + 6), about 1.6 GB
_TURN = 4_000_000  # cells: some hundredths of a second
_SHORT_TURN = 100_000  # while other threads wait for a task


class Turn(NamedTuple):
    """The filled part of one call's log."""

    tickets: Ints
    tests: Nodes
    counts: Floats
    lookup: Floats


class Grower:
    """One thread's memory for growing."""

    def __init__(self, start: Start, rules: Rules) -> None:
        data, n_classes = start.data, len(start.counts)
        self._data, self._rules = data, rules
        self._widest = int(data.features["n_values"].max(initial=2)) + 1
        n_codes = data.features["n_codes"]
        n_bins = int(n_codes.sum() + len(data.histogram_at)) * n_classes
        is_sparse = len(data.cells.row_starts) > 0
        n_made_up = n_classes * (int(n_codes.max(initial=0)) + 1) + 1
        n_blocks = most_blocks(max(len(data.y), n_made_up) + n_classes)
        sweep = Sweep(
            np.empty(len(data.y) + n_made_up),
            *np.empty((5, n_classes)),
            np.zeros((n_blocks, n_classes)),
            np.zeros(n_blocks, np.int64),
            np.empty(n_blocks),
        )
        self.work = Work(
            sweep,
            np.empty(n_classes),
            np.zeros(n_bins),
            np.empty(n_made_up + is_sparse * len(data.y), np.int64),
            np.zeros(len(data.features), OFFER),
            start.lookup.copy(),
            np.empty((MAX_GROUPS, n_classes)),
            np.empty((MAX_GROUPS, MAX_GROUPS)),
            np.empty((MAX_GROUPS + 1, 3), np.int64),
            np.empty(len(data.y), np.uint8),
        )
        room = 4 * self._widest + min(2 * len(data.y), 65_536 // n_classes)
        self._room = Turn(
            np.empty(room, np.int64),
            np.empty(room, NODE),
            np.empty((room, n_classes)),
            np.empty(room),
        )

    def take_turn(self, task: Task, number: int, budget: int) -> tuple[Turn, list[Task]]:
        log = Log(number << TICKET_BITS, *self._room, np.zeros(3, np.int64))
        left = grow(task, self._data, self._rules, self.work, log, budget, self._widest)
        n_tests, n_children, n_lookup = log.used.tolist()
        turn = Turn(
            log.tickets[:n_tests].copy(),
            log.tests[:n_tests].copy(),
            log.counts[:n_children].copy(),
            log.lookup[:n_lookup].copy(),
        )
        return turn, left


class _Agenda:
    """The tasks to do and the turns taken. Turn 0 holds the root."""

    def __init__(self, start: Start, rules: Rules, progress: Progress) -> None:
        root = Turn(np.empty(0, np.int64), np.empty(0, NODE), start.counts[None], np.empty(0))
        self.turns = {0: root}
        self.tasks = start.root if may_split(start.counts, 0, rules) else []
        self._progress, self._n_rows, self._n_nodes = progress, len(start.data.y), 1

    def record(self, number: int, turn: Turn, left: list[Task]) -> None:
        self.turns[number] = turn
        self.tasks.extend(left)
        self._n_nodes += len(turn.counts)
        if self._n_nodes * (turn.counts.shape[1] + 6) > MAX_NODE_CELLS:
            raise ValueError(
                f"The tree has grown past {self._n_nodes:,} nodes, the limit for its classes. "
                "Raise min_cases, set max_depth, or use nominal_splits='grouped' for columns with "
                "very many categories."
            )
        waiting = sum(len(task.rows) for task in self.tasks)
        self._progress.show(max(1 - waiting / self._n_rows, 0.0))


def drive(start: Start, rules: Rules) -> list[Turn]:
    """Grow until no task is left. What is decided does not depend on the order of the tasks."""
    with Progress("Growing") as progress:
        agenda = _Agenda(start, rules, progress)
        growers = [Grower(start, rules) for _ in range(start.n_threads)]
        if len(growers) > 1:
            _share_out(agenda, growers)
        while agenda.tasks:
            number = len(agenda.turns)
            agenda.record(number, *growers[0].take_turn(agenda.tasks.pop(), number, _TURN))
    return [agenda.turns[number] for number in range(len(agenda.turns))]


def _share_out(agenda: _Agenda, idle: list[Grower]) -> None:
    running: dict[Future[tuple[Turn, list[Task]]], tuple[int, Grower]] = {}
    with ThreadPoolExecutor(len(idle)) as pool:
        while agenda.tasks or running:
            while agenda.tasks and idle:
                number, grower, task = (
                    len(agenda.turns) + len(running),
                    idle.pop(),
                    agenda.tasks.pop(),
                )
                budget = _TURN if agenda.tasks else _SHORT_TURN
                running[pool.submit(grower.take_turn, task, number, budget)] = number, grower
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number, grower = running.pop(future)
                idle.append(grower)
                agenda.record(number, *future.result())
