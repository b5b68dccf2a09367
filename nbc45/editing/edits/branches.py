"""Change the test at a node, and work out which of its branches stay what they were."""

from dataclasses import replace
from typing import Literal, TypeAlias

from nbc45.data import Schema
from nbc45.editing.draft import Draft
from nbc45.editing.learner import Learner
from nbc45.language import tr
from nbc45.learning import grow, recounted
from nbc45.learning.reshaping import rebranched
from nbc45.tree import Kind, Split, Tree
from nbc45.tree.conditions import Condition, branch_condition

#: Where gaps go: down a branch of their own, down every branch, or down the one at a position.
Gaps: TypeAlias = Literal["own", "shared"] | int

_ORDERED = (Kind.THRESHOLD, Kind.INTERVALS)


def with_test(draft: Draft, learner: Learner, node: int, split: Split) -> Draft:
    """The draft with a test that a person chose at a node, and the subtrees that still apply."""
    tree, sample = learner.rows_at(draft, node)
    old = present_test(draft, node, split.feature)
    if old and _conditions(old, tree.schema) == _conditions(split, tree.schema):
        return draft
    stump = grow(learner.training, sample, levels=1, split=split)
    if (~stump.is_empty[1:]).sum() < 2:
        raise ValueError(
            tr(
                "That test on {column!r} would send every training row at {node} the same way.",
                column=tree.schema.names[split.feature],
                node=draft.paths.name(node),
            )
        )
    kept, moves = _kept_children(tree, node, split) if old else {}, None
    if not kept:
        tree = tree.grafted(node, stump)
    elif kept == dict(enumerate(tree.children(node))) and len(kept) == stump.n_children[0]:
        tree = recounted(tree, learner.training, node, split)
    else:
        tree, moves = rebranched(tree, learner.training, node, split, kept)
    return draft.opened(node).over(tree.credited("hand", [node]), moves)


def with_gaps(split: Split, gaps: Gaps, schema: Schema) -> Split:
    n_branches = split.n_branches(schema) - split.gap_branch
    if isinstance(gaps, str):
        return replace(split, gap_branch=gaps == "own", gap_side=None)
    if not -n_branches <= gaps < n_branches:
        raise ValueError(
            tr(
                "Gaps cannot join branch {branch}: the branches are 0 to {last}.",
                branch=gaps,
                last=n_branches - 1,
            )
        )
    return replace(split, gap_branch=False, gap_side=gaps % n_branches)


def cut_at(feature: int, codes: list[float]) -> Split:
    if len(codes) == 1:
        return Split(Kind.THRESHOLD, feature, codes[0])
    return Split(Kind.INTERVALS, feature, edges=tuple(codes))


def present_test(draft: Draft, node: int, feature: int) -> Split | None:
    """A node's test, if it is on this feature. A pruned node has none."""
    is_on_it = not draft.is_leaf(node) and draft.unpruned.feature[node] == feature
    return draft.unpruned.split(node) if is_on_it else None


def gaps_as_before(old: Split, new: Split, schema: Schema) -> Gaps:
    if old.gap_side is None:
        return "own" if old.gap_branch else "shared"
    stays = (at for at, was in _same_branches(old, new, schema).items() if was == old.gap_side)
    last = new.n_branches(schema) - new.gap_branch - 1
    was_last = old.gap_side == old.n_branches(schema) - 1
    return next(stays, last if was_last else min(old.gap_side, last))


def _conditions(split: Split, schema: Schema) -> list[Condition]:
    """What each branch takes, in one form for every kind of test on categories."""
    found = [branch_condition(split, branch, schema) for branch in range(split.n_branches(schema))]
    codes = range(len(schema.columns[split.feature].categories))
    return [
        replace(c, among=tuple(k for k in codes if k not in c.apart_from), apart_from=())
        if c.apart_from
        else c
        for c in found
    ]


def _same_branches(old: Split, new: Split, schema: Schema) -> dict[int, int]:
    """For each branch of `new` that stands for one of `old`, the position of that one."""
    before, after = (
        [replace(c, or_missing=False) for c in _conditions(each, schema)] for each in (old, new)
    )
    places = {condition: at for at, condition in enumerate(before)}
    same = {at: places[condition] for at, condition in enumerate(after) if condition in places}
    n_bands = len(before) - old.gap_branch
    if old.kind in _ORDERED and new.kind in _ORDERED and n_bands == len(after) - new.gap_branch:
        return same | {at: at for at in range(n_bands)}
    return same


def _kept_children(tree: Tree, node: int, split: Split) -> dict[int, int]:
    same = _same_branches(tree.split(node), split, tree.schema)
    return {branch: tree.children(node)[old] for branch, old in same.items()}
