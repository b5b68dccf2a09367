"""The weakest-link sequence of a tree (Breiman, Friedman, Olshen and Stone, 1984)."""

import heapq

import numpy as np

from nbc45.arrays import Floats
from nbc45.tree import Tree


def critical_alphas(tree: Tree, cost: Floats) -> Floats:
    """For each inner node, the least alpha at which it stops being a test: at most its parent's.

    `cost` is each node's as a leaf.

    This gives the whole weakest-link sequence in one pass from the leaves up. A link is a set of
    tests that go together, at the alpha of cost saved per leaf added. Each node starts a link, and
    takes in the links below it that would otherwise outlast it.
    """
    parent, inner = tree.parent.tolist(), tree.inner.tolist()
    savings = (cost - tree.sum_children(cost)).tolist()
    n_children = tree.n_children.tolist()
    alphas = [0.0] * len(cost)
    heaps: dict[int, list[tuple[float, float, int]]] = {}  # links under a node, strongest on top
    for node in reversed(inner):
        links, saved, added = heaps.pop(node, []), max(savings[node], 0.0), n_children[node] - 1
        while links and -links[0][0] > saved / added:
            _, more_saved, more_added = heapq.heappop(links)
            saved, added = saved + more_saved, added + more_added
        alphas[node] = saved / added
        heapq.heappush(links, (-alphas[node], saved, added))
        fewer, more = sorted((links, heaps.get(parent[node], [])), key=len)
        for link in fewer:
            heapq.heappush(more, link)
        heaps[parent[node]] = more
    for node in inner[1:]:
        alphas[node] = min(alphas[node], alphas[parent[node]])
    return np.array(alphas)
