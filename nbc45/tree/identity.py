"""Whether two trees are the same, and where they differ."""

import hashlib

import numpy as np

from nbc45.arrays import Ints
from nbc45.kernels.nodes import Kind
from nbc45.tree.tree import Tree

_PLACES = ("lookup_at", "relabel")  # fields that say nothing of a node's test


def fingerprint(tree: Tree) -> str:
    """A name for a tree, the same whenever it is fitted again. Browsers keep edits under it."""
    digest = hashlib.sha256(repr((tree.schema.names, tree.classes.labels.tolist())).encode())
    tests = np.nan_to_num(np.column_stack([tree.feature, tree.threshold, tree.relabel]))
    for nodes in np.array_split(tree.preorder, 1 + tree.counts.size // 2**17):  # to spare memory
        digest.update(np.hstack([tests[nodes], tree.counts[nodes]]).tobytes())
    return digest.hexdigest()[:16]


def reshaped(before: Tree, after: Tree) -> Ints:
    """The nodes of an edited tree that are new, or have another test or other training rows."""
    if after.nodes is before.nodes and after.counts is before.counts:
        return np.empty(0, np.int64)
    known = np.intersect1d(before.preorder, after.preorder, assume_unique=True)
    old, new = before.nodes[known], after.nodes[known]
    same = (before.counts[known] == after.counts[known]).all(axis=1)
    for field in set(new.dtype.names or ()).difference(_PLACES):
        same &= np.nan_to_num(old[field]) == np.nan_to_num(new[field])
    for at in np.flatnonzero(same & np.isin(new["kind"], (Kind.GROUPS, Kind.INTERVALS))):
        same[at] = before.split(known[at]) == after.split(known[at])
    return np.setdiff1d(after.preorder, known[same], assume_unique=True)
