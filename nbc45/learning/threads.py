"""Run kernels side by side. They release the GIL, so plain threads will do."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from typing import Generic, TypeVar

from nbc45.kernels.compiling import LARGEST_PLAIN
from nbc45.kernels.signals import with_signals_held
from nbc45.learning.jobs import stop_if_abandoned

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTH_A_THREAD = 200_000  # cells
_TURN = 8_000_000  # cells: a few hundredths of a second
_PLAIN_TURN = 1_000_000  # for a small table, whose kernels may be running as plain Python
_SHORT_TURN = 100_000  # while other threads may be waiting for a task


def map_threads(
    function: Callable[[Item], Result], items: Sequence[Item], n_threads: int
) -> list[Result]:
    """`map` over threads. An interrupt waits only for the items that are under way."""
    if n_threads == 1:
        return [function(item) for item in items]
    size = max(len(items) // (16 * n_threads), 1)
    chunks = [items[at : at + size] for at in range(0, len(items), size)]
    with ThreadPoolExecutor(n_threads) as pool:
        done = pool.map(lambda chunk: [function(item) for item in chunk], chunks)
        return [result for results in done for result in results]


class Agenda(Generic[Item]):
    """Tasks that kernels work off in short turns, to allow for threads, progress and interrupts.

    A worker is given a task and a budget, and returns the tasks that are left of it.
    """

    def __init__(self, tasks: list[Item], n_cells: int) -> None:
        self.tasks = tasks
        self._turn = _TURN if n_cells > LARGEST_PLAIN else _PLAIN_TURN
        self.running: dict[int, Item] = {}  # by worker
        self._changed = Condition()
        self._stopped = False

    def is_ready(self, task: Item) -> bool:
        return True

    def report(self) -> None:
        """Called between the calling thread's turns."""

    def work_off(self, workers: Sequence[Callable[[Item, int], list[Item]]]) -> None:
        """The first worker runs in the calling thread, and each other in a thread of its own."""
        if len(workers) == 1:
            while self.tasks:
                stop_if_abandoned()
                self.tasks.extend(with_signals_held(workers[0], self.tasks.pop(), self._turn))
                self.report()
            return
        with ThreadPoolExecutor(len(workers) - 1) as pool:
            try:
                others = [pool.submit(self._work, *pair) for pair in enumerate(workers) if pair[0]]
                self._work(0, workers[0])
            finally:
                self._stop()
            for other in others:
                other.result()

    def _work(self, number: int, worker: Callable[[Item, int], list[Item]]) -> None:
        try:
            while self._claim(number):
                stop_if_abandoned()
                budget = self._turn if self.tasks else _SHORT_TURN
                left = with_signals_held(worker, self.running[number], budget)
                with self._changed:
                    del self.running[number]
                    self.tasks.extend(left)
                    self._changed.notify_all()
                    if number == 0:
                        self.report()
        finally:
            self._stop()

    def _claim(self, number: int) -> bool:
        """Wait for a task. False if there will be none."""
        with self._changed:
            while (self.tasks or self.running) and not self._stopped:
                for at in reversed(range(len(self.tasks))):
                    if self.is_ready(self.tasks[at]):
                        self.running[number] = self.tasks.pop(at)
                        return True
                self._changed.wait()
        return False

    def _stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()
