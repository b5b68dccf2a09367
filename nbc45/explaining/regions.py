"""What a tree predicts over two ordered columns, with the others held at one row's values."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Column
from nbc45.tree import Kind, Tree
from nbc45.tree.routing import leaf_of, predict, visits


@dataclass(frozen=True)
class Tiling:
    """Boxes that fill a plane. Each takes its upper edges, as a test takes its threshold."""

    boxes: Floats  # by box, axis, and lower or upper edge
    leaves: Ints  # if a held value is a gap, the heaviest of those that it reaches
    labels: Ints


def column_of(X: Matrix, feature: int) -> Floats:
    part = X[:, [feature]]
    return np.asarray(part.toarray() if sparse.issparse(part) else part, float).ravel()


def _typical(column: Column, values: Floats) -> float:
    """The commonest category, or the lower median; a gap if there are only gaps."""
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return np.nan
    if column.kind != "nominal":
        return float(known[(len(known) - 1) // 2])
    codes, counts = np.unique(known, return_counts=True)
    return float(codes[np.argmax(counts)])


def largest_test(tree: Tree, axes: tuple[int, int]) -> int:
    """The node with the most rows that tests either column; the root if none does."""
    tests = tree.inner[np.isin(tree.feature[tree.inner], axes)]
    return int(tests[np.argmax(tree.weight[tests])]) if len(tests) else 0


def typical_at(tree: Tree, node: int, X: Matrix, features: list[int]) -> dict[int, float]:
    """Typical values of the rows that reach a node, so that they lead there too."""
    there = np.flatnonzero(np.diff(visits(tree, X, np.array([node]))[0]))
    rows = X[there] if len(there) else X
    return {j: _typical(tree.schema.columns[j], column_of(rows, j)) for j in features}


def tiling(tree: Tree, axes: tuple[int, int], plane: Floats, held: dict[int, float]) -> Tiling:
    """Send a corner of each box down the tree, and halve the box at the first test that cuts it.

    The tree's own routing finds the way, so the regions cannot disagree with its predictions.
    """
    cuts = {
        node: (axes.index(tree.feature[node]), _cuts(tree, node))
        for node in tree.inner[np.isin(tree.feature[tree.inner], axes)].tolist()
    }
    whole: list[Floats] = []
    boxes = [plane]
    while boxes:
        starts, nodes, _ = visits(tree, _corners(tree, axes, np.array(boxes), held))
        halves = []
        for box, way in zip(boxes, np.split(nodes, starts[1:-1]), strict=True):
            met, edges = (cuts[node] for node in way.tolist() if node in cuts), box.tolist()
            within = ((a, c) for a, each in met for c in each if edges[a][0] < c < edges[a][1])
            if first := next(within, None):
                (axis, cut), lower, upper = first, box.copy(), box.copy()
                lower[axis, 1] = upper[axis, 0] = cut
                halves += [lower, upper]
            else:
                whole.append(box)
        boxes = halves
    corners = _corners(tree, axes, np.array(whole), held)
    return Tiling(np.array(whole), leaf_of(tree, corners), predict(tree, corners))


def _cuts(tree: Tree, node: int) -> tuple[float, ...]:
    split = tree.split(node)
    if split.kind == Kind.GROUPS:  # the levels of an ordinal column
        return tuple(np.flatnonzero(np.diff(split.groups)).astype(float).tolist())
    return (split.threshold,) if split.kind == Kind.THRESHOLD else split.edges


def _corners(tree: Tree, axes: tuple[int, int], boxes: Floats, held: dict[int, float]) -> Matrix:
    """A row for each box. It is sparse, since the table may be very wide."""
    values = np.column_stack([boxes[:, :, 1], np.tile([*held.values()], (len(boxes), 1))])
    rows, places = np.indices(values.shape).reshape(2, -1)
    cells = values.ravel(), (rows, np.array([*axes, *held])[places])
    return sparse.csr_array(cells, (len(boxes), len(tree.schema.columns)))
