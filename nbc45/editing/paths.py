"""Naming a node by the branches that lead to it, which outlive its id when a tree is refitted."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from numbers import Integral
from typing import Any, Self, TypeAlias

from msgspec import Struct, structs

from nbc45.data import Column, nearest
from nbc45.data.spellings import likeness
from nbc45.language import speaking, tr
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition, branch_condition, child_conditions

#: A value of a column or a class, as JSON can hold it.
Value: TypeAlias = bool | int | float | str


def storable(value: Any) -> Value:
    """A value itself if JSON can hold it, and otherwise its text."""
    if hasattr(value, "dtype") and value.shape == () and value.dtype.kind in "biufU":
        value = value.item()
    is_finite = not isinstance(value, float) or math.isfinite(value)
    return value if type(value) in (bool, int, float, str) and is_finite else str(value)


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A `Condition` in the column's own values, so that it holds for any fit and any language."""

    column: str
    above: Value | None = None
    at_most: Value | None = None
    among: tuple[Value, ...] | None = None
    apart_from: tuple[Value, ...] = ()
    missing: bool = False
    or_missing: bool = False

    @classmethod
    def of(cls, condition: Condition) -> Self:
        column = condition.column

        def value(code: float | None) -> Value | None:
            return None if code is None else storable(column.value(code))

        def values(codes: Sequence[int]) -> tuple[Value, ...]:
            return tuple(sorted((storable(column.value(code)) for code in codes), key=str))

        return cls(
            column.name,
            value(condition.above),
            value(condition.at_most),
            None if condition.among is None else values(condition.among),
            values(condition.apart_from),
            condition.missing,
            condition.or_missing,
        )

    def spelled_as(self, column: Column) -> Self:
        """The commonest spelling of a category may differ from one fit to another."""

        def usual(value: Value) -> Value:
            code = column.by_likeness.get(likeness(value)) if isinstance(value, str) else None
            return value if code is None else storable(column.value(code))

        def each(values: tuple[Value, ...]) -> tuple[Value, ...]:
            return tuple(sorted(map(usual, values), key=str))

        return structs.replace(
            self, among=self.among and each(self.among), apart_from=each(self.apart_from)
        )


#: The turns from the root down. One that was typed is text until its edit has been made.
Path: TypeAlias = tuple[Turn | str, ...]
#: A node's id, or the conditions that lead to it: as a list, or as one text joined by " and ".
NodeRef: TypeAlias = int | str | Sequence[str]


class Paths:
    """The paths of one tree. A test's branches are named when first needed."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._turns: dict[int, dict[int, Turn]] = {}
        self._conditions: dict[int, dict[int, Condition]] = {}

    def of(self, node: int) -> Path:
        steps = pairwise(self._tree.lineage(node))
        return tuple(self._turns_at(above)[below] for above, below in steps)

    def worded(self, node: int) -> list[str]:
        steps = pairwise(self._tree.lineage(node))
        return [str(self._conditions_at(above)[below]) for above, below in steps]

    def follow(self, path: Sequence[Turn | str]) -> int:
        """The node that a path leads to."""
        node = 0
        for turn in path:
            if isinstance(turn, str):
                child = self._wordings_at(node).get(turn)
            else:
                child = self._child_by(node, turn)
            if child is None:
                raise self._dead_end(node, turn)
            node = child
        return node

    def locate(self, node: Any) -> int:
        """The id of a node as a user gives it; see `NodeRef`."""
        if isinstance(node, Integral) and not isinstance(node, bool):
            if not 0 <= int(node) < len(self._tree.nodes) or self._tree.depth[int(node)] < 0:
                raise ValueError(
                    tr("There is no node {node} in this tree; nodes() lists the ids.", node=node)
                )
            return int(node)
        if isinstance(node, str):
            return self._follow_text(node)
        if isinstance(node, Collection) and all(isinstance(step, str) for step in node):
            return self.follow([step for step in node if step])  # the root's condition is ""
        raise TypeError(f"A node is an id or a list of conditions, not {node!r:.60}.")

    def name(self, node: int) -> str:
        """A node as messages call it."""
        if not node:
            return tr("the root")
        return tr("node {node} ({condition})", node=node, condition=self.worded(node)[-1])

    def _child_by(self, node: int, turn: Turn) -> int | None:
        children = {own: child for child, own in reversed(self._turns_at(node).items())}
        if children and turn not in children:
            turn = turn.spelled_as(self._tree.schema.columns[self._tree.split(node).feature])
        return children.get(turn)

    def _follow_text(self, text: str) -> int:
        """A name may hold " and " too, so the text is cut only where a condition ends."""
        node, text = 0, text.replace(f" {tr('and')} ", " and ")
        while text:
            wordings = self._wordings_at(node)
            fitting = [each for each in wordings if f"{text} and ".startswith(f"{each} and ")]
            if not fitting:
                raise self._dead_end(node, text)
            longest = max(fitting, key=len)
            node, text = wordings[longest], text[len(longest) :].removeprefix(" and ")
        return node

    def _dead_end(self, node: int, turn: Turn | str) -> ValueError:
        text = turn if isinstance(turn, str) else _in_brief(turn)
        where = {"branch": text, "node": self.name(node)}
        if self._tree.is_leaf[node]:
            return ValueError(tr("There is no branch {branch!r}: {node} is a leaf.", **where))
        hint = nearest(text, map(str, self._conditions_at(node).values()))
        return ValueError(
            tr("There is no branch {branch!r} under {node}{hint}", **where, hint=hint)
        )

    def _turns_at(self, node: int) -> dict[int, Turn]:
        if node not in self._turns:
            self._turns[node] = {child: Turn.of(c) for child, c in self._tested_at(node).items()}
        return self._turns[node]

    def _wordings_at(self, node: int) -> dict[str, int]:
        """The children by every text that may be typed for them, in English or as now spoken."""
        named = [*self._tested_at(node).items(), *self._conditions_at(node).items()]
        named += [(child, replace(c, or_missing=False)) for child, c in named if c.or_missing]
        with speaking("en"):
            english = {str(condition): child for child, condition in named}
        return {str(condition): child for child, condition in named} | english

    def _conditions_at(self, node: int) -> dict[int, Condition]:
        if node not in self._conditions:
            is_leaf = self._tree.is_leaf[node]
            self._conditions[node] = {} if is_leaf else child_conditions(self._tree, node)
        return self._conditions[node]

    def _tested_at(self, node: int) -> dict[int, Condition]:
        """The conditions as the test has them, with any categories that cannot come so far."""
        tree = self._tree
        if tree.is_leaf[node]:
            return {}
        split, children = tree.split(node), enumerate(tree.children(node))
        return {child: branch_condition(split, branch, tree.schema) for branch, child in children}


def _in_brief(turn: Turn) -> str:
    """For a turn that this tree lacks, and perhaps has no column for."""
    signs = {">": turn.above, "<=": turn.at_most}
    for sign, values in (("=", turn.among), ("!=", turn.apart_from)):
        signs[sign] = ", ".join(map(str, values)) if values else None
    demands = [f"{sign} {value}" for sign, value in signs.items() if value is not None]
    return " ".join([turn.column, *(demands or ["= ?"] * turn.missing)])
