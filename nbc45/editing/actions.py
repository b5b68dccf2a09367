"""What each edit does to a draft. Edits made now and edits replayed take this same way."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import warn
from nbc45.editing import splits
from nbc45.editing.draft import Draft
from nbc45.editing.edits import Edit, as_call, check_edit
from nbc45.editing.evidence import NEEDS_TRAIN, Evidence
from nbc45.kernels.nodes import EPSILON
from nbc45.learning import Sample, Training, grow, recounted, sample_at
from nbc45.learning.pruning import error_based, pessimistic
from nbc45.scoring.ladder import Ladder
from nbc45.scoring.metrics import find_class
from nbc45.tree import Kind, Split, Tree


class Actions:
    """Applies edits."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.ladder = lru_cache(maxsize=1)(lambda draft: Ladder(draft.tree(), evidence.metric))

    @property
    def training(self) -> Training:
        if self._evidence.training is None:
            raise ValueError(f"{NEEDS_TRAIN}, to reshape the tree.")
        return self._evidence.training

    def apply(self, draft: Draft, edit: Edit) -> Draft:
        """The draft after an edit; the same draft if the edit is already in effect."""
        check_edit(edit)
        arguments = {key: value for key, value in edit.items() if key not in ("action", "by")}
        if "path" in arguments:
            arguments["node"] = draft.paths.follow(arguments.pop("path"))
        # Each move of the slider starts from the same tree, and takes the last one's place.
        is_resize = edit["action"] == "resize"
        base = draft.slider_start if is_resize else draft
        result: Draft = getattr(self, f"_{edit['action']}")(base, **arguments)
        if result is base:
            return base
        result = replace(
            result, edits=(*base.edits, edit), resized_from=base if is_resize else None
        )
        return draft if is_resize and result.pruned == draft.pruned else result

    def replay(self, start: Draft, edits: list[Any]) -> list[Draft]:
        """The start and the draft after each edit."""
        drafts = [start]
        for number, edit in enumerate(edits, 1):
            name = repr(edit)
            try:
                check_edit(edit)
                name = as_call(edit)
                draft = self.apply(drafts[-1], edit)
            except ValueError as error:
                name = name if len(name) <= 200 else f"{name[:200]}..."
                raise ValueError(
                    f"Edit {number} of {len(edits)}, {name}, does not fit. {error}"
                ) from None
            if draft is not drafts[-1]:
                drafts.append(draft)
        return drafts

    def _prune(self, draft: Draft, paths: list[list[str]]) -> Draft:
        nodes = [node for node in map(draft.paths.follow, paths) if node not in draft.pruned]
        for node in nodes:
            draft.check_in_sight(node)
            if draft.unpruned.is_leaf[node]:
                raise ValueError(f"There is nothing to prune: {draft.paths.name(node)} is a leaf.")
        return draft.with_pruned(nodes)

    def _restore(self, draft: Draft, node: int) -> Draft:
        draft.check_in_sight(node)
        if node in draft.pruned or node in draft.labels:
            return draft.opened(node)
        if draft.unpruned.is_leaf[node]:
            raise ValueError(f"There is nothing to restore at {draft.paths.name(node)}. Grow it.")
        return draft

    def _relabel(self, draft: Draft, node: int, label: Any) -> Draft:
        position = find_class(label, draft.unpruned.classes)
        if draft.labels.get(node) == position:
            return draft
        draft.check_leaf(node, "relabelled")
        return replace(draft, labels={**draft.labels, node: position})

    def _resize(self, draft: Draft, leaves: int) -> Draft:
        return draft.pruned_as(self.ladder(draft).tree_of(leaves))

    def _auto_prune(
        self, draft: Draft, method: str, confidence: float = 0.25, raising: bool = False
    ) -> Draft:
        if method == "pessimistic":
            return draft.pruned_as(pessimistic.prune(draft.tree()))
        before = draft.unpruned.pruned(draft.pruned)
        training = self.training if raising else None
        after = error_based.prune(before, confidence, training, measure=False)
        inner = after.inner
        if (after.nodes["first_child"][inner] == before.nodes["first_child"][inner]).all():
            return draft.pruned_as(after)
        # Subtrees were raised. What was pruned goes back under its new leaf, to be restorable.
        records = draft.unpruned.nodes.copy()
        records[inner] = after.nodes[inner]
        return draft.over(self._counted_afresh(replace(after, nodes=records))).pruned_as(after)

    def _grow(self, draft: Draft, node: int, levels: int | None = None) -> Draft:
        draft.check_leaf(node, "grown")
        tree, sample = self._rows_at(draft, node)
        subtree = grow(self.training, sample, levels=levels)
        if subtree.is_leaf[0]:
            if tree.errors[node] < EPSILON:
                why = "its training rows are all of one class."
            elif levels is None and not grow(self.training, sample, levels=1).is_leaf[0]:
                why = "no subtree lowers its training errors. It can still grow by one level."
            else:
                why = "the learner finds no split worth making. You can still split it yourself."
            raise ValueError(f"Cannot grow {draft.paths.name(node)}: {why}")
        return draft.opened(node).over(tree.grafted(node, subtree))

    def _split(
        self, draft: Draft, node: int, feature: str, threshold: Any = None, groups: Any = None
    ) -> Draft:
        tree, sample = self._rows_at(draft, node)
        split = self._asked_split(tree, sample, tree.schema.index(feature), threshold, groups)
        old = None if tree.is_leaf[node] else tree.split(node)
        is_move = False
        if old and old.kind == split.kind == Kind.THRESHOLD and old.feature == split.feature:
            split, is_move = replace(old, threshold=split.threshold), True
        if split == old:
            return draft.opened(node) if node in draft.pruned else draft
        draft.check_in_sight(node)
        stump = grow(self.training, sample, levels=1, split=split)
        if (~stump.is_empty[1:]).sum() < 2:
            raise ValueError(
                f"That test on {feature!r} would send every training row at "
                f"{draft.paths.name(node)} the same way."
            )
        tree = recounted(tree, self.training, node, split) if is_move else tree.grafted(node, stump)
        return draft.opened(node).over(tree)

    def _asked_split(
        self, tree: Tree, sample: Sample, feature: int, threshold: Any, groups: Any
    ) -> Split:
        column = tree.schema.columns[feature]
        if column.ignored:
            raise ValueError(
                f"Column {column.name!r} was left out as an identifier. To use it, name it in "
                "categorical_features and fit again."
            )
        if threshold is not None and groups is not None:
            raise ValueError("Give a threshold or groups, not both.")
        if threshold is not None:
            return splits.threshold_split(column, feature, threshold)
        if groups is not None:
            return splits.grouped_split(column, feature, groups)
        if (best := splits.best_split(self.training, sample, feature)) is None:
            raise ValueError(
                f"Column {column.name!r} has no cut here with enough rows on each side. "
                "Give a threshold, or choose another column."
            )
        return best

    def _rows_at(self, draft: Draft, node: int) -> tuple[Tree, Sample]:
        """The training rows at a node, and a tree whose counts agree with them."""
        tree, sample = draft.unpruned, sample_at(draft.unpruned, self.training, node)
        if sample.weights.sum() < EPSILON:
            raise ValueError(f"No training row reaches {draft.paths.name(node)}.")
        if not np.allclose(class_totals(self.training, sample), tree.counts[node]):
            warn(
                "The rows given as train= do not fill the tree as the rows that it was grown on "
                "did, so every node has been counted again from them."
            )
            tree = self._counted_afresh(tree)
        return tree, sample

    def _counted_afresh(self, tree: Tree) -> Tree:
        counts = tree.counts.copy()
        counts[0] = self.training.class_totals
        tree = replace(tree, counts=counts)
        return tree if tree.is_leaf[0] else recounted(tree, self.training, 0, tree.split(0))


def class_totals(training: Training, sample: Sample) -> Floats:
    n_classes = len(training.table.classes.labels)
    return np.asarray(np.bincount(training.table.y[sample.rows], sample.weights, n_classes), float)
