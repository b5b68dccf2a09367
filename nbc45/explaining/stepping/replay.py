"""A method's decisions about a tree, to go through one by one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from nbc45.explaining.explanation import CandidateRow
from nbc45.tree import Tree

Action: TypeAlias = Literal["split", "stop", "prune", "raise", "keep"]


@dataclass(frozen=True)
class Move:
    """One decision."""

    node: int
    action: Action
    feature: str  # of the test that is at stake, if there is one
    reason: str
    figures: dict[str, float | str]  # by the names of their columns in the table of steps
    candidates: list[CandidateRow] = field(default_factory=list)


class Replay(ABC):
    """A move is worded only when it is asked for, so a large tree opens at once."""

    tree: Tree
    #: The node of each move.
    nodes: list[int]
    #: The names of the moves' figures.
    columns: tuple[str, ...]

    @abstractmethod
    def move(self, at: int) -> Move: ...

    @abstractmethod
    def tree_after(self, n_moves: int) -> Tree: ...

    def moves(self) -> list[Move]:
        return [self.move(at) for at in range(len(self.nodes))]

    def _feature(self, node: int) -> str:
        return "" if self.tree.is_leaf[node] else self.tree.schema.names[self.tree.feature[node]]
