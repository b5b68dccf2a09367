"""Held-out rows in a tree, in groups that no pruning can tell apart, and their visits by node."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.sweeping import Blends, list_changes
from nbc45.kernels.walking import Answers, Listing, Routes, blend
from nbc45.scoring.held_out import HeldOut
from nbc45.tree import Tree
from nbc45.tree.routing import count_visits, listed, routes_of, stops_of

MOST_CELLS = 4_000_000  # visits that are listed at one time, times any classes kept for each


class Cohorts:
    """Each row that is shared out, and then one row for all whole rows of a leaf and a class."""

    def __init__(self, tree: Tree, rows: HeldOut) -> None:
        self.tree, self.X, stops = tree, rows.X, stops_of(tree, rows.X)
        is_whole = tree.is_leaf.take(stops)
        shared, whole = np.flatnonzero(~is_whole), np.flatnonzero(is_whole)
        kinds, keys = pd.factorize(stops[whole] * (int(rows.y.max(initial=0)) + 1) + rows.y[whole])
        self.n_shared, self.of_row = len(shared), np.empty(len(stops), np.int64)
        self.of_row[shared], self.of_row[whole] = np.arange(len(shared)), len(shared) + kinds
        self.rows = np.empty(len(shared) + len(keys), np.int64)
        self.rows[self.of_row[::-1]] = np.arange(len(stops))[::-1]
        self.y, self.stops = rows.y[self.rows].astype(np.int64), stops[self.rows]
        self.weights: Floats = np.bincount(self.of_row, rows.row_weights).astype(float)
        self.routes = routes_of(tree, rows.X, ~tree.is_leaf)

    def blends(self, routes: Routes, answers: Answers, n: int) -> Blends:
        """Of the first `n` cohorts."""
        blended, zeros = np.zeros((n, answers.own.shape[1])), np.zeros(n, np.int64)
        blend(routes, answers, self.rows[:n], zeros, blended)
        return Blends(
            blended, np.empty(blended.shape), zeros - 1, zeros, np.empty((3, n), np.int64)
        )

    def visits(self, order: Ints, width: int = 1) -> Iterator[tuple[slice, Listing]]:
        """The visits to these tests, for as many at a time as fit with `width` cells a visit."""
        cells = self._sizes[order].cumsum() * width
        ends = np.flatnonzero(np.diff(cells // MOST_CELLS, append=-1)) + 1
        for part in map(slice, [0, *ends[:-1]], ends):
            if self._sizes.sum() <= MOST_CELLS:
                yield part, self._all_visits
            else:
                wanted = np.zeros(len(self._sizes), bool)
                wanted[order[part]] = True
                yield part, self._visits_to(wanted)

    def changes(
        self, nodes: Ints, visits: Listing, routes: Routes, answers: Answers, blends: Blends
    ) -> tuple[Ints, Ints, Floats]:
        """For each visit to `nodes`: the node, the cohort, and what a click adds to its blend."""
        sizes = self._sizes[nodes]
        at = np.arange(sizes.sum()) + (visits.starts[nodes] - sizes.cumsum() + sizes).repeat(sizes)
        added = np.empty((len(at), answers.own.shape[1]))
        list_changes(nodes, routes, answers, visits, self.rows, blends, added)
        return nodes.repeat(sizes), visits.others[at], added

    @cached_property
    def _sizes(self) -> Ints:
        return count_visits(self.tree, self.X, self.rows, ~self.tree.is_leaf, by_node=True)

    @cached_property
    def _all_visits(self) -> Listing:
        return self._visits_to(~self.tree.is_leaf)

    def _visits_to(self, wanted: Bools) -> Listing:
        return listed(
            self.tree, self.X, self.rows, wanted, by_node=True, sizes=self._sizes * wanted
        )
