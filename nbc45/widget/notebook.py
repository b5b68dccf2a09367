"""The notebook around an explorer: which cell is running, and what the user calls things."""

# IPython's functions have no annotations.
# mypy: allow-untyped-calls

import gc
import inspect
import os
import re
import threading
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary, WeakSet

from IPython.core.getipython import get_ipython


class Cell(NamedTuple):
    home: str  # the notebook's id for it, which outlasts edits and restarts; "" if none is given
    source: str
    thread: int

    @property
    def id(self) -> str:
        return self.home or self.source


class Listener(Protocol):
    def _cell_starts(self, cell: Cell) -> None: ...

    def _cell_ends(self, cell: Cell) -> bool:
        """Whether the listener has closed."""


class CellWatcher:
    """Tells explorers of a shell's cells, without keeping them alive."""

    def __init__(self, shell: Any) -> None:
        self.listeners: WeakSet[Listener] = WeakSet()
        # The first explorer is made in a cell that began before this was listening.
        request: dict[str, Any] = getattr(shell, "get_parent", dict)()
        source = request.get("content", {}).get("code", shell.history_manager.input_hist_raw[-1])
        self._running: Cell | None = _cell(request.get("metadata", {}).get("cellId"), source)
        shell.events.register("pre_run_cell", self._start)
        shell.events.register("post_run_cell", self._end)

    @property
    def running(self) -> Cell | None:
        """None in another widget's callback, which may have a thread of its own."""
        cell = self._running
        return cell if cell and cell.thread == threading.get_ident() else None

    def _start(self, info: Any) -> None:
        self._running = _cell(info.cell_id, info.raw_cell)
        for listener in list(self.listeners):
            listener._cell_starts(self._running)

    def _end(self, _: object) -> None:
        cell, self._running = self._running, None
        if cell and sum(_ends(listener, cell) for listener in list(self.listeners)):
            gc.collect()  # a widget refers to itself, and its rows may be many


_cells: "WeakKeyDictionary[Any, CellWatcher]" = WeakKeyDictionary()


def cells() -> CellWatcher | None:
    """None outside IPython."""
    if (shell := get_ipython()) is None:
        return None
    if shell not in _cells:
        _cells[shell] = CellWatcher(shell)
    return _cells[shell]


def notebook() -> str:
    """The notebook's path, if the host tells it."""
    return os.environ.get("JPY_SESSION_NAME") or _variables().get("__vsc_ipynb_file__", "")


def calling_function() -> str:
    """The name of the innermost function outside this package."""
    return str(_users_frame().f_code.co_qualname)


def name_of(value: object) -> str | None:
    """The variable that holds a value, in the calling code or in the notebook."""
    frame = _users_frame()
    scopes = [_variables()] if get_ipython() else [frame.f_locals, frame.f_globals]
    names = (name for scope in scopes for name, held in list(scope.items()) if held is value)
    return next((name for name in names if not name.startswith("_") and name != "self"), None)


def free_name() -> str:
    """What to call an explorer that no variable holds. `ex` may be another one."""
    return "your_explorer" if "ex" in _variables() else "ex"


def _ends(listener: Listener, cell: Cell) -> bool:
    """Whether the listener has closed. Then it leaves `Out` and `_`, unless a variable holds it."""
    if (has_closed := listener._cell_ends(cell)) and (shell := get_ipython()):
        names = [name for name, held in _variables().items() if held is listener]
        if names and all(re.fullmatch(r"_+|_\d+", name) for name in names):
            shell.del_var(names[0])
    return has_closed


def _cell(cell_id: str | None, source: str) -> Cell:
    return Cell(cell_id or "", source.strip(), threading.get_ident())


def _variables() -> dict[str, Any]:
    return getattr(get_ipython(), "user_ns", {})


def _users_frame() -> Any:
    frame: Any = inspect.currentframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("nbc45."):
        frame = frame.f_back
    return frame
