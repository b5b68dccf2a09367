"""What it takes to go down a branch, and the one wording of that."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from nbc45.arrays import Bools, Floats
from nbc45.data import Column, Schema
from nbc45.kernels.nodes import Kind
from nbc45.language import tr
from nbc45.tree.single_precision import as_compared
from nbc45.tree.split import Split
from nbc45.tree.tree import Tree


@dataclass(frozen=True)
class Condition:
    """A demand on one column, in encoded values. One with no field set asks only for a value."""

    column: Column
    above: float | None = None  # x > above
    at_most: float | None = None  # x <= at_most
    among: tuple[int, ...] | None = None  # x is one of these categories
    apart_from: tuple[int, ...] = ()  # x is none of these
    missing: bool = False  # x is a gap
    or_missing: bool = False  # a gap meets it too

    def __str__(self) -> str:
        """Such as `age <= 30`, `30 < age <= 40` or `outlook = sunny`."""
        if self.above is not None and self.at_most is not None:
            low, high = self._text(self.above), self._text(self.at_most)
            return self._with_gaps(f"{low} < {self.column.name} <= {high}")
        if self.missing:
            return tr("{column} is missing", column=self.column.name)
        if not (words := self._words()):
            return self._with_gaps(tr("{column} is known", column=self.column.name))
        return self._with_gaps(f"{self.column.name} {' '.join(words)}")

    @property
    def edge(self) -> str:
        """The wording beside a branch, where the column's name is already in sight."""
        if self.missing:
            return tr("missing")
        if not (words := self._words()):
            return self._with_gaps(tr("known"))
        return self._with_gaps(words[1] if words[0] == "=" else " ".join(words))

    def __and__(self, other: "Condition") -> Self:
        """Both demands on the same column as one."""
        if self.missing or other.missing:
            if all(each.missing or each.or_missing for each in (self, other)):
                return type(self)(self.column, missing=True)
            return type(self)(self.column, among=())  # no row meets both
        if any(each.among is not None or each.apart_from for each in (self, other)):
            self, other = self.spelled_out(), other.spelled_out()
        barred = tuple(sorted({*self.apart_from, *other.apart_from}))
        sets = [set(among) for among in (self.among, other.among) if among is not None]
        both = replace(
            self,
            above=max((x for x in (self.above, other.above) if x is not None), default=None),
            at_most=min((x for x in (self.at_most, other.at_most) if x is not None), default=None),
            among=tuple(sorted(set.intersection(*sets).difference(barred))) if sets else None,
            apart_from=() if sets else barred,
            or_missing=self.or_missing and other.or_missing,
        )
        is_void = both.among == () or (both.size == 2 and both.above >= both.at_most)  # type: ignore[operator]
        return type(self)(self.column, missing=True) if is_void and both.or_missing else both

    @property
    def size(self) -> int:
        """How many conditions this counts as: each bound is one, and so is a set of categories."""
        return 1 + (self.above is not None and self.at_most is not None)

    def met_by(self, values: Floats) -> Bools:
        """Which of the column's encoded values meet it."""
        is_gap = np.isnan(values)
        met = is_gap.copy() if self.missing else ~is_gap
        if self.above is not None:
            met &= values > self.above
        if self.at_most is not None:
            met &= values <= self.at_most
        if self.among is not None:
            met &= np.isin(values, self.among)
        for code in self.apart_from:
            met &= values != code
        return met | is_gap if self.or_missing else met

    def spelled_out(self) -> Self:
        """The same demand, with a range of ordered categories listed."""
        if not self.column.categories or (self.above is None and self.at_most is None):
            return self
        low = -1 if self.above is None else self.above
        high = len(self.column.categories) if self.at_most is None else self.at_most
        codes = tuple(code for code in range(len(self.column.categories)) if low < code <= high)
        return replace(self, above=None, at_most=None, among=codes)

    def _text(self, bound: float) -> str:
        is_plain = self.column.kind == "numeric" and self.column.origin is None
        return self.column.text(as_compared(bound) if is_plain else bound)

    def _with_gaps(self, text: str) -> str:
        return tr("{condition} or missing", condition=text) if self.or_missing else text

    def _words(self) -> tuple[str, str] | None:
        """An operator and what it compares with; None if any value will do."""
        text = self._text
        if self.above is not None and self.at_most is not None:
            return tr("in"), f"({text(self.above)}, {text(self.at_most)}]"
        if self.at_most is not None:
            return "<=", text(self.at_most)
        if self.above is not None:
            return ">", text(self.above)
        if self.among is not None:
            return self._listing(self.among, "=", tr("in"))
        if self.apart_from:
            return self._listing(self.apart_from, "!=", tr("not in"))
        return None

    def _listing(self, codes: tuple[int, ...], one: str, many: str) -> tuple[str, str]:
        names = ", ".join(map(self.column.text, codes))
        return (one, names) if len(codes) == 1 else (many, f"{{{names}}}")


