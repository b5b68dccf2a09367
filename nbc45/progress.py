"""Tell the user about slow work, in a notebook or a terminal."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self, TextIO

PATIENCE = 2.0  # seconds of work before progress shows
REFRESH = 0.25

_under_way: list["Progress"] = []  # in the main thread, outermost first


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def stream() -> TextIO:
    """Where notices go: notebooks paint standard error like a failure."""
    return sys.stdout if in_notebook() else sys.stderr


class Progress:
    """A one-line bar that appears once work has lasted a while, and erases itself after.

    Nested pieces of work share the outermost one's clock and line. The line shows the outermost
    that has reported anything. Work in other threads shows nothing.
    """

    def __init__(self, title: str = "") -> None:
        self._title = title
        self._done: float | None = None
        self._due = time.monotonic() + PATIENCE
        self._width = 0

    @property
    def is_due(self) -> bool:
        """Whether `show` would redraw the bar now."""
        return self in _under_way and time.monotonic() >= _under_way[0]._due

    def show(self, done: float) -> None:
        """Report that the fraction `done` of the work is finished."""
        self._done = done
        if not self.is_due:
            return
        shown = next(p for p in _under_way if p._done is not None)
        share = shown._done or 0.0
        _under_way[0]._draw(f"{shown._title} {'█' * round(20 * share):░<20} {share:4.0%}")

    def _draw(self, line: str) -> None:
        self._due = time.monotonic() + REFRESH
        if in_notebook() or stream().isatty():
            self._width = max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=stream(), flush=True)

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            _under_way.append(self)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self in _under_way:
            _under_way.remove(self)
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=stream(), flush=True)


@contextmanager
def waiting(title: str) -> Iterator[None]:
    """Count the seconds of work that cannot report how far it is, in a bar's place."""
    started, is_over = time.monotonic(), threading.Event()

    def count() -> None:
        while not is_over.wait(REFRESH):
            if progress.is_due:
                _under_way[0]._draw(f"{title}: {time.monotonic() - started:.0f} s")

    with Progress() as progress:
        (counter := threading.Thread(target=count)).start()
        try:
            yield
        finally:
            is_over.set()
            counter.join()
