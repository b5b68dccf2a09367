"""A tree at one moment of editing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from nbc45.editing.edits import Edit
from nbc45.editing.paths import Paths
from nbc45.tree import Tree


@dataclass(frozen=True, eq=False)
class Draft:
    """A tree with prunes and labels laid over it, so that they can be lifted again.

    Drafts are immutable and share their trees, which makes a long history cheap.
    """

    unpruned: Tree
    paths: Paths
    pruned: frozenset[int] = frozenset()
    labels: Mapping[int, int] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    resized_from: "Draft | None" = None  # where the size slider started, if it was the last edit

    @classmethod
    def of(cls, tree: Tree) -> Self:
        return cls(tree, Paths(tree))

    def tree(self) -> Tree:
        """The tree that predicts."""
        tree = self.unpruned.pruned(self.pruned) if self.pruned else self.unpruned
        for leaf, label in self.labels.items():
            tree = tree.relabelled(leaf, label)
        return tree

    @property
    def slider_start(self) -> "Draft":
        """The draft that a move of the size slider starts from."""
        return self.resized_from or self

    def is_leaf(self, node: int) -> bool:
        return node in self.pruned or bool(self.unpruned.is_leaf[node])

    def check_in_sight(self, node: int) -> None:
        """Refuse a node that lies under a pruned one."""
        for above in self.unpruned.lineage(node)[:-1]:
            if above in self.pruned:
                raise ValueError(
                    f"Node {node} lies under {self.paths.name(above)}, which is pruned. "
                    "Restore that first."
                )

    def check_leaf(self, node: int, edited: str) -> None:
        self.check_in_sight(node)
        if not self.is_leaf(node):
            name = self.paths.name(node)
            raise ValueError(f"Only a leaf can be {edited}, and {name} is not one. Prune it first.")

    def pruned_as(self, smaller: Tree) -> Self:
        """The draft with the leaves of a tree that was pruned from it."""
        return self.with_pruned(smaller.leaves[~self.unpruned.is_leaf[smaller.leaves]].tolist())

    def with_pruned(self, nodes: Iterable[int]) -> Self:
        pruned = self.pruned.union(nodes)
        return self if pruned == self.pruned else replace(self, pruned=pruned)

    def opened(self, node: int) -> Self:
        """The draft with nothing laid over a node."""
        labels = {leaf: label for leaf, label in self.labels.items() if leaf != node}
        return replace(self, pruned=self.pruned - {node}, labels=labels)

    def over(self, unpruned: Tree) -> Self:
        """The same prunes and labels over a reshaped tree, where their nodes are still in it."""
        depth = unpruned.depth
        return replace(
            self,
            unpruned=unpruned,
            paths=Paths(unpruned),
            pruned=frozenset(n for n in self.pruned if depth[n] >= 0 and not unpruned.is_leaf[n]),
            labels={leaf: label for leaf, label in self.labels.items() if depth[leaf] >= 0},
        )
