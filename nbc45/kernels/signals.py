"""Keep signals away from kernels that return arrays.

Numba runs Python code to hand such a result back. A signal that came during the kernel is handled
there, and if its handler raises, as an interrupt does, the process crashes.
"""

import signal
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from nbc45.kernels.compiling import this_thread

Result = TypeVar("Result")

_STOPPING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGALRM") if name in vars(signal)
]


def with_signals_held(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call `function`, and only then the handlers of the signals that came meanwhile."""
    if threading.current_thread() is not threading.main_thread():  # the only one that gets them
        return function(*arguments)
    handlers = {n: handler for n in _STOPPING if callable(handler := signal.getsignal(n))}
    held: list[int] = []

    def hold(number: int, frame: FrameType | None) -> None:
        if this_thread.is_in_python:  # safe, and too long to wait for
            handlers[number](number, frame)
        else:
            held.append(number)

    try:
        for number in handlers:
            signal.signal(number, hold)
        return function(*arguments)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in held:
            handlers[number](number, None)
