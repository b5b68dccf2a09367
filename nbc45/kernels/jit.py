"""The decorators that kernels are written with. Compiled, they run without the GIL."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import lower_builtin, register_jitable, type_callable

from nbc45.kernels.compiling import without_waiting

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_IMPORT = re.compile(r"^from nbc45\.kernels([\w.]*) import", re.MULTILINE)


def kernel(function: Function) -> Function:
    """A function that Python calls. Each layout or dtype of an argument compiles anew.

    Until it is compiled, small work runs it as plain Python, so it must mean the same there.
    """
    # Numba checks only a kernel's own file for changes, so its cache is named after all it imports.
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename)):08x}"
    try:
        compiled = numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder can hold the cache
        compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    return cast(Function, without_waiting(function, compiled))


def helper(function: Function) -> Function:
    """Let kernels call a function that makes no arrays; it then needs no reference counting.

    It may slice arrays but not return them. From Python it stays a plain function.
    """
    return cast(Function, register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function))


def loop(function: Function) -> Function:
    """A helper that is called, not inlined, and that may fuse a multiply and an add."""
    return cast(Function, register_jitable(_nrt=False, fastmath={"contract"}, **_OPTIONS)(function))


def routine(function: Function) -> Function:
    """Let kernels call a function that makes or returns arrays."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def unsigned(index: Any) -> int:
    """Mark an index as never negative, which spares a hot loop the wrap-around check."""
    if index < 0:
        raise IndexError(f"A kernel took {index} for unsigned.")
    return cast(int, np.int64(index))  # a Python integer would take on a narrow operand's type


type_callable(unsigned)(lambda context: lambda index: numba.uintp)
lower_builtin(unsigned, numba.types.Any)(
    lambda context, builder, signature, values: context.cast(
        builder, values[0], signature.args[0], numba.uintp
    )
)


@cache
def _checksum(source: Path) -> int:
    """Of a file and of the kernels' files that it imports, however indirectly."""
    files = [source]
    for file in files:
        files += [imported for imported in _imports(file) if imported not in files]
    return zlib.crc32(b"".join(file.read_bytes() for file in files))


@cache
def _imports(source: Path) -> list[Path]:
    files: set[Path] = set()
    for name in _IMPORT.findall(source.read_text("utf-8")):
        path = Path(__file__).parent.joinpath(*name.split("."))
        files.update(path.glob("*.py") if path.is_dir() else [path.with_suffix(".py")])
    return sorted(files)
