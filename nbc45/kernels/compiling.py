"""What happens around the one-time compile. Numba raises no event when its cache answers."""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from numba.core import event

from nbc45.progress import stream

NOTICE = "nbc45 is compiling its kernels. This takes about 15 s, and happens once."


class Compiling(event.Listener):  # type: ignore[misc]
    """Says why the first call is slow, and shortens the wait."""

    said = False
    pausing: Any = None  # the function whose compilation has paused the garbage collector

    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        if not str(dispatcher.py_func.__module__).startswith(__package__):
            return
        if not self.said:
            self.said = True
            print(NOTICE, file=stream(), flush=True)
        # In a frozen program, `sys.executable` is that program and not Python.
        if dispatcher.py_func.__name__ == "grow" and not hasattr(sys, "frozen"):
            threading.Thread(target=_compile_the_rest, daemon=True).start()
        if gc.isenabled():  # it would take a tenth of the time
            self.pausing = dispatcher
            gc.disable()

    def on_end(self, ended: Any) -> None:
        if ended.data["dispatcher"] is self.pausing:
            self.pausing = None
            gc.enable()


def _compile_the_rest() -> None:
    """Numba compiles one function at a time in a process. What this misses compiles when called."""
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-P", "-m", "nbc45.precompile"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
