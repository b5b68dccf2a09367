"""Move among the trees that there have been, and break the seal on the test rows."""

from collections.abc import Sequence

import pandas as pd

from nbc45.data.files import FilePath
from nbc45.editing.edit import Record
from nbc45.editing.editor import Editor, read_edits
from nbc45.editing.keeping.file import Reveal
from nbc45.language import tr


def undo(editor: Editor) -> None:
    """Take back the last step, if there is one."""
    editor.history.move(-1)


def redo(editor: Editor) -> None:
    """Make the step that was last taken back, if there is one."""
    editor.history.move(1)


def reset(editor: Editor) -> None:
    """Go back to the model as it was fitted. `undo` brings the edits back, as does `bring_back`."""
    editor.history.push(editor.history.start)


def apply(editor: Editor, edits: Sequence[Record] | FilePath) -> None:
    """Make these edits in place of the present ones, as one step.

    Parameters
    ----------
    edits : list or path
        An explorer's `edits`, or a file of them, which is only read.
    """
    kept, file = read_edits(edits)
    if file and not file.path.exists():
        raise FileNotFoundError(f"There is no file {file.path}.")
    editor.history.push(editor.replayed(kept.edits, file))


def versions(editor: Editor) -> pd.DataFrame:
    """Return the earlier versions, by number: when each was replaced, and its edits.

    Edits become a version when `reset`, `apply` or a changed cell takes their place.
    """
    rows = [(v.number, v.saved, len(v.edits), v.edits) for v in editor.keeper.kept.earlier]
    return pd.DataFrame(rows, columns=["version", "saved", "n_edits", "edits"]).set_index("version")


def bring_back(editor: Editor, version: int) -> None:
    """Make an earlier version's edits in place of the present ones, which become a version."""
    editor.history.push(editor.replayed(editor.keeper.version(version).edits))


def discard(editor: Editor, version: int) -> None:
    """Forget an earlier version for good."""
    unwanted = editor.keeper.version(version)
    editor.keeper.update(earlier=tuple(v for v in editor.keeper.kept.earlier if v is not unwanted))


def resume(editor: Editor, edits: list[Record]) -> None:
    """Go on where an earlier run stopped. That does not count as an edit since the reveal."""
    editor.history.push(editor.replayed(edits), counted=False)


def reveal_test(editor: Editor) -> float:
    """Return the current tree's score on the test rows, which has been sealed until now.

    Later edits are counted beside it, since they may be led by it.
    """
    if (test := editor.evidence.test) is None:
        raise ValueError(tr("There are no test rows. Pass them to explore as test=(X, y)."))
    recall_reveal(editor, 0)
    return test.held.score(editor.tree)


def recall_reveal(editor: Editor, edits_since: int) -> None:
    """Note that the test rows have been seen, at least so many edits ago."""
    since, test = editor.edits_since_reveal, editor.evidence.test
    if test and (since is None or since < edits_since):
        editor.keeper.update(reveal=Reveal(test.digest, edits_since))
