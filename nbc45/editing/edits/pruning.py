"""Make leaves of nodes, by hand or by a known method, and take that back."""

from collections.abc import Collection
from numbers import Real
from typing import Annotated, Any, Literal

from msgspec import Meta

from nbc45.data import nearest
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path
from nbc45.language import tr
from nbc45.learning.pruning import (
    cost_complexity,
    error_based,
    pessimistic,
    pre_pruning,
    reduced_error,
)
from nbc45.learning.reshaping import with_raised
from nbc45.scoring.ladder import Ladder
from nbc45.tree import Tree


def methods() -> dict[str, str]:
    """The methods of `auto_prune`, and their titles."""
    return {
        "error_based": tr("Error-based"),
        "pessimistic": tr("Pessimistic"),
        "pre_pruning": tr("Pre-pruning"),
        "reduced_error": tr("Reduced-error"),
        "cost_complexity": tr("Cost-complexity"),
    }


class Prune(Edit, frozen=True, tag="prune"):
    nodes: tuple[Path, ...]
    by: Annotated[str, Meta(pattern=r"\A\w+\Z")] | None = None  # the method that chose them

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        nodes = [n for n in map(draft.paths.follow, self.nodes) if n not in draft.pruned]
        for node in map(draft.in_sight, nodes):
            if draft.unpruned.is_leaf[node]:
                name = draft.paths.name(node)
                raise ValueError(tr("There is nothing to prune: {node} is a leaf.", node=name))
        return draft.with_pruned(nodes)

    def code(self, draft: Draft, explorer: str) -> list[str]:
        credit = [f"# Chosen by auto_prune({self.by!r}):"] if self.by else []
        return credit + super().code(draft, explorer)

    def arguments(self) -> list[str]:
        return list(map(repr, self.nodes))


class Restore(Edit, frozen=True, tag="restore"):
    node: Path

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.in_sight(draft.paths.follow(self.node))
        if node in draft.pruned or node in draft.labels:
            return draft.opened(node)
        if draft.unpruned.is_leaf[node]:
            name = draft.paths.name(node)
            raise ValueError(tr("There is nothing to restore at {node}. Grow it.", node=name))
        return draft


class AutoPrune(Edit, frozen=True, tag="auto_prune"):
    """A method that goes by the training rows alone."""

    method: Literal["error_based", "pessimistic"]
    confidence: Annotated[float, Meta(gt=0, le=0.5)] | None = None
    raising: bool | None = None

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        if self.method == "pessimistic":
            return draft.pruned_as(pessimistic.prune(draft.tree()))
        before = draft.unpruned.pruned(draft.pruned)
        training = learner.training if self.raising else None
        after = error_based.prune(before, self.confidence or 0.25, training, measure=False)
        if (after.first_child[after.inner] != before.first_child[after.inner]).any():
            # What was pruned goes back under its new leaf, to be restorable.
            draft = draft.over(with_raised(draft.unpruned, after, learner.training))
        return draft.pruned_as(after)


def prune(editor: Editor, node: NodeRef | Collection[int], *more: NodeRef) -> None:
    """Make a leaf of a node, or of several in one step. Its class is its training rows' own.

    Parameters
    ----------
    node, *more : id, path, or list of ids
    """
    editor.make(Prune(tuple(map(editor.path_to, (*_listed(node), *more)))))


def restore(editor: Editor, node: NodeRef) -> None:
    """Give a pruned node its subtree back, or a relabelled leaf its own class."""
    editor.make(Restore(editor.path_to(node)))


