"""The rows and events in each leaf, and the figures that follow from them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data.tallies import tally
from nbc45.editing import Editor
from nbc45.editing.rows import Rows
from nbc45.scoring.drift import rate_p_values
from nbc45.scoring.intervals import wilson
from nbc45.tree import Tree
from nbc45.tree.routing import leaf_of


@dataclass(frozen=True, eq=False)
class Counts:
    """Real rows, unweighted. The last axis is the node."""

    rows: Floats
    labelled: Floats  # those of which it is known whether they are events
    events: Floats

    @classmethod
    def of(cls, tree: Tree, cells: Ints, y: Ints | None, shape: tuple[int, ...]) -> Self:
        """From each row's flat position in `shape`, and its class, which is -1 if not known."""
        rows = tally(cells, None, math.prod(shape)).reshape(shape)
        if y is None or tree.event is None:
            return cls(rows, 0 * rows, 0 * rows)
        unknown, events = (tally(cells[y == k], None, rows.size) for k in (-1, tree.event))
        return cls(rows, rows - unknown.reshape(shape), events.reshape(shape))

    def each(self, change: Callable[[Floats], Floats]) -> Self:
        return type(self)(change(self.rows), change(self.labelled), change(self.events))

    def at(self, nodes: Ints) -> Self:
        return self.each(lambda counts: counts[..., nodes])

    @property
    def rate(self) -> Floats:
        return ratio(self.events, self.labelled)

    def p_values(self, later: "Counts") -> Floats:
        return rate_p_values(self.events, self.labelled, later.events, later.labelled)

    def figures(self) -> dict[str, Floats]:
        """The columns of a segment table. The gain adds up in the present order."""
        rate, total = self.rate, self.each(lambda counts: counts.sum(axis=-1, keepdims=True))
        bounds, is_known = np.full((*rate.shape, 2), np.nan), self.labelled > 0
        pairs = map(wilson, rate[is_known].tolist(), self.labelled[is_known].tolist())
        bounds[is_known] = np.reshape(list(pairs), (-1, 2))
        return {
            "rows": _whole(self.rows),
            "share": ratio(self.rows, total.rows),
            "events": _whole(np.where(total.labelled > 0, self.events, np.nan)),
            "rate": rate,
            "low": bounds[..., 0],
            "high": bounds[..., 1],
            "lift": ratio(rate, total.rate),
            "gain": ratio(self.events.cumsum(axis=-1), total.events),
        }


def counts_in(tree: Tree, rows: Rows) -> Counts:
    """Each row counts whole, in the leaf that `apply` gives it."""
    return Counts.of(tree, leaf_of(tree, rows.held.X), rows.held.y, (len(tree.nodes),))


def training_counts(editor: Editor) -> Counts:
    """From the training rows, or else as the tree remembers them, with shared rows in parts."""
    tree = editor.tree
    if editor.evidence.train:
        return counts_in(tree, editor.evidence.train)
    by_class = np.zeros_like(tree.rows)
    by_class[tree.leaves] = tree.rows[tree.leaves].round(9)
    rows = by_class.sum(axis=1)
    if tree.event is None:
        return Counts(rows, 0 * rows, 0 * rows)
    return Counts(rows, rows, by_class[:, tree.event])


def ranked(tree: Tree, training: Counts) -> Ints:
    """The leaves from the highest training rate down; with no event, from the largest."""
    key = training.rows if tree.event is None else training.rate
    return tree.leaves[np.argsort(-key[tree.leaves], kind="stable")]


def ratio(top: Floats, bottom: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan))


def _whole(counts: Floats) -> Floats:
    return counts.astype(np.int64) if (counts == counts.round()).all() else counts
