"""What happens around the one-time compile. Numba raises no event when its cache answers."""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from joblib import cpu_count
from numba.core import event

from nbc45.progress import stream

NOTICE = "nbc45 is compiling its kernels. This takes about 15 s, and happens once."


class _Compiling(event.Listener):  # type: ignore[misc]
    """Says why the first call is slow, and shortens the wait."""

    said = False
    outermost: Any = None  # the kernel that is being compiled
    was_collecting = False

    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        if self.outermost or not str(dispatcher.py_func.__module__).startswith(__package__):
            return
        if not self.said:
            self.said = True
            print(NOTICE, file=stream(), flush=True)
        if dispatcher.py_func.__name__ == "grow":
            threading.Thread(target=_compile_the_rest, daemon=True).start()
        self.outermost, self.was_collecting = dispatcher, gc.isenabled()
        gc.disable()  # it would take a tenth of the time

    def on_end(self, ended: Any) -> None:
        if ended.data["dispatcher"] is self.outermost:
            self.outermost = None
            if self.was_collecting:
                gc.enable()


COMPILING = _Compiling()


def _compile_the_rest() -> None:
    """Numba compiles one function at a time in a process. What this misses compiles when called."""
    if cpu_count() == 1 or hasattr(sys, "frozen"):  # frozen, `sys.executable` is not Python
        return
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-P", "-m", "nbc45.precompile"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