def branch_condition(split: Split, branch: int, schema: Schema) -> Condition:
    """The condition on one branch of a test."""
    column = schema.columns[split.feature]
    if split.gap_branch and branch == split.n_branches(schema) - 1:
        return Condition(column, missing=True)
    on_values = _on_values(split, branch, column)
    return replace(on_values, or_missing=True) if branch == split.gap_side else on_values


def _on_values(split: Split, branch: int, column: Column) -> Condition:
    match split.kind:
        case Kind.THRESHOLD | Kind.INTERVALS:
            edges = (None, *(split.edges or (split.threshold,)), None)
            return Condition(column, above=edges[branch], at_most=edges[branch + 1])
        case Kind.MULTIWAY:
            return Condition(column, among=(branch,))
        case Kind.EQUALS:
            code = (int(split.threshold),)
            return Condition(column, apart_from=code) if branch else Condition(column, among=code)
        case Kind.GROUPS:
            codes = tuple(code for code, group in enumerate(split.groups) if group == branch)
            return Condition(column, among=codes)
    return Condition(column)


def child_conditions(tree: Tree, node: int) -> dict[int, Condition]:
    """The condition that leads to each child of an inner node."""
    return dict(zip(tree.children(node), narrowed(tree, node, tree.split(node)), strict=True))


def narrowed(tree: Tree, node: int, split: Split) -> list[Condition]:
    """The conditions of a test at a node. A group lists only categories that can come there."""
    branches = range(split.n_branches(tree.schema))
    found = [branch_condition(split, branch, tree.schema) for branch in branches]
    if split.kind != Kind.GROUPS:
        return found
    possible = set(reaching(tree, node, split.feature))
    kept = (tuple(code for code in each.among or () if code in possible) for each in found)
    return [replace(c, among=codes) if codes else c for c, codes in zip(found, kept, strict=True)]


def reaching(tree: Tree, node: int, feature: int) -> list[int]:
    """The categories of a feature that the tests above a node let through."""
    codes = list(range(len(tree.schema.columns[feature].categories)))
    for above, below in pairwise(tree.lineage(node)):
        if tree.feature[above] == feature:
            branch = below - tree.children(above).start
            met = branch_condition(tree.split(above), branch, tree.schema).spelled_out()
            allowed = set(codes if met.among is None else met.among) - set(met.apart_from)
            codes = [code for code in codes if code in allowed]
    return codes


def conditions(tree: Tree) -> dict[int, Condition]:
    """The condition that leads to each node in reach, the root aside."""
    found: dict[int, Condition] = {}
    for node in tree.inner.tolist():
        found.update(child_conditions(tree, node))
    return found


def path(tree: Tree, node: int) -> list[Condition]:
    """The conditions from the root down to a node."""
    lineage = tree.lineage(node)
    return [
        branch_condition(tree.split(parent), child - tree.children(parent).start, tree.schema)
        for parent, child in pairwise(lineage)
    ]


def merged(path: list[Condition]) -> list[Condition]:
    """A path as a rule: one condition for each column, in order of first use."""
    by_column: dict[str, Condition] = {}
    for condition in path:
        earlier = by_column.get(condition.column.name)
        by_column[condition.column.name] = earlier & condition if earlier else condition
    return list(by_column.values())
