"""An editor in a notebook: the messages and outputs that keep in step with it."""

# IPython's display functions have no annotations.
# mypy: allow-untyped-calls

import hashlib
import inspect
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, ClassVar, cast

import anywidget
import msgspec
import traitlets
from IPython.display import DisplayHandle, display

from nbc45.editing import Editor
from nbc45.editing.reruns import Reruns
from nbc45.language import checked_language, paragraph, said, speaking
from nbc45.widget.announcements import Opening, Place, Reply, Request, Tools, Update, as_text
from nbc45.widget.bundle import SCRIPT, STYLE
from nbc45.widget.downloads import DOWNLOADS
from nbc45.widget.notebook import Cell, calling_function, cells, notebook
from nbc45.widget.questions.player import prune_methods
from nbc45.widget.still import still
from nbc45.widget.updates import Updates, about, speech


class LiveEditor(anywidget.AnyWidget):
    """All of `TreeExplorer` but its methods."""

    #: What the front end may ask, and do; each is a function of an editor.
    _questions: ClassVar[dict[str, Callable[..., Any]]]
    _commands: ClassVar[dict[str, Callable[..., Any]]]

    _esm = SCRIPT
    _css = STYLE
    _opening = traitlets.Unicode().tag(sync=True)
    _update = traitlets.Unicode("{}").tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)
    score = traitlets.Float(read_only=True).tag(sync=True)
    selected = traitlets.Any(None, allow_none=True).tag(sync=True)

    #: The language that a reader's browser last asked for, which later explorers start in.
    preferred_language: ClassVar[str] = "en"

    def __init__(self, editor: Editor, language: str | None = None) -> None:
        self._language, self._is_settled = language or self.preferred_language, bool(language)
        self._editor, self._run = editor, uuid.uuid4().hex[:12]
        #: Those printed above it, by their text. It repeats them to a reader of another language.
        self.printed_notices: dict[str, str] = {}
        self._lock = threading.RLock()
        self._reruns = Reruns(editor) if editor.keeper.file else None
        self._cells = cells()
        self._born_in = self._cells.running if self._cells else None
        self._homes = {self._born_in.id} if self._born_in else set()  # cells that made or show it
        self._shown_in_this_cell = self._was_at_home = False
        if self._reruns and self._born_in:
            self._reruns.enter(self._born_in.source, self._born_in.home)
        self._updates = Updates(editor)
        self._still: DisplayHandle | None = None
        self._opened_at = self._drawn_at = self._updates.revision
        self.set_trait("score", editor.standing.outcome.score)
        with self._turn:
            super().__init__(_opening=self._opening_now())
        self._comm_id = self.model_id
        self.on_msg(self._serve)
        if self._cells:
            self._cells.listeners.add(self)

    @property
    def _turn(self) -> AbstractContextManager[None]:
        """One caller at a time, in the explorer's language. Clicks may come on another thread."""
        return self._taking_turn()

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        with self._lock, speaking(self._language):
            yield

    @property
    def language(self) -> str:
        """The language of the explorer, its working and its pages: "en" or "zh". It can be set."""
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        self._is_settled = True
        self._reword(checked_language(language))

    def _speak(self, language: str) -> None:
        """Follow the reader."""
        LiveEditor.preferred_language = checked_language(language)
        self._reword(self.preferred_language)

    def _reword(self, language: str) -> None:
        self._language = language
        with self._turn:
            self._opening, self._opened_at = self._opening_now(), self._updates.revision
            self._drawn_at = -1
            self._redraw()

    def show(self) -> None:
        """Display the explorer now, and not again if it is also the cell's last value."""
        display(self)
        if running := cells():
            running.listeners.add(self)
            self._shown_in_this_cell = True

    def _ipython_display_(self) -> None:
        """Two outputs: the widget, and a picture, since a dead widget ignores its own fallback."""
        if self._shown_in_this_cell:
            return
        with self._turn:
            if self._opened_at != self._updates.revision:
                self._opening, self._opened_at = self._opening_now(), self._updates.revision
            if self.comm is None:
                self._reopen()
            if self._cells and self._cells.running:
                self._homes.add(self._cells.running.id)
            content, metadata = cast(tuple[dict[str, Any], Any], self._repr_mimebundle_())
            # The widget's own text would never be brought up to date; the picture's is.
            display(content | {"text/plain": ""}, metadata=metadata, raw=True)
            self._redraw()
            self._still = self._still or DisplayHandle()
            self._still.display(still(self._editor, self._run), raw=True)
            self._drawn_at = self._updates.revision

    def _change(self, verb: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        """Make an edit for Python code. A callback of another widget is as good as a click."""
        with self._turn:
            edit = partial(verb, self._editor, *args, **kwargs)
            try:
                if self._reruns and not self._cells:
                    self._reruns.call(edit, calling_function(), has_end=False)
                elif self._reruns and self._cells and (cell := self._cells.running):
                    self._reruns.call(edit, cell.source, cell.home)
                else:
                    edit()
            finally:
                self._publish()

    def _cell_starts(self, cell: Cell) -> None:
        with self._turn:
            self._was_at_home = cell.id in self._homes
            self._homes.discard(cell.id)  # running a cell clears its outputs
            if self._reruns:
                self._reruns.enter(cell.source, cell.home)
                self._publish()

    def _cell_ends(self, cell: Cell) -> bool:
        """With no cell left to show it, the widget closes, and lives only while code holds it."""
        with self._turn:
            self._shown_in_this_cell = False
            if self._reruns:
                self._reruns.leave()
                self._publish()
            self._redraw()
            if is_homeless := self._was_at_home and not self._homes:
                self._still, self._was_at_home = None, False
                self.close()
            return is_homeless

    def _reopen(self) -> None:
        self.__dict__.pop("_repr_mimebundle_", None)  # `close` puts None in the method's place
        self._model_id = None
        self.open()
        self._comm_id = self.model_id

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take what the front end has selected. That node may just have been pruned away."""
        with self._turn:
            if _is_in_sight(self._editor, sync_data.get("selected")):
                super().set_state(sync_data)

    @traitlets.validate("selected")
    def _locate_selected(self, proposal: dict[str, Any]) -> int | None:
        if proposal["value"] is None:
            return None
        with self._turn:
            locate = partial(self._editor.locate, proposal["value"])
            node = self._reruns.read(locate) if self._reruns else locate()
            return node if _is_in_sight(self._editor, node) else None

    def _opening_now(self) -> str:
        editor, test = self._editor, self._editor.evidence.test
        cell = hashlib.sha256(self._born_in.id.encode()).hexdigest()[:12] if self._born_in else ""
        notices = [*(say() for say in editor.evidence.notices), *map(said, editor.notices)]
        if unread := [said(x) for text, x in self.printed_notices.items() if said(x) != text]:
            notices.append(paragraph(*unread))
        tools = Tools(
            Place(
                notebook(),
                cell,
                self._run,
                editor.keeper.file is not None,
                test.digest if test else None,
            ),
            notices,
            editor.learner.has_rows,
            auto_prune=prune_methods(),
            exports=[(name, said(f.title)) for name, f in DOWNLOADS.items() if not f.may_fail],
        )
        return as_text(
            Opening(about(editor), tools, self._updates.everything(), speech(self._is_settled))
        )

    def _publish(self) -> None:
        if not self._updates.is_behind:
            return
        with self.hold_sync():
            self._update = as_text(self._updates.advance())
            if self.selected is not None and self.selected not in self._editor.tree.preorder:
                self.selected = None
            self.set_trait("score", self._editor.standing.outcome.score)

    def _redraw(self) -> None:
        if self._still and self._drawn_at != self._updates.revision:
            self._drawn_at = self._updates.revision
            self._still.update(still(self._editor, self._run), raw=True)

    def _serve(self, _: object, content: dict[str, Any], buffers: object) -> None:
        """Reply to every request, for an exception raised here would never reach the notebook."""
        request = msgspec.convert(content, Request)
        try:
            with self._turn:
                reply = Reply(request.id, as_text(self._respond(request.name, request.args)))
        except (ValueError, OSError) as error:
            reply = Reply(request.id, error=str(error))
        except (Exception, KeyboardInterrupt) as error:
            reply = Reply(request.id, error=f"{type(error).__name__}: {error}")
        self.send(msgspec.to_builtins(reply))

    def _respond(self, name: str, arguments: dict[str, Any]) -> Any:
        if name in self._commands:
            return self._click(self._commands[name], arguments)
        question = self._questions[name]
        subject, *parameters = inspect.signature(question).parameters.values()
        kinds = {parameter.name: parameter.annotation for parameter in parameters}
        given = {key: msgspec.convert(value, kinds[key]) for key, value in arguments.items()}
        return question(self if subject.name == "self" else self._editor, **given)

    def _click(self, verb: Callable[..., Any], arguments: dict[str, Any]) -> Any:
        """A click may have waited behind another that took its node away. Then it does nothing."""
        editor = self._editor
        try:
            if self._reruns:
                self._reruns.leave()
            if not _is_in_sight(editor, arguments.get("node", 0)):
                return None
            before, result = editor.draft, verb(editor, **arguments)
            self._updates.by_hand |= editor.draft is not before
            return result
        finally:
            self._publish()

    def _everything(self) -> Update:
        return self._updates.everything()

    def _picture(self) -> dict[str, str] | None:
        """Redraw the picture, and hand it over too: a reloaded page has forgotten its display."""
        if self._still is None:
            return None
        self._drawn_at, bundle = self._updates.revision, still(self._editor, self._run)
        self._still.update(bundle, raw=True)
        return bundle


def _is_in_sight(editor: Editor, node: Any) -> bool:
    depth = editor.tree.depth
    return not isinstance(node, int) or (0 <= node < len(depth) and bool(depth[node] >= 0))
