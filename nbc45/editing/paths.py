"""Naming a node by the conditions that lead to it, which outlive its id when a tree is refitted."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any, TypeAlias

from nbc45.data import nearest
from nbc45.tree import Tree
from nbc45.tree.conditions import child_conditions

#: A node's id, or the conditions that lead to it: as a list, or as one text joined by " and ".
NodeRef: TypeAlias = int | str | Sequence[str]


class Paths:
    """The paths of one tree. Each test is put into words when first needed."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._wordings: dict[int, dict[int, str]] = {}

    def of(self, node: int) -> list[str]:
        """The conditions from the root down to a node."""
        return [self._branches(above)[below] for above, below in pairwise(self._tree.lineage(node))]

    def follow(self, path: Sequence[str]) -> int:
        """The node that a path leads to."""
        node = 0
        for condition in path:
            if self._tree.is_leaf[node]:
                raise ValueError(f"There is no branch {condition!r}: {self.name(node)} is a leaf.")
            children = {text: child for child, text in self._branches(node).items()}
            if condition not in children:
                raise ValueError(
                    f"There is no branch {condition!r} under {self.name(node)}"
                    f"{nearest(condition, children)}"
                )
            node = children[condition]
        return node

    def locate(self, node: Any) -> int:
        """The id of a node as a user gives it; see `NodeRef`."""
        if isinstance(node, Integral) and not isinstance(node, bool):
            if not 0 <= int(node) < len(self._tree.nodes) or self._tree.depth[int(node)] < 0:
                raise ValueError(f"There is no node {node} in this tree; nodes() lists the ids.")
            return int(node)
        if isinstance(node, str):
            return self._follow_text(node)
        if isinstance(node, Collection) and all(isinstance(step, str) for step in node):
            return self.follow([step for step in node if step])  # the root's condition is ""
        raise TypeError(f"A node is an id or a list of conditions, not {node!r:.60}.")

    def name(self, node: int) -> str:
        """A node as messages call it."""
        return f"node {node} ({self.of(node)[-1]})" if node else "the root"

    def _follow_text(self, text: str) -> int:
        """A name may hold " and " too, so the text is cut only where a condition ends."""
        node, path = 0, []
        while text and not self._tree.is_leaf[node]:
            branches = self._branches(node)
            fitting = [c for c in branches if f"{text} and ".startswith(f"{branches[c]} and ")]
            if not fitting:
                break
            node = max(fitting, key=lambda child: len(branches[child]))
            path.append(branches[node])
            text = text[len(branches[node]) :].removeprefix(" and ")
        return self.follow([*path, text]) if text else node

    def _branches(self, node: int) -> dict[int, str]:
        if node not in self._wordings:
            branches = child_conditions(self._tree, node)
            self._wordings[node] = {child: str(condition) for child, condition in branches.items()}
        return self._wordings[node]
