"""Spare the user the compile. A kernel that is not in the cache yet goes on the backlog; meanwhile
small work runs it as plain Python, and large work waits for it.

With `NBC45_COMPILE=wait` in the environment, all work waits and no other process starts.
"""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import numpy as np
from numba.core import event

from nbc45.kernels.backlog import ask_for, cache_lock
from nbc45.progress import waiting

LARGEST_PLAIN = 150_000  # items in a kernel's largest array; so many take Python a second or two
PLAIN_SECONDS = 8.0  # at a stretch; work that takes longer is large after all
_PAUSE = 0.5  # seconds that end a stretch


class _Thread(threading.local):
    is_trying = False  # a kernel that is not compiled raises `_NotCompiled`
    is_in_python = False  # a kernel is compiling or running as plain Python
    stretch_start = stretch_end = -np.inf


this_thread = _Thread()


class _NotCompiled(Exception):
    """Its arguments are the types that the kernel was called with."""


class _CacheMisses(event.Listener):  # type: ignore[misc]
    """Numba announces a compile only when its cache has no answer."""

    def on_start(self, started: Any) -> None:
        if this_thread.is_trying and started.data["dispatcher"].__module__.startswith(__package__):
            raise _NotCompiled(*started.data["args"])

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CacheMisses())


def without_waiting(plain: Callable[..., Any], compiled: Any) -> Callable[..., Any]:
    """A function that calls `compiled` if it is ready or worth the wait, and else `plain`."""

    @wraps(plain)
    def call(*arguments: Any, **named: Any) -> Any:
        this_thread.is_trying = True
        try:
            return compiled(*arguments, **named)
        except _NotCompiled as miss:
            signature = miss.args
        finally:
            this_thread.is_trying = False
        is_waiting = os.environ.get("NBC45_COMPILE") == "wait"
        if not is_waiting:
            ask_for(plain, signature)
        with _stretch() as seconds:
            size = _largest((*arguments, *named.values()))
            if not is_waiting and size <= LARGEST_PLAIN and seconds <= PLAIN_SECONDS:
                with np.errstate(all="ignore"):
                    return plain(*arguments, **named)
            with waiting("Compiling, once for this install"), cache_lock(plain.__qualname__):
                _compile(compiled, signature)
        return compiled(*arguments, **named)

    vars(call)["compiled"] = compiled
    return call


@contextmanager
def _stretch() -> Iterator[float]:
    """Yields how long this thread has gone without machine code, pauses aside."""
    if time.monotonic() - this_thread.stretch_end > _PAUSE:
        this_thread.stretch_start = time.monotonic()
    this_thread.is_in_python = True
    try:
        yield time.monotonic() - this_thread.stretch_start
    finally:
        this_thread.is_in_python, this_thread.stretch_end = False, time.monotonic()


def _largest(value: Any) -> int:
    if isinstance(value, tuple | list):
        return max(map(_largest, value), default=0)
    return int(getattr(value, "size", 1))


def _compile(compiled: Any, signature: tuple[Any, ...]) -> None:
    was_collecting = gc.isenabled()
    gc.disable()  # it would take a tenth of the time
    try:
        compiled.compile(signature)
    finally:
        if was_collecting:
            gc.enable()
