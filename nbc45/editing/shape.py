"""A tree without its counts, in the columns' own values, so that it holds for any fit."""

from typing import Literal, Self

from msgspec import Struct

from nbc45.editing.paths import Value, storable
from nbc45.learning.recounting import rule_of
from nbc45.tree import Kind, Tree
from nbc45.tree.tree import Maker

#: A larger tree's shape is worked out only on request, and not kept after each edit.
MOST_NODES_KEPT = 1_000


class ShapePart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A node. A test with none of the four kinds of value asks whether there is one."""

    column: str | None = None  # a leaf has none
    cuts: tuple[Value, ...] = ()
    each: tuple[Value, ...] = ()  # categories, with a branch each
    groups: tuple[tuple[Value, ...], ...] = ()
    equals: Value | None = None
    missing: Literal["own", "shared"] | int = "shared"
    maker: Maker = "learner"
    label: Value | None = None  # if given by hand
    name: str = ""
    note: str = ""

    @classmethod
    def of(cls, tree: Tree, node: int) -> Self:
        name, note = tree.caption(node)
        if tree.is_leaf[node]:
            label = tree.classes.labels[tree.relabel[node]] if tree.relabel[node] >= 0 else None
            return cls(label=None if label is None else storable(label), name=name, note=note)
        split = tree.split(node)
        column, kind = tree.schema.columns[split.feature], split.kind
        cuts = (split.threshold,) if kind == Kind.THRESHOLD else split.edges
        groups: list[list[Value]] = [[] for _ in range(max(split.groups, default=-1) + 1)]
        for category, branch in zip(column.categories, split.groups, strict=False):
            groups[branch].append(storable(category))
        gaps: Literal["own", "shared"] = "own" if split.gap_branch else "shared"
        return cls(
            column.name,
            tuple(storable(column.value(cut)) for cut in cuts),
            tuple(map(storable, column.categories)) if kind == Kind.MULTIWAY else (),
            tuple(map(tuple, groups)),
            storable(column.value(split.threshold)) if kind == Kind.EQUALS else None,
            gaps if split.gap_side is None else split.gap_side,
            tree.made_by(node),
            name=name,
            note=note,
        )

    @property
    def n_branches(self) -> int:
        if self.column is None:
            return 0
        n_known = len(self.each or self.groups) or 1 + len(self.cuts) + (self.equals is not None)
        return n_known + (self.missing == "own")


class Shape(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that a person has made of a tree."""

    parts: tuple[ShapePart, ...]  # level by level
    event: Value | None = None
    classes: tuple[Value, ...] = ()  # the order of `rule`
    rule: tuple[tuple[float, ...], ...] = ()  # see `rule_of`

    @classmethod
    def of(cls, tree: Tree) -> Self:
        nodes = sorted(tree.preorder.tolist(), key=tree.depth.__getitem__)
        labels, rule = tuple(map(storable, tree.classes.labels)), rule_of(tree)
        return cls(
            tuple(ShapePart.of(tree, node) for node in nodes),
            None if tree.named_event is None else labels[tree.named_event],
            () if rule is None else labels,
            () if rule is None else tuple(map(tuple, rule.tolist())),
        )

    @classmethod
    def to_keep(cls, tree: Tree) -> Self | None:
        return cls.of(tree) if len(tree.preorder) <= MOST_NODES_KEPT else None