def auto_prune(
    editor: Editor,
    method: str = "reduced_error",
    *,
    confidence: float | None = None,
    raising: bool | None = None,
    ccp_alpha: float | None = None,
    ties: str = "prune",
) -> None:
    """Prune the current tree by a known method, as one step that `undo` takes back.

    Parameters
    ----------
    method : {"reduced_error", "pre_pruning", "cost_complexity", "error_based", "pessimistic"}
        The first three follow `scoring` on the validation rows: every prune that does not hurt,
        from the leaves up; only tests that help by themselves, from the root down; or the size
        that `sizes` suggests. The others go by training errors alone.
    confidence : float, optional
        For "error_based"; by default the model's.
    raising : bool, optional
        Whether "error_based" raises subtrees, which needs the training rows. By default it
        does if the model would and they are at hand.
    ccp_alpha : float, optional
        For "cost_complexity": prune at this price of a leaf, as the estimators do.
    ties : {"prune", "keep"}, default "prune"
        What "reduced_error" does with a subtree that scores the same as a leaf.
    """
    method = checked_method(method, confidence, raising, ccp_alpha, ties)
    rows = editor.evidence.validation.held
    judged = editor.tree, rows.X, rows.y, rows.metric
    if method == "error_based":
        editor.make(as_error_based(editor.learner, confidence, raising))
    elif method == "pessimistic":
        editor.make(AutoPrune("pessimistic"))
    elif method == "reduced_error":
        prune_as(editor, reduced_error.prune(*judged, ties=ties), method)
    elif method == "pre_pruning":
        prune_as(editor, pre_pruning.prune(*judged), method)
    else:
        prune_as(editor, by_cost_complexity(editor, ccp_alpha), method)


def checked_method(
    method: Any,
    confidence: Any,
    raising: Any,
    ccp_alpha: Any,
    ties: Any,
    also: Collection[str] = (),
) -> str:
    """The name of a method of `auto_prune`, if these options go with it."""
    method = str(method).lower().replace("-", "_").replace(" ", "_")
    if method not in (known := [*also, *methods()]):
        raise ValueError(f"There is no method {method!r}{nearest(method, known)}")
    if method != "error_based" and (confidence, raising) != (None, None):
        raise ValueError("confidence and raising are only for the method 'error_based'.")
    if method != "cost_complexity" and ccp_alpha is not None:
        raise ValueError("ccp_alpha is only for the method 'cost_complexity'.")
    if method != "reduced_error" and ties != "prune":
        raise ValueError("ties is only for the method 'reduced_error'.")
    return str(method)


def prune_as(editor: Editor, smaller: Tree, method: str) -> None:
    """Store the prunes themselves, so that a replay does not depend on the validation rows."""
    nodes = smaller.leaves[~editor.tree.is_leaf[smaller.leaves]].tolist()
    editor.make(Prune(tuple(map(editor.path_to, nodes)), method))


def as_error_based(learner: Learner, confidence: Any, raising: bool | None) -> AutoPrune:
    confidence = learner.confidence if confidence is None else confidence
    if not isinstance(confidence, Real) or not 0 < float(confidence) <= 0.5:
        raise ValueError(f"confidence must be above 0 and at most 0.5, not {confidence!r}.")
    raising = learner.raises_subtrees and learner.has_rows if raising is None else raising
    return AutoPrune("error_based", float(confidence), bool(raising))


def by_cost_complexity(editor: Editor, alpha: Any) -> Tree:
    if alpha is None:
        ladder = Ladder(editor.tree, editor.evidence.metric)
        return ladder.tree_of(editor.sizes_of(editor.draft).suggested)
    if not isinstance(alpha, Real) or not float(alpha) >= 0:
        raise ValueError(f"ccp_alpha must be a number of at least 0, not {alpha!r}.")
    return cost_complexity.prune(editor.tree, float(alpha), editor.learner.criterion)


def _listed(nodes: Any) -> list[Any]:
    """A collection of nodes, or one node, as a list. An empty list is the root's path."""
    if isinstance(nodes, str) or not isinstance(nodes, Collection):
        return [nodes]
    is_root = isinstance(nodes, list | tuple) and not nodes
    return [nodes] if is_root or any(isinstance(item, str) for item in nodes) else list(nodes)
