"""Kernels that wait to be compiled: a file each beside Numba's cache, for one process to work off.

That process outlives those that ask, so that short scripts fill the cache too.
"""

import os
import pickle
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numba

_WORKER = "worker"  # the lock that it holds
_asked: set[tuple[Any, ...]] = set()
_has_worker = threading.Lock()  # held for good once one has failed


def ask_for(function: Callable[..., Any], signature: tuple[Any, ...]) -> None:
    """Ask for a kernel with arguments of these types, and see that a process is at work."""
    if not (folder := _folder()) or hasattr(sys, "frozen"):  # then `sys.executable` is not Python
        return
    request = (function.__module__, function.__name__, signature)
    with suppress(OSError):
        if request not in _asked:
            _asked.add(request)
            name = f"{function.__qualname__}-{zlib.crc32(str(signature).encode()):08x}.wanted"
            draft = folder / f"{name}-{os.getpid()}"
            draft.write_bytes(pickle.dumps(request))
            draft.replace(folder / name)
        if _has_worker.locked() or not any(folder.glob("*.wanted")):
            return
        with cache_lock(_WORKER, timeout=0):
            if _has_worker.acquire(blocking=False):
                threading.Thread(target=_wait_for, args=[_start_worker()], daemon=True).start()


def work_off(first: Callable[[], None]) -> None:
    """Call `first`, which may add to the backlog, and compile until the backlog is empty.

    The latest request goes first, as a process that waits compiles from the earliest.
    """
    with cache_lock(_WORKER):
        first()
        while (folder := _folder()) and (files := list(folder.glob("*.wanted"))):
            file = max(files, key=os.path.getmtime)
            request = file.read_bytes()
            file.unlink()
            # Another process may have this kernel in hand, or an upgrade may have removed it.
            with suppress(TimeoutError, ImportError, AttributeError, numba.TypingError):
                module, name, signature = pickle.loads(request)
                kernel = getattr(import_module(module), name)
                with cache_lock(kernel.__qualname__, timeout=0):
                    kernel.compiled.compile(signature)


def cache_lock(name: str, timeout: float = -1) -> AbstractContextManager[Any]:
    """Shared by all processes. Two that save one kernel at once could mix up Numba's index."""
    from filelock import FileLock  # not needed once the cache is full

    return FileLock(folder / f"{name}.lock", timeout) if (folder := _folder()) else nullcontext()


@cache
def _folder() -> Path | None:
    try:
        return Path(numba.njit(cache=True)(ask_for).stats.cache_path)
    except RuntimeError:  # no folder can hold the cache
        return None


def _start_worker() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "nbc45.precompile"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # out of reach of an interrupt
    )


def _wait_for(worker: subprocess.Popen[bytes]) -> None:
    if worker.wait() == 0:
        _has_worker.release()
