"""A tree at one moment of editing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from nbc45.editing.paths import Paths
from nbc45.language import tr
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
    edits: tuple[Any, ...] = ()  # the `Edit`s that made it
    before: "Draft | None" = field(default=None, repr=False)  # without the last of them

    @classmethod
    def of(cls, tree: Tree) -> Self:
        return cls(tree, Paths(tree))

    def tree(self) -> Tree:
        """The tree that predicts."""
        tree = self.unpruned.pruned(self.pruned) if self.pruned else self.unpruned
        for leaf, label in self.labels.items():
            tree = tree.relabelled(leaf, label)
        return tree

    def chain(self) -> list["Draft"]:
        """The unedited draft, and the draft after each edit."""
        drafts = [self]
        while drafts[-1].before:
            drafts.append(drafts[-1].before)
        return drafts[::-1]

    def differs_from(self, start: "Draft") -> bool:
        """Whether the edits add up to a change in how an unedited draft predicts."""
        mine, theirs = self.unpruned, start.unpruned
        is_same = mine.nodes is theirs.nodes and mine.worth is theirs.worth
        return bool(self.pruned or self.labels or not is_same)

    def is_leaf(self, node: int) -> bool:
        return node in self.pruned or bool(self.unpruned.is_leaf[node])

    def hider_of(self, node: int) -> int | None:
        """The highest pruned node above a node, if there is one."""
        return next((n for n in self.unpruned.lineage(node)[:-1] if n in self.pruned), None)

    def in_sight(self, node: int) -> int:
        """The node, unless it lies under a pruned one."""
        if (hider := self.hider_of(node)) is not None:
            raise ValueError(
                tr(
                    "Node {node} lies under {above}, which is pruned. Restore that first.",
                    node=node,
                    above=self.paths.name(hider),
                )
            )
        return node

    def leaf(self, node: int) -> int:
        """The node, if it is a leaf in sight."""
        if not self.is_leaf(self.in_sight(node)):
            name = self.paths.name(node)
            raise ValueError(
                tr("This is for a leaf, and {node} is not one. Prune it first.", node=name)
            )
        return node

    def pruned_as(self, smaller: Tree) -> Self:
        """The draft with the leaves of a tree that was pruned from it."""
        return self.with_pruned(smaller.leaves[~self.unpruned.is_leaf[smaller.leaves]].tolist())

    def with_pruned(self, nodes: Iterable[int]) -> Self:
        pruned = self.pruned.union(nodes)
        return self if pruned == self.pruned else replace(self, pruned=pruned)

    def unlabelled(self, node: int) -> Self:
        return replace(self, labels={n: label for n, label in self.labels.items() if n != node})

    def opened(self, node: int) -> Self:
        """The draft with nothing laid over a node."""
        return replace(self.unlabelled(node), pruned=self.pruned - {node})

    def over(self, unpruned: Tree, moves: Mapping[int, int] | None = None) -> Self:
        """The same prunes and labels over a reshaped tree, where their nodes are still in it."""
        depth, moves = unpruned.depth, moves or {}
        pruned = (moves.get(node, node) for node in self.pruned)
        labels = {moves.get(leaf, leaf): label for leaf, label in self.labels.items()}
        return replace(
            self,
            unpruned=unpruned,
            paths=Paths(unpruned),
            pruned=frozenset(n for n in pruned if depth[n] >= 0 and not unpruned.is_leaf[n]),
            labels={leaf: label for leaf, label in labels.items() if depth[leaf] >= 0},
        )
