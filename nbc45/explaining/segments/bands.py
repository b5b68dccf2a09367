"""Bands of one column whose rates do not rise, or fall, from each to the next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from nbc45.arrays import Bools
from nbc45.explaining.segments.counting import Counts
from nbc45.tree import Kind, Tree

_FEWEST_BANDS = 3  # two are always in some order
_ROUNDING = 1e-12


def out_of_order(tree: Tree, training: Counts, validation: Counts) -> Bools:
    """By node, whether it lies in one of two neighbouring bands that go against the trend.

    The trend is that of the training rows. Either set of rows can go against it.
    """
    sides = [side.each(tree.sum_leaves) for side in (training, validation)]
    rates, is_marked = [side.rate for side in sides], np.zeros(len(tree.nodes), bool)
    for bands in _runs(tree):
        rows, events = sides[0].rows[bands], sides[0].events[bands]
        excess = events * rows.sum() - rows * events.sum()
        direction = 1 if excess @ np.arange(len(bands)) >= 0 else -1
        for rate in rates:
            for low, high in pairwise(band for band in bands if not np.isnan(rate[band])):
                if direction * (rate[high] - rate[low]) < -_ROUNDING:
                    is_marked[[low, high]] = True
    if is_marked.any():
        for node in tree.preorder[1:].tolist():
            is_marked[node] |= is_marked[tree.parent[node]]
    return is_marked


def _runs(tree: Tree) -> Iterator[list[int]]:
    """The bands, from low to high, of each test together with those on its column just below."""
    within: set[int] = set()
    for top in tree.inner.tolist():
        if top in within:
            continue
        bands, waiting = [], _bands_of(tree, top)[::-1]
        while waiting:
            node = waiting.pop()
            if tree.feature[node] == tree.feature[top] and (finer := _bands_of(tree, node)):
                within.add(node)
                waiting += finer[::-1]
            else:
                bands.append(node)
        if len(bands) >= _FEWEST_BANDS:
            yield bands


def _bands_of(tree: Tree, node: int) -> list[int]:
    """A test's children in the order of their values, but for one of gaps. None, if unordered."""
    if tree.schema.columns[tree.feature[node]].kind == "nominal":
        return []
    split, children = tree.split(node), list(tree.children(node))
    if split.kind == Kind.GROUPS:
        order = list(dict.fromkeys(split.groups))
        are_ranges = sum(a != b for a, b in pairwise(split.groups)) == len(order) - 1
        return [children[branch] for branch in order] if are_ranges else []
    return [] if split.kind == Kind.EQUALS else children[: len(children) - split.gap_branch]
