"""The explorer's methods. Each is a function of an editor, from a floor below."""

import copy
import functools
import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from nbc45.data.files import FilePath
from nbc45.display import report, stepping
from nbc45.display.curve_plots import ShownCurves
from nbc45.display.rule_sheet import ShownRules
from nbc45.display.segments import save_segments
from nbc45.display.stability_plots import shown_stability
from nbc45.display.summary import summary
from nbc45.display.traces import ShownTrace
from nbc45.display.working_sheet import ShownExplanation
from nbc45.editing import Editor
from nbc45.editing.edits import (
    carrying,
    deciding,
    event,
    growing,
    labelling,
    merging,
    pruning,
    rebuilding,
    regrowing,
    resizing,
    revising,
    round_numbers,
    splitting,
)
from nbc45.explaining import (
    code,
    finding,
    headline,
    inspector,
    proposals,
    simplification,
    tables,
    trace,
)
from nbc45.explaining.segments.curves import curves
from nbc45.explaining.segments.segment_table import segments
from nbc45.export.writing import write_export
from nbc45.widget.live import LiveEditor
from nbc45.widget.notebook import free_name, name_of
from nbc45.widget.page import page
from nbc45.widget.questions import QUESTIONS

P = ParamSpec("P")
R = TypeVar("R")

#: What the front end can do, by name: these, and every method that is `_changing`.
COMMANDS: dict[str, Callable[..., Any]] = {
    verb.__name__: verb
    for verb in (revising.discard, revising.recall_reveal, revising.resume, revising.reveal_test)
}


def _reading(
    function: Callable[Concatenate[Editor, P], R], shown_as: Callable[..., R] | None = None
) -> Callable[Concatenate["TreeExplorer", P], R]:
    """A function that makes no edit, as a method with its signature and docstring."""
    takes_node = "node" in inspect.signature(function).parameters

    @functools.wraps(function)
    def read(self: "TreeExplorer", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._turn:
            look = functools.partial(function, self._editor, *args, **kwargs)
            result = self._reruns.read(look) if self._reruns and takes_node else look()
            self._publish()
            return shown_as(**vars(result)) if shown_as else result

    return read


def _changing(
    verb: Callable[Concatenate[Editor, P], None],
) -> Callable[Concatenate["TreeExplorer", P], None]:
    """A function that edits, as a method and as a command of the front end."""
    COMMANDS[verb.__name__] = verb

    @functools.wraps(verb)
    def change(self: "TreeExplorer", /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._change(verb, *args, **kwargs)

    return change


class TreeExplorer(LiveEditor):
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
    language : {"en", "zh"}
        What it speaks. Setting it settles that, whatever the browser prefers.
    edits : list of dict
        The edits so far, for ``explore(..., edits=...)``.
    """

    prune = _changing(pruning.prune)
    restore = _changing(pruning.restore)
    auto_prune = _changing(pruning.auto_prune)
    resize = _changing(resizing.resize)
    split = _changing(splitting.split)
    merge = _changing(merging.merge)
    round_threshold = _changing(round_numbers.round_threshold)
    grow = _changing(growing.grow)
    rebuild = _changing(rebuilding.rebuild)
    decide_by = _changing(deciding.decide_by)
    regrow = _changing(regrowing.regrow)
    relabel = _changing(labelling.relabel)
    name = _changing(labelling.name)
    choose_event = _changing(event.choose_event)
    carry_over = _changing(carrying.carry_over)
    undo = _changing(revising.undo)
    redo = _changing(revising.redo)
    reset = _changing(revising.reset)
    apply = _changing(revising.apply)
    bring_back = _changing(revising.bring_back)

    versions = _reading(revising.versions)
    discard = _reading(revising.discard)
    reveal_test = _reading(revising.reveal_test)
    sizes = _reading(resizing.sizes)
    nodes = _reading(tables.nodes)
    rows = _reading(tables.rows)
    confusion = _reading(tables.confusion)
    importances = _reading(tables.importances)
    path = _reading(finding.path)
    find = _reading(finding.find)
    explain = _reading(inspector.explain, ShownExplanation)
    suggest_bands = _reading(proposals.suggest_bands)
    rules = _reading(simplification.rules, ShownRules)
    trace = _reading(trace.trace, ShownTrace)
    steps = _reading(stepping.steps)
    headline = _reading(headline.headline)
    segments = _reading(segments)
    curves = _reading(curves, ShownCurves)
    stability = _reading(shown_stability)
    save_segments = _reading(save_segments)
    save_report = _reading(report.save_report)

    @property
    def model(self) -> Any:
        """The model with the edits made so far. The one passed to `explore` never changes."""
        with self._turn:
            return self._editor.model

    @property
    def edits(self) -> list[dict[str, Any]]:
        """The edits so far, as plain JSON values, for ``explore(..., edits=...)``."""
        with self._turn:
            return copy.deepcopy(self._editor.records)

    def to_code(self, name: str | None = None) -> str:
        """Return Python that makes the same edits in an explorer of the same fitted model.

        Parameters
        ----------
        name : str, optional
            The variable that holds that explorer. By default, the one that holds this one.
        """
        with self._turn:
            return code.script(self._editor, name or name_of(self) or free_name())

    def save_html(self, path: FilePath) -> None:
        """Write the present tree as one page that folds, zooms and shows each node's figures.

        The page needs no network and no kernel, and holds no data rows.

        Parameters
        ----------
        path : str or path
            The file to write or replace.
        """
        with self._turn:
            write_export(path, page(self._editor))

    def __repr__(self) -> str:
        with self._turn:
            return f"<TreeExplorer: {summary(self.headline())}>"

    _commands = COMMANDS
    _questions = QUESTIONS | {
        "code": to_code,
        "everything": LiveEditor._everything,
        "speak": LiveEditor._speak,
        "picture": LiveEditor._picture,
    }
