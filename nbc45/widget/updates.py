"""What the front end needs to draw the tree, sent as differences."""

from itertools import pairwise

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.editing import Editor
from nbc45.editing.keeping.file import Change
from nbc45.explaining.headline import headline
from nbc45.language import LANGUAGES, catalogue, spoken_language
from nbc45.tree import Tree
from nbc45.tree.conditions import child_conditions
from nbc45.tree.identity import fingerprint, reshaped
from nbc45.tree.picture.palette import class_colour
from nbc45.widget.announcements import About, NodeCaption, NodeShapes, NodeStates, Speech, Update

_DIGITS = 6


def about(editor: Editor) -> About:
    tree = editor.history.start.unpruned
    return About(
        fingerprint=fingerprint(tree),
        classes=[str(label) for label in tree.classes.labels],
        colors=[class_colour(position) for position in range(len(tree.classes.labels))],
        features=[column.name for column in tree.schema.columns],
        weighted=tree.class_factors is not None,
        event=tree.event,
    )


def speech(settled: bool) -> Speech:
    return Speech(spoken_language(), settled, LANGUAGES, catalogue(spoken_language()))


class Updates:
    """Remembers what the front end holds, in order to send it only what an edit has changed.

    A node's *shape* is that of the tree with the user's prunes open, so pruning and restoring
    resend none. Its *state* is sent while it is in reach.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._draft, self._kept, self._edits = editor.draft, editor.keeper.kept, editor.records
        self._states = {name: np.empty(0) for name in NodeStates.__struct_fields__[1:]}
        self._take_states()
        self.revision, self.by_hand = 0, False

    @property
    def is_behind(self) -> bool:
        return self._draft is not self._editor.draft or self._kept is not self._editor.keeper.kept

    def everything(self) -> Update:
        """The update for a front end that holds nothing."""
        stated = np.flatnonzero(~np.isnan(self._states["label"]))
        return self._update(None, self._draft.unpruned.preorder, stated, Change(0, self._edits))

    def advance(self) -> Update:
        """The update from the last revision to the editor's present state."""
        editor, earlier = self._editor, self._kept.earlier
        shaped = reshaped(self._draft.unpruned, editor.draft.unpruned)
        edits = Change.between(self._edits, editor.records)
        self._draft, self._kept, self._edits = editor.draft, editor.keeper.kept, editor.records
        self.revision += 1
        update = self._update(self.revision - 1, shaped, self._take_states(), edits)
        if earlier is self._kept.earlier:
            update.earlier = None
        return update

    def _take_states(self) -> Ints:
        """Record the states of the nodes in reach, and return the nodes whose state is new."""
        reach = self._editor.tree.preorder
        is_new = np.zeros(len(reach), bool)
        for name, values in _states(self._editor).items():
            if (short := len(values) - len(self._states[name])) > 0:
                self._states[name] = np.append(self._states[name], np.full(short, np.nan))
            is_new |= self._states[name][reach] != values[reach]
            self._states[name][reach] = values[reach]
        return np.asarray(reach[is_new])

    def _update(self, since: int | None, shaped: Ints, stated: Ints, edits: Change) -> Update:
        tree, states = self._draft.unpruned, {}
        for name, values in self._states.items():
            is_whole = NodeStates.__annotations__[name] == list[int]
            states[name] = values[stated].astype(int if is_whole else float).tolist()
        return Update(
            since=since,
            revision=self.revision,
            headline=headline(self._editor),
            shapes=shapes_of(tree, shaped),
            states=NodeStates(stated.tolist(), **states),
            captions=[NodeCaption(node, *caption) for node, caption in tree.captions.items()],
            event=tree.event,
            edits=edits,
            earlier=self._kept.earlier,
            by_hand=self.by_hand,
        )


def _states(editor: Editor) -> dict[str, Floats | Ints]:
    """Each field of `NodeStates`, by node."""
    tree, standing = editor.tree, editor.standing
    previews = standing.previews
    return {
        "label": tree.label,
        "pruned": (tree.is_leaf & ~editor.draft.unpruned.is_leaf).astype(int),
        "relabelled": tree.is_relabelled.astype(int),
        "leaves": previews.leaves,
        "fixed": previews.fixed,
        "broken": previews.broken,
        "change": np.round(previews.score - standing.outcome.score, _DIGITS),
        "val_rows": np.round(previews.rows, _DIGITS),
        "val_wrong": np.round(previews.wrong, _DIGITS),
    }


def shapes_of(tree: Tree, nodes: Ints) -> NodeShapes:
    figures = {"entropy": tree.entropy, "gain": tree.gain, "iv": tree.iv, "ratio": tree.gain_ratio}
    counts = _packed(tree.counts, nodes)
    return NodeShapes(
        id=nodes.tolist(),
        first=tree.first_child[nodes].tolist(),
        feature=tree.feature[nodes].tolist(),
        edges=[
            [] if is_leaf else [branch.edge for branch in child_conditions(tree, node).values()]
            for node, is_leaf in zip(nodes.tolist(), tree.is_leaf[nodes].tolist(), strict=True)
        ],
        counts=counts,
        rows=counts if tree.rows is tree.counts else _packed(tree.rows, nodes),
        **{name: np.nan_to_num(v[nodes]).round(_DIGITS).tolist() for name, v in figures.items()},
    )


def _packed(by_class: Floats, nodes: Ints) -> list[list[float]]:
    """These nodes' lines, with each run of zeros as its length, negated."""
    is_start = (is_used := (by_class > 0)[nodes]).copy()
    is_start[:, 1:] |= is_used[:, :-1]
    is_start[:, 0] = True
    lines, classes = is_start.nonzero()
    lengths = np.diff(lines * is_used.shape[1] + classes, append=is_used.size)
    weights = by_class[nodes[lines], classes].round(_DIGITS)
    items = np.where(is_used[lines, classes], weights, -lengths).tolist()
    starts = [*np.flatnonzero(classes == 0).tolist(), len(items)]
    return [items[start:end] for start, end in pairwise(starts)]
