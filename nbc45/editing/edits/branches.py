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
from nbc45.tree.conditions import Condition, branch_condition, reaching

#: Where gaps go: down a branch of their own, down every branch, or down the one at a position.
Gaps: TypeAlias = Literal["own", "shared"] | int


def with_test(draft: Draft, learner: Learner, node: int, split: Split) -> Draft:
    """The draft with a test that a person chose at a node, and the subtrees that still apply."""
    tree, sample = learner.rows_at(draft, node)
    old = present_test(draft, node, split.feature)
    if old and taken(tree, node, old) == taken(tree, node, split):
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


def gaps_as_before(tree: Tree, node: int, new: Split) -> Gaps:
    old, schema = tree.split(node), tree.schema
    if old.gap_side is None:
        return "own" if old.gap_branch else "shared"
    stays = (at for at, was in _same_branches(tree, node, new).items() if was == old.gap_side)
    last = new.n_branches(schema) - new.gap_branch - 1
    was_last = old.gap_side == old.n_branches(schema) - 1
    return next(stays, last if was_last else min(old.gap_side, last))


def taken(tree: Tree, node: int, split: Split) -> list[Condition]:
    """What each branch takes. Every test on categories lists those that can come to the node."""
    branches = range(split.n_branches(tree.schema))
    possible = set(reaching(tree, node, split.feature))
    found = [branch_condition(split, branch, tree.schema).spelled_out() for branch in branches]
    if not possible:
        return found

    def listed(condition: Condition) -> Condition:
        among = possible if condition.among is None else possible.intersection(condition.among)
        codes = tuple(sorted(among.difference(condition.apart_from)))
        return condition if condition.missing else replace(condition, among=codes, apart_from=())

    return list(map(listed, found))


def _same_branches(tree: Tree, node: int, new: Split) -> dict[int, int]:
    """For each branch of `new` that stands for one that the node has, the position of that one."""
    old = tree.split(node)
    before, after = (
        [replace(c, or_missing=False) for c in taken(tree, node, each)] for each in (old, new)
    )
    n_bands = len(before) - old.gap_branch
    is_moved = old.thresholds and new.thresholds and n_bands == len(after) - new.gap_branch
    same = {at: at for at in range(n_bands if is_moved else 0)}
    places = {condition: at for at, condition in enumerate(before) if at not in same}
    for at, condition in enumerate(after):
        if at not in same and condition in places:
            same[at] = places.pop(condition)
    return same


def _kept_children(tree: Tree, node: int, split: Split) -> dict[int, int]:
    same = _same_branches(tree, node, split)
    return {branch: tree.children(node)[old] for branch, old in same.items()}
