"""The steps of growing or pruning, as a table."""

import pandas as pd

from nbc45.editing import Editor
from nbc45.explaining.stepping import replay
from nbc45.tree.conditions import conditions


class StepTable(pd.DataFrame):
    """A data frame that prints its reasons whole."""

    @property
    def _constructor(self) -> type["StepTable"]:
        return StepTable

    def __repr__(self) -> str:
        with pd.option_context(*_WHOLE):
            return super().__repr__()

    def _repr_html_(self) -> str:
        with pd.option_context(*_WHOLE):
            return self.to_html(notebook=True, max_rows=pd.get_option("display.max_rows"))


_WHOLE = (
    *("display.max_colwidth", None, "display.max_columns", None, "display.precision", 4),
    *("display.expand_frame_repr", False, "display.unicode.east_asian_width", True),
    *("display.html.use_mathjax", False),
)


def steps(
    editor: Editor,
    method: str = "grow",
    *,
    confidence: float | None = None,
    raising: bool | None = None,
    ccp_alpha: float | None = None,
    ties: str = "prune",
) -> pd.DataFrame:
    """Return each decision of growing or of a pruner, in order, with its reason. Nothing changes.

    Parameters
    ----------
    method : str, default "grow"
        "grow" goes through the current tree depth first. A method of `auto_prune` gives what
        that would do to the current tree.
    confidence, raising, ccp_alpha, ties : optional
        As for `auto_prune`.

    Returns
    -------
    DataFrame
        A row for each step, from 1: the ``node``, the ``condition`` that leads to it, the
        ``action`` ("split", "stop", "prune", "raise" or "keep"), the ``feature`` at stake, the
        method's figures, and the ``reason``.
    """
    found = replay(editor, method, confidence, raising, ccp_alpha, ties)
    leading_to = conditions(found.tree)
    rows = [
        {"condition": str(leading_to.get(move.node, "")), **vars(move), **move.figures}
        for move in found.moves()
    ]
    columns = ["node", "condition", "action", "feature", *found.columns, "reason"]
    return StepTable(rows, pd.RangeIndex(1, len(rows) + 1, name="step"), columns)
