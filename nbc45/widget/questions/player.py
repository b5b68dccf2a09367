"""One step of growing or pruning, with the tree as it then stands."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from nbc45.editing import Editor
from nbc45.editing.edits.pruning import methods
from nbc45.editing.scoreboard import Standing
from nbc45.explaining.explanation import CandidateRow
from nbc45.explaining.stepping import Replay, replay
from nbc45.language import tr
from nbc45.tree.identity import reshaped
from nbc45.widget.announcements import NodeShapes, PruneMethod
from nbc45.widget.updates import shapes_of

_MOST_CANDIDATES = 50

#: An edit lets go of the standing, and with it of these.
_replays: WeakKeyDictionary[Standing, dict[tuple[str, str], Replay]] = WeakKeyDictionary()


class StagedTree(Struct):
    """How the tree at a step differs from the present one."""

    shapes: NodeShapes  # of nodes with another test or other rows
    labels: list[int]  # of those nodes
    closed: list[int]  # tests that are leaves at this step


class StepShown(Struct):
    at: int  # the number of steps taken
    n_steps: int
    leaves: int
    leaves_at_end: int
    tree: StagedTree
    node: int
    reason: str  # "" before the first step
    candidates: list[CandidateRow]


def prune_methods() -> list[PruneMethod]:
    listed = []
    for method, title in methods().items():
        listed.append(PruneMethod(title, method))
        if method == "reduced_error":
            listed.append(PruneMethod(tr("Post-pruning, keeping ties"), method, "keep"))
    return listed


def step(editor: Editor, method: str, ties: str, at: int) -> StepShown:
    known = _replays.setdefault(editor.standing, {})
    if (method, ties) not in known:
        known[method, ties] = replay(editor, method, ties=ties)
    found = known[method, ties]
    n_steps = len(found.nodes)
    at = min(max(at, 0), n_steps)
    tree, move = found.tree_after(at), found.move(at - 1) if at else None
    changed = reshaped(editor.tree, tree)
    is_closed = tree.is_leaf[changed] & (tree.counts == editor.tree.counts)[changed].all(axis=1)
    others = changed[~is_closed]
    return StepShown(
        at=at,
        n_steps=n_steps,
        leaves=len(tree.leaves),
        leaves_at_end=len(found.tree_after(n_steps).leaves),
        tree=StagedTree(
            shapes_of(tree, others), tree.label[others].tolist(), changed[is_closed].tolist()
        ),
        node=move.node if move else 0,
        reason=move.reason if move else "",
        candidates=move.candidates[:_MOST_CANDIDATES] if move else [],
    )
