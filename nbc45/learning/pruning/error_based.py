"""C4.5's own pruning, by an upper confidence limit on each leaf's training errors."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels import pruning as kernels
from nbc45.kernels.nodes import LEAF
from nbc45.kernels.routing import cells_of
from nbc45.learning.subtrees import remeasured
from nbc45.learning.threads import WORTH_A_THREAD
from nbc45.learning.training import Sample, Training
from nbc45.progress import REFRESH, Progress
from nbc45.tree import Tree

_NO_ROWS = Sample(np.empty(0, np.int32), np.empty(0))


def prune(
    tree: Tree, confidence: float, training: Training | None = None, *, measure: bool = True
) -> Tree:
    """Prune, and with the tree's `training` rows raise subtrees too. Ids are kept.

    A raised test takes its parent's id. `measure=False` leaves its gain and IV as they were, which
    is quicker for a tree that will only predict.
    """
    sample = _NO_ROWS if training is None else training.sample
    state = kernels.Pruning(
        tree.nodes.copy(),
        tree.counts.copy(),
        tree.lookup,
        cells_of(np.empty((0, 0))) if training is None else training.cells,
        _NO_ROWS.rows if training is None else training.table.y,
        float(confidence),
        _quantile(confidence),
        estimates=np.full(len(tree.nodes), np.nan),
        changed=np.zeros(len(tree.nodes), bool),
        shared=np.zeros(len(sample.rows), bool),
        branches=np.empty(len(sample.rows), np.int32),
        stop=np.zeros(1, bool),
    )
    if len(sample.rows) * np.sqrt(len(tree.nodes)) < 20 * WORTH_A_THREAD:
        kernels.prune(state, 0, *sample)
    else:
        _prune_interruptibly(state, sample)
    pruned = replace(tree, nodes=state.nodes, counts=state.counts)
    pruned = pruned.pruned(np.flatnonzero(state.nodes["kind"] == LEAF))
    return remeasured(pruned, training, state.changed) if training and measure else pruned


def estimates(tree: Tree, confidence: float) -> tuple[Floats, Floats]:
    """The errors expected of each node as a leaf, and of the leaves now under it."""
    as_leaf = np.empty(len(tree.nodes))
    kernels.leaf_estimates(tree.counts, float(confidence), _quantile(confidence), as_leaf)
    return as_leaf, tree.sum_leaves(as_leaf)


def _quantile(confidence: float) -> float:
    return -NormalDist().inv_cdf(confidence)


def _prune_interruptibly(state: kernels.Pruning, sample: Sample) -> None:
    """Python hears of an interrupt only between kernels, so this one runs in a thread."""
    with ThreadPoolExecutor(1) as pool, Progress("Pruning") as progress:
        running = pool.submit(kernels.prune, state, 0, *sample)
        try:
            while wait([running], REFRESH).not_done:
                progress.show(float(np.mean(~np.isnan(state.estimates))))
        finally:
            state.stop[0] = True
        running.result()
