"""C4.5's own pruning, by an upper confidence limit on each leaf's training errors."""

from dataclasses import replace
from functools import partial
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.branching import CHUNK, table_lines
from nbc45.kernels.descent import cells_of
from nbc45.kernels.nodes import BLANK_LEAF, LEAF, Nodes
from nbc45.kernels.pruning import pruner as kernels
from nbc45.kernels.pruning.estimates import SLACK as SLACK
from nbc45.kernels.pruning.estimates import leaf_estimates
from nbc45.kernels.pruning.parcels import Parcel, PruningState, Spare, whole_parcel
from nbc45.language import tr
from nbc45.learning.growing import grow_tree
from nbc45.learning.growing.assembly import collapsing
from nbc45.learning.subtrees import charged
from nbc45.learning.threads import WORTH_A_THREAD, Agenda
from nbc45.learning.training import Sample, Training
from nbc45.progress import Progress
from nbc45.tree import Tree

_NO_ROWS = Sample(np.empty(0, np.int32), np.empty(0))


class Ruling(NamedTuple):
    """The pruner's verdict on a node, the errors that it expects, and the nodes that it changes."""

    node: int
    feature: int
    action: Literal["prune", "raise", "keep"]
    as_leaf: float
    as_subtree: float
    raised: float  # with the largest branch in the node's place; infinite if that is not tried
    changed: Ints
    records: Nodes
    counts: Floats


def grow_and_prune(training: Training, confidence: float, *, raising: bool) -> Tree:
    """The tree that `grow_tree` and `prune` give, without growing what is sure to be pruned."""
    rules = training.rules._replace(confidence=float(confidence), z=_quantile(confidence))
    tree = grow_tree(training, None, rules, collapse=False, compact=False)
    if not rules.textbook:
        # What was not grown might have spared a test from collapsing. That is of no account if
        # pruning removes such a test anyway, as it all but always does.
        as_leaf, idle = estimates(tree, confidence)[0], collapsing(tree)
        if (as_leaf - tree.sum_children(as_leaf))[idle].max(initial=0.0) < SLACK:
            tree = tree.pruned(idle)
        else:
            tree = grow_tree(training, None, training.rules, compact=False)
    return prune(tree, confidence, training if raising else None)


def prune(
    tree: Tree, confidence: float, training: Training | None = None, *, measure: bool = True
) -> Tree:
    """Prune, and with the tree's `training` rows raise subtrees too. Ids are kept.

    A raised test takes its parent's id. `measure=False` leaves the charge out of its gain, which is
    quicker for a tree that will only predict.
    """
    state, sample = _start(tree, confidence, training)
    n_threads = training.n_threads if training and 10 * len(sample.rows) >= WORTH_A_THREAD else 1
    with Progress(tr("Pruning")) as progress:
        workers = [partial(kernels.prune, state, _spare(state)) for _ in range(n_threads)]
        _Pruning(state, sample, progress).work_off(workers)
    pruned = replace(tree, nodes=state.nodes, counts=state.counts)
    pruned = pruned.pruned(np.flatnonzero(state.nodes["kind"] == LEAF))
    return charged(pruned, training, state.changed) if training and measure else pruned


def rulings(tree: Tree, confidence: float, training: Training | None = None) -> list[Ruling]:
    """What `prune` decides, from running its kernel one node at a time."""
    state, sample = _start(tree, confidence, training)
    spare, nodes = _spare(state), state.nodes
    waiting: list[Parcel] = []  # for their verdicts; the last comes first

    def send_down(parcels: list[Parcel]) -> list[int]:
        reached: list[int] = []
        while parcels:
            back_up, *below = kernels.prune(state, spare, parcels.pop(), 1)
            waiting.append(back_up)
            parcels += below
            first, n_children = nodes[["first_child", "n_children"]][back_up.node].tolist()
            reached += range(first, first + n_children)
        return reached

    send_down([] if tree.is_leaf[0] else [whole_parcel(0, *sample, np.empty(0, np.int64))])
    found = []
    while waiting:
        node = int((parcel := waiting.pop()).node)
        feature = int(nodes["feature"][node])
        again = list(kernels.prune(state, spare, parcel, 1))
        action: Literal["prune", "raise", "keep"] = "raise" if again else "keep"
        if nodes["kind"][node] == LEAF:
            action, nodes[node] = "prune", BLANK_LEAF
        (as_leaf, as_subtree, raised), ids = (
            spare.weighed.tolist(),
            np.array([node, *send_down(again)]),
        )
        found.append(
            Ruling(
                node,
                feature,
                action,
                as_leaf,
                as_subtree,
                raised,
                ids,
                nodes[ids],
                state.counts[ids],
            )
        )
    return found


def after(tree: Tree, made: list[Ruling]) -> Tree:
    """The tree as the first few of its `rulings` leave it."""
    records, counts = tree.nodes.copy(), tree.counts.copy()
    for ruling in made:
        if ruling.action != "keep":
            records[ruling.changed], counts[ruling.changed] = ruling.records, ruling.counts
    return replace(tree, nodes=records, counts=counts)


def estimates(tree: Tree, confidence: float) -> tuple[Floats, Floats]:
    """The errors expected of each node as a leaf, and of the leaves now under it."""
    as_leaf = np.empty(len(tree.nodes))
    leaf_estimates(tree.counts, float(confidence), _quantile(confidence), as_leaf)
    return as_leaf, tree.sum_leaves(as_leaf)


def _start(tree: Tree, confidence: float, training: Training | None) -> tuple[PruningState, Sample]:
    sample = _NO_ROWS if training is None else training.sample
    state = PruningState(
        tree.nodes.copy(),
        tree.counts.copy(),
        tree.lookup,
        cells_of(np.empty((0, 0))) if training is None else training.cells,
        _NO_ROWS.rows if training is None else training.table.y,
        float(confidence),
        _quantile(confidence),
        estimates=np.full(len(tree.nodes), np.nan),
        heights=np.zeros(len(tree.nodes), np.int64),
        changed=np.zeros(len(tree.nodes), bool),
        shared=np.zeros(len(sample.rows), bool),
    )
    return state, sample


def _quantile(confidence: float) -> float:
    return -NormalDist().inv_cdf(confidence)


def _spare(state: PruningState) -> Spare:
    n_rows, n_lines = len(state.y), table_lines(int(state.nodes["n_children"].max()))
    branches, rows = np.empty((2, n_rows), np.int32)
    table, children = np.empty((2, n_lines, state.counts.shape[1]))
    weights, chunk, shares = np.empty(n_rows), np.empty((2, CHUNK)), np.empty(n_lines)
    return Spare(branches, rows, weights, chunk, table, children, shares, np.empty(3))


class _Pruning(Agenda[Parcel]):
    def __init__(self, state: PruningState, sample: Sample, progress: Progress) -> None:
        super().__init__([whole_parcel(0, *sample, np.empty(0, np.int64))], state.cells.data.size)
        self._state, self._progress = state, progress

    def is_ready(self, task: Parcel) -> bool:
        """On the way back up, a node waits for its children."""
        if not len(task.starts):
            return True
        node = self._state.nodes[task.node]
        children = range(node["first_child"], node["first_child"] + node["n_children"])
        is_busy = any(parcel.node in children for parcel in self.running.values())
        return not (
            is_busy or np.isnan(self._state.estimates[children.start : children.stop]).any()
        )

    def report(self) -> None:
        if self._progress.is_due:
            self._progress.show(float(np.mean(~np.isnan(self._state.estimates))))
