"""Tell the user about slow work, in a notebook or a terminal."""

import sys
import time
from types import TracebackType
from typing import Self, TextIO

PATIENCE = 2.0  # seconds of work before progress shows
REFRESH = 0.25


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def stream() -> TextIO:
    """Where notices go: notebooks paint standard error like a failure."""
    return sys.stdout if in_notebook() else sys.stderr


class Progress:
    """A one-line bar that appears once work has lasted a while, and erases itself after."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._due = time.monotonic() + PATIENCE
        self._width = 0

    def show(self, done: float) -> None:
        """Report that the fraction `done` of the work is finished."""
        now = time.monotonic()
        if now < self._due or not (in_notebook() or stream().isatty()):
            return
        self._due = now + REFRESH
        line = f"{self._title} {'█' * round(20 * done):░<20} {done:4.0%}"
        self._width = len(line)
        print(f"\r{line}", end="", file=stream(), flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=stream(), flush=True)
