"""Follow the training rows down a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.branching import send_down, table_lines
from nbc45.kernels.nodes import Nodes
from nbc45.learning.training import Sample, Training
from nbc45.tree import Tree


@dataclass(frozen=True)
class Division:
    """A sample divided by a test."""

    sample: Sample
    branches: Ints  # of each row; one past the last for a row that is shared out
    known: Floats  # class weights by branch, without the rows that are shared out
    gaps: Floats  # class weights of those rows
    shares: Floats  # the part of such a row that each branch gets
    counts: Floats  # class weights by branch, with them

    def child(self, branch: int) -> Sample:
        rows, weights = self.sample
        if not (self.shares[branch] and self.gaps.any()):
            kept = (self.branches == branch).nonzero()[0]
            return Sample(rows.take(kept), weights.take(kept))
        shared = self.branches == len(self.known)
        kept = (shared | (self.branches == branch)).nonzero()[0]
        factors = np.where(shared.take(kept), self.shares[branch], 1.0)
        return Sample(rows.take(kept), weights.take(kept) * factors)


def divide(training: Training, sample: Sample, test: Nodes, lookup: Floats) -> Division:
    """Divide a sample by the test in an array of one node."""
    n_children, n_classes = int(test["n_children"][0]), len(training.table.classes.labels)
    table, counts = (
        np.empty((table_lines(n_children), n_classes)),
        np.empty((n_children, n_classes)),
    )
    branches = np.empty(len(sample.rows), np.int32)
    y, shares = training.table.y, np.empty(n_children)
    send_down(test, lookup, training.cells, y, *sample, branches, table, counts, shares)
    return Division(sample, branches, table[:n_children], table[n_children], shares, counts)


@dataclass(frozen=True)
class Arrival:
    """The rows at a node. They are divided by its test only if that is asked for, and only once."""

    tree: Tree
    training: Training
    node: int
    sample: Sample

    @cached_property
    def division(self) -> Division:
        test = self.tree.nodes[self.node : self.node + 1]
        return divide(self.training, self.sample, test, self.tree.lookup)


def arrivals(
    tree: Tree, training: Training, root: int, sample: Sample, wanted: Bools
) -> Iterator[Arrival]:
    """Each wanted node from `root` down with its rows. An unwanted one hides those below."""
    stack: list[tuple[int, Division | None, int]] = [(root, None, 0)] if wanted[root] else []
    while stack:
        node, above, branch = stack.pop()
        arrival = Arrival(tree, training, node, sample if above is None else above.child(branch))
        yield arrival
        children = tree.children(node)
        for branch in wanted[children.start : children.stop].nonzero()[0].tolist():
            stack.append((children[branch], arrival.division, branch))


def sample_at(tree: Tree, training: Training, node: int) -> Sample:
    """The training rows that reach a node."""
    sample, lineage = training.sample, tree.lineage(node)
    for parent, child in pairwise(lineage):
        division = divide(training, sample, tree.nodes[parent : parent + 1], tree.lookup)
        sample = division.child(child - tree.children(parent).start)
    return sample
