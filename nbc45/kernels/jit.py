"""How kernels are compiled: lazily, without the GIL, cached on disk, and with a notice."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from nbc45.kernels.compiling import COMPILING
from nbc45.kernels.linking import LINK_ONLY

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}

#: Marks an index as never negative, which spares a hot loop the wrap-around check.
unsigned = cast(Callable[[Any], int], numba.uintp)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. Each layout or dtype of an argument compiles anew."""
    # Numba checks only a kernel's own file for changes, so its cache is named after those it calls.
    folders = {Path(__file__).parent, Path(function.__code__.co_filename).parent}
    function.__qualname__ += f"_{sum(map(_checksum, folders)):08x}"
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder can hold the cache
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Let kernels call a function that makes no arrays; it then needs no reference counting.

    It may slice arrays but not return them. From Python it stays a plain function.
    """
    return cast(
        Function, register_jitable(_nrt=False, forceinline=True, **LINK_ONLY, **_OPTIONS)(function)
    )


def loop(function: Function) -> Function:
    """A helper that is called, not inlined, and that may fuse a multiply and an add."""
    options = {"_nrt": False, "fastmath": {"contract"}, **LINK_ONLY, **_OPTIONS}
    return cast(Function, register_jitable(**options)(function))


def routine(function: Function) -> Function:
    """Let kernels call a function that makes or returns arrays."""
    return cast(Function, register_jitable(**LINK_ONLY, **_OPTIONS)(function))


@cache
def _checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


event.register("numba:compile", COMPILING)
