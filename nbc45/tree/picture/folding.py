"""Which nodes a picture shows, and which it folds together."""

import heapq
import math
from collections import defaultdict
from dataclasses import dataclass, field

from nbc45.tree.tree import Tree

_LONG_SPLIT = 8  # past this many branches with rows, leaves of one class share a box


@dataclass
class Box:
    """One node, or siblings folded together."""

    nodes: list[int]
    depth: int
    children: list["Box"] = field(default_factory=list)


def unfold(tree: Tree, max_boxes: float = math.inf, max_depth: float = math.inf) -> list[Box]:
    """Open the heaviest nodes first, while there is room. Parents come before their children."""
    boxes = [Box([0], 0)]
    closed = [(0.0, 0)]  # minus the weight, and the place in `boxes`
    while closed:
        box = boxes[heapq.heappop(closed)[1]]
        room = max_boxes - len(boxes)
        if len(box.nodes) > 1 or tree.is_leaf[box.nodes[0]] or box.depth >= max_depth or room < 2:
            continue
        groups = _sibling_groups(tree, box.nodes[0])
        if len(groups) > room:
            groups = _heaviest(tree, groups, int(room))
        box.children = [Box(group, box.depth + 1) for group in groups]
        for child in box.children:
            heapq.heappush(closed, (-tree.weight[child.nodes[0]], len(boxes)))
            boxes.append(child)
    return boxes


def _sibling_groups(tree: Tree, node: int) -> list[list[int]]:
    """A node's children, one to a group but for the empty ones and long runs of one class."""
    children = tree.children(node)
    is_long = len(children) - tree.is_empty[children.start : children.stop].sum() > _LONG_SPLIT
    groups = defaultdict(list)
    for child in children:
        if tree.is_empty[child]:
            groups[True, -1 - tree.label[child]].append(child)
        else:
            is_run = is_long and tree.is_leaf[child]
            groups[False, -1 - tree.label[child] if is_run else child].append(child)
    return sorted(groups.values(), key=lambda group: bool(tree.is_empty[group[0]]))


def _heaviest(tree: Tree, groups: list[list[int]], room: int) -> list[list[int]]:
    """The heaviest groups in their order, and then all the others as one."""
    ranked = sorted(groups, key=lambda group: -tree.weight[group].sum())
    rest = sorted(node for group in ranked[room - 1 :] for node in group)
    return [*sorted(ranked[: room - 1]), rest]
