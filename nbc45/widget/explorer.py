"""The widget: an editor's methods, and the messages that keep the front end in step with them."""

# IPython's display functions have no annotations.
# mypy: allow-untyped-calls

import functools
import threading
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from nbc45.data.files import FilePath, write_atomically
from nbc45.editing import AUTO_PRUNE_METHODS, Editor
from nbc45.widget.answers import answer
from nbc45.widget.bundle import SCRIPT, STYLE
from nbc45.widget.downloads import DOWNLOADS
from nbc45.widget.page import page
from nbc45.widget.still import still
from nbc45.widget.updates import Message, Updates, as_text, opening

P = ParamSpec("P")
R = TypeVar("R")

#: The editor's methods that the front end may call to change something.
_EDITS = {
    *("prune", "restore", "undo", "redo", "reset", "auto_prune", "resize"),
    *("split", "grow", "relabel", "apply", "reveal_test"),
}


def _reading(
    method: Callable[Concatenate[Editor, P], R],
) -> Callable[Concatenate["TreeExplorer", P], R]:
    """The editor's method as the explorer's, with its signature and docstring."""

    @functools.wraps(method)
    def read(self: "TreeExplorer", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._turn:
            return method(self._editor, *args, **kwargs)

    return read


def _changing(
    method: Callable[Concatenate[Editor, P], R],
) -> Callable[Concatenate["TreeExplorer", P], R]:
    """Like `_reading`, and the front end and the traits follow."""

    @functools.wraps(method)
    def change(self: "TreeExplorer", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._turn:
            result = method(self._editor, *args, **kwargs)
            self._publish()
            return result

    return change


class TreeExplorer(anywidget.AnyWidget):
    """A tree to look into and to shape, by mouse, by keyboard or from Python. See `explore`.

    A node is given by its id, which no edit changes, or by its path of conditions.

    Attributes
    ----------
    model : classifier
        The model with the edits made so far.
    score : float
        The score of `model` on the validation rows. A trait, so other widgets can observe it.
    selected : int or None
        The node in the inspector. A trait, which can be set to an id or a path.
    edits : list of dict
        The edits so far, for ``explore(..., edits=...)``.
    """

    _esm = SCRIPT
    _css = STYLE
    _opening = traitlets.Unicode().tag(sync=True)
    _update = traitlets.Unicode("{}").tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)
    score = traitlets.Float(read_only=True).tag(sync=True)
    selected = traitlets.Any(None, allow_none=True).tag(sync=True)

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._updates = Updates(editor)
        # Newer kernels handle clicks on a thread of their own, while a cell runs.
        self._turn = threading.RLock()
        self._still: DisplayHandle | None = None
        self._shown_in_this_cell = False
        self.set_trait("score", editor.score)
        self._opened_at = self._updates.revision
        super().__init__(_opening=self._opening_now())
        self._comm_id = self.model_id
        self.on_msg(self._serve)

    prune = _changing(Editor.prune)
    restore = _changing(Editor.restore)
    undo = _changing(Editor.undo)
    redo = _changing(Editor.redo)
    reset = _changing(Editor.reset)
    auto_prune = _changing(Editor.auto_prune)
    resize = _changing(Editor.resize)
    split = _changing(Editor.split)
    round_threshold = _changing(Editor.round_threshold)
    grow = _changing(Editor.grow)
    relabel = _changing(Editor.relabel)
    apply = _changing(Editor.apply)
    reveal_test = _changing(Editor.reveal_test)

    nodes = _reading(Editor.nodes)
    path = _reading(Editor.path)
    find = _reading(Editor.find)
    explain = _reading(Editor.explain)
    rows = _reading(Editor.rows)
    trace = _reading(Editor.trace)
    sizes = _reading(Editor.sizes)
    headline = _reading(Editor.headline)
    confusion = _reading(Editor.confusion)
    importances = _reading(Editor.importances)
    to_code = _reading(Editor.to_code)

    @property
    def model(self) -> Any:
        """The model with the edits made so far. The one passed to `explore` never changes."""
        with self._turn:
            return self._editor.model

    @property
    def edits(self) -> list[dict[str, Any]]:
        """The edits so far, by path of conditions, for ``explore(..., edits=...)``."""
        with self._turn:
            return self._editor.edits

    def save_html(self, path: FilePath) -> None:
        """Write the present tree as one page that folds, zooms and shows each node's figures.

        The page needs no network and no kernel, and holds no data rows.

        Parameters
        ----------
        path : str or path
            The file to write or replace.
        """
        with self._turn:
            write_atomically(path, page(self._editor))

    def show(self) -> None:
        """Display the explorer now, and not again if it is also the cell's last value."""
        display(self)
        if (shell := get_ipython()) is None:
            return

        def allow_again(_: object) -> None:
            self._shown_in_this_cell = False
            shell.events.unregister("post_run_cell", allow_again)

        self._shown_in_this_cell = True
        shell.events.register("post_run_cell", allow_again)

    def __repr__(self) -> str:
        headline = self._editor.headline()
        score = f"{headline.score:.1%}" if headline.is_share else f"{headline.score:.3f}"
        leaves = "1 leaf" if headline.leaves == 1 else f"{headline.leaves} leaves"
        return f"<TreeExplorer: {leaves}, {headline.rows_name} {headline.metric} {score}>"

    def _ipython_display_(self) -> None:
        """Two outputs: the widget, and a picture, since a dead widget ignores its own fallback."""
        if self._shown_in_this_cell:
            return
        with self._turn:
            if self._opened_at != self._updates.revision:
                self._opening, self._opened_at = self._opening_now(), self._updates.revision
            content, metadata = cast(tuple[Message, Message], self._repr_mimebundle_())
            display(content, metadata=metadata, raw=True)
            self._still = self._still or DisplayHandle()
            self._still.display(still(self._editor), raw=True)

    @traitlets.validate("selected")
    def _locate_selected(self, proposal: dict[str, Any]) -> int | None:
        with self._turn:
            return None if proposal["value"] is None else self._editor.locate(proposal["value"])

    def _opening_now(self) -> str:
        editor = self._editor
        tools = {
            "notices": editor.notices,
            "has_train": editor.has_train,
            "has_edits_file": editor.edits_path is not None,
            "auto_prune": [[m, m.replace("_", "-").capitalize()] for m in AUTO_PRUNE_METHODS],
            "exports": [[name, download.title] for name, download in DOWNLOADS.items()],
        }
        return opening(editor, tools, self._updates.everything())

    def _publish(self) -> None:
        with self.hold_sync():
            self._update = as_text(self._updates.advance())
            if self.selected is not None and self.selected not in self._editor.tree.preorder:
                self.selected = None
            self.set_trait("score", self._editor.score)

    def _serve(self, _: object, request: Message, buffers: object) -> None:
        """Reply to every request, for an exception raised here would never reach the notebook."""
        try:
            with self._turn:
                reply = {"result": self._respond(request["name"], request["args"])}
        except (ValueError, OSError) as error:
            reply = {"error": str(error)}
        except (Exception, KeyboardInterrupt) as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        self.send({"id": request["id"], **reply})

    def _respond(self, name: str, arguments: Message) -> Any:
        if name in _EDITS:
            return getattr(self, name)(**arguments)
        if name == "everything":
            return as_text(self._updates.everything())
        if name == "redraw_still":
            return self._still and self._still.update(still(self._editor), raw=True)
        return answer(self._editor, name, arguments)
