"""What the front end needs to draw the tree, sent as differences. See src/session/protocol.ts."""

import json
from dataclasses import asdict
from itertools import takewhile
from typing import Any

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.editing import Editor
from nbc45.estimators.fitted import Fitted
from nbc45.tree import Kind, Tree
from nbc45.tree.conditions import child_conditions
from nbc45.tree.picture.palette import class_colour

Message = dict[str, Any]

_STATE_FIELDS = ("label", "pruned", "relabelled", "leaves", "fixed", "broken", "change")
_SHAPE_FIELDS = ("kind", "feature", "threshold", "gap_branch", "first_child", "n_children")
_DIGITS = 6


def as_text(message: Message) -> str:
    """ipywidgets would search each item of a list for binary data, which takes long."""
    return json.dumps(message, separators=(",", ":"), allow_nan=False)


def opening(editor: Editor, tools: Message | None, update: Message) -> str:
    """What no edit changes, and the tree to start from. A saved page has no tools."""
    labels = editor.tree.classes.labels
    about = {
        "fingerprint": editor.fingerprint,
        "classes": [str(label) for label in labels],
        "colors": [class_colour(position) for position in range(len(labels))],
        "features": [column.name for column in editor.tree.schema.columns],
        "weighted": Fitted.of(editor.model).estimator.get_params().get("class_weight") is not None,
    }
    return as_text({"about": about, "tools": tools, "update": update})


class Updates:
    """Remembers what the front end holds, in order to send it only what an edit has changed.

    A node's *shape* is that of the tree with the user's prunes open, so pruning and restoring
    resend none. Its *state* is sent while it is in reach.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._tree = editor.unpruned
        self._states = np.empty((0, len(_STATE_FIELDS)))
        self._edits = editor.records
        self._take_states()
        self.revision = 0

    def everything(self) -> Message:
        """The update for a front end that holds nothing."""
        stated = np.flatnonzero(~np.isnan(self._states[:, 0]))
        return self._message(None, self._tree.preorder, stated, kept_edits=0)

    def advance(self) -> Message:
        """The update from the last revision to the editor's present state."""
        tree, edits = self._editor.unpruned, self._editor.records
        reshaped = _reshaped(self._tree, tree)
        common = takewhile(lambda pair: pair[0] == pair[1], zip(self._edits, edits, strict=False))
        self._tree, self._edits = tree, edits
        self.revision += 1
        return self._message(self.revision - 1, reshaped, self._take_states(), len(list(common)))

    def _take_states(self) -> Ints:
        """Record the states of the nodes in reach, and return the nodes whose state is new."""
        reach = self._editor.tree.preorder
        states = _states(self._editor)
        if (short := len(states) - len(self._states)) > 0:
            self._states = np.pad(self._states, ((0, short), (0, 0)), constant_values=np.nan)
        changed: Ints = reach[(states[reach] != self._states[reach]).any(axis=1)]
        self._states[changed] = states[changed]
        return changed

    def _message(self, since: int | None, shaped: Ints, stated: Ints, kept_edits: int) -> Message:
        *whole, change = self._states[stated].T
        columns = [column.astype(int).tolist() for column in whole] + [change.tolist()]
        return {
            "since": since,
            "revision": self.revision,
            "headline": asdict(self._editor.headline()),
            "shapes": _shapes(self._tree, shaped),
            "states": {"id": stated.tolist(), **dict(zip(_STATE_FIELDS, columns, strict=True))},
            "edits": {"kept": kept_edits, "added": self._edits[kept_edits:]},
        }


def _states(editor: Editor) -> Floats:
    """A row for each node, with a column for each of `_STATE_FIELDS`."""
    tree, previews = editor.tree, editor.previews()
    pruned = tree.is_leaf & ~editor.unpruned.is_leaf
    relabelled = tree.nodes["relabel"] >= 0
    change = np.round(previews.score - editor.score, _DIGITS)
    return np.column_stack(
        [tree.label, pruned, relabelled, previews.leaves, previews.fixed, previews.broken, change]
    )


def _reshaped(before: Tree, after: Tree) -> Ints:
    """The nodes in reach whose shape is not what it was."""
    if after is before:
        return np.empty(0, np.int64)
    known = np.intersect1d(before.preorder, after.preorder, assume_unique=True)
    old, new = before.nodes[known], after.nodes[known]
    same = (before.counts[known] == after.counts[known]).all(axis=1)
    for field in (*_SHAPE_FIELDS, "gain", "iv"):
        same &= np.nan_to_num(old[field]) == np.nan_to_num(new[field])
    for at in np.flatnonzero(same & np.isin(new["kind"], (Kind.GROUPS, Kind.INTERVALS))):
        same[at] = before.split(known[at]) == after.split(known[at])
    return np.setdiff1d(after.preorder, known[same], assume_unique=True)


def _shapes(tree: Tree, nodes: Ints) -> Message:
    records = tree.nodes[nodes]
    figures = {
        "counts": tree.counts[nodes],
        "entropy": tree.entropy[nodes],
        "gain": records["gain"],
        "iv": records["iv"],
        "ratio": tree.gain_ratio[nodes],
    }
    return {
        "id": nodes.tolist(),
        "first": records["first_child"].tolist(),
        "feature": records["feature"].tolist(),
        "edges": [
            [] if is_leaf else [branch.edge for branch in child_conditions(tree, node).values()]
            for node, is_leaf in zip(nodes.tolist(), tree.is_leaf[nodes].tolist(), strict=True)
        ],
        **{name: np.nan_to_num(values).round(_DIGITS).tolist() for name, values in figures.items()},
    }
