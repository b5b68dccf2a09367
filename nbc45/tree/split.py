"""One test on one feature, apart from any tree."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Schema
from nbc45.kernels.nodes import BLANK_LEAF, Kind, Node, Nodes


@dataclass(frozen=True)
class Split:
    """A test, in encoded values. `Kind` says which fields each kind of test reads."""

    kind: Kind
    feature: int
    threshold: float = 0.0  # for EQUALS, the category's code
    groups: tuple[int, ...] = ()  # the branch of each category
    edges: tuple[float, ...] = ()
    gap_branch: bool = False  # gaps take one more, last branch instead of being shared out
    gap_side: int | None = None  # or they join this ordinary branch

    @classmethod
    def of(cls, node: Node, lookup: Floats, schema: Schema) -> Self:
        """The test that a node's record holds."""
        kind, feature, gap_branch = Kind(node["kind"]), int(node["feature"]), node["gap_branch"]
        own = lookup[node["lookup_at"] :]
        n_groups = len(schema.columns[feature].categories) if kind == Kind.GROUPS else 0
        n_edges = node["n_children"] - 1 - gap_branch if kind == Kind.INTERVALS else 0
        return cls(
            kind,
            feature,
            float(node["threshold"]) if kind in (Kind.THRESHOLD, Kind.EQUALS) else 0.0,
            tuple(map(int, own[:n_groups])),
            tuple(own[:n_edges].tolist()),
            bool(gap_branch),
            None if node["gap_side"] < 0 else int(node["gap_side"]),
        )

    @property
    def thresholds(self) -> tuple[float, ...]:
        """In ascending order; none if the test is not by order."""
        return (self.threshold,) if self.kind == Kind.THRESHOLD else self.edges

    def n_branches(self, schema: Schema) -> int:
        n_known = {
            Kind.MULTIWAY: len(schema.columns[self.feature].categories),
            Kind.GROUPS: max(self.groups, default=0) + 1,
            Kind.INTERVALS: len(self.edges) + 1,
            Kind.KNOWN: 1,
        }.get(self.kind, 2)
        return n_known + self.gap_branch

    def record(self, schema: Schema) -> tuple[Nodes, Floats]:
        """This test as an array of one node, and the `lookup` that it reads."""
        node = BLANK_LEAF.reshape(1).copy()
        node["kind"], node["feature"], node["threshold"] = self.kind, self.feature, self.threshold
        node["gap_branch"], node["n_children"] = self.gap_branch, self.n_branches(schema)
        node["gap_side"] = -1 if self.gap_side is None else self.gap_side
        return node, np.array(self.groups or self.edges, np.float64)
