"""The shape of a tree as nested conditionals, which the Python and SQL exports share."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from nbc45.tree import Tree
from nbc45.tree.conditions import Condition, conditions

#: A deeper tree is flattened, since parsers limit nesting. SQLite's has room for this much.
MAX_NESTING = 10


class Arm(NamedTuple):
    """One branch of a conditional, `level` conditionals deep."""

    level: int
    condition: Condition
    node: int  # where it leads; for leaves merged into one arm, the first
    runs_on: bool = False  # the node's own arms follow at the same level, for the rows left


def branches(tree: Tree) -> dict[int, Condition]:
    """The condition that leads to each node, with a range of ordered levels spelled out."""
    return {node: condition.spelled_out() for node, condition in conditions(tree).items()}


def outline(tree: Tree, leading_to: dict[int, Condition], answers: list[Any]) -> Iterator[Arm]:
    """The arms in reading order.

    In a deep tree, each test's largest subtree comes last and runs on at the same level. Every
    other subtree has at most half the leaves, so the nesting is at most log2 of their number.
    """
    n_leaves = tree.sum_leaves(tree.is_leaf) if tree.depth.max() > MAX_NESTING else None
    stack = _arms(tree, 0, 0, leading_to, answers, n_leaves)[::-1]
    while stack:
        arm = stack.pop()
        yield arm
        if not tree.is_leaf[arm.node]:
            level = arm.level + (not arm.runs_on)
            stack += reversed(_arms(tree, arm.node, level, leading_to, answers, n_leaves))


def _arms(
    tree: Tree,
    node: int,
    level: int,
    leading_to: dict[int, Condition],
    answers: list[Any],
    n_leaves: Any,
) -> list[Arm]:
    """A test's arms, with one for all the categories that lead straight to the same answer."""
    groups: dict[Any, list[int]] = {}
    for child in tree.children(node):
        merges = leading_to[child].among is not None and tree.is_leaf[child]
        groups.setdefault((answers[child],) if merges else child, []).append(child)
    arms = []
    for group in groups.values():
        condition = leading_to[group[0]]
        if len(group) > 1:
            codes = (code for child in group for code in leading_to[child].among or ())
            takes_gaps = any(leading_to[child].or_missing for child in group)
            condition = replace(condition, among=tuple(codes), or_missing=takes_gaps)
        arms.append(Arm(level, condition, group[0]))
    if n_leaves is not None:
        largest = max(range(len(arms)), key=lambda i: n_leaves[arms[i].node])
        if not tree.is_leaf[arms[largest].node]:
            arms.append(arms.pop(largest)._replace(runs_on=True))
    return arms


def gap_shares(tree: Tree) -> list[float]:
    """For each node, the share that it gets of a row that lacks its parent's tested value."""
    shares = [0.0] * len(tree.nodes)
    for node, condition in conditions(tree).items():
        if tree.shares_gaps[parent := tree.parent[node]]:
            shares[node] = float(tree.weight[node] / tree.weight[parent]) * (
                not tree.is_empty[node]
            )
        else:
            shares[node] = float(condition.missing or condition.or_missing)
    return shares
