"""The edits that a user can make to a fitted tree."""

import copy
import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbc45.data import nearest
from nbc45.data.files import FilePath
from nbc45.editing import splits
from nbc45.editing.actions import Actions
from nbc45.editing.draft import Draft
from nbc45.editing.edit_file import EditFile
from nbc45.editing.edits import Edit, record, recordable
from nbc45.editing.evidence import Evidence
from nbc45.editing.history import History
from nbc45.editing.paths import NodeRef
from nbc45.editing.viewer import Viewer
from nbc45.estimators.fitted import Fitted
from nbc45.learning import sample_at
from nbc45.learning.pruning import cost_complexity, reduced_error
from nbc45.scoring.ladder import Sizes
from nbc45.scoring.metrics import find_class
from nbc45.tree import Tree

AUTO_PRUNE_METHODS = ("error_based", "pessimistic", "reduced_error", "cost_complexity")


class Editor(Viewer):
    """A fitted tree to edit, scored on validation rows after each edit. See `nbc45.explore`.

    An edit that fails, or cannot be saved, changes nothing.
    """

    def __init__(
        self,
        model: Any,
        X_val: Any,
        y_val: Any,
        *,
        train: Any = None,
        test: Any = None,
        scoring: Any = "accuracy",
        edits: Sequence[Edit] | FilePath | None = None,
    ) -> None:
        has_train = isinstance(train, tuple | list) and len(train) > 0
        fitted = Fitted.of(model).detached(train[0] if has_train else X_val)
        evidence = Evidence(fitted, X_val, y_val, train, test, scoring)
        self._actions = Actions(evidence)
        source = _source([] if edits is None else edits)
        file = source if isinstance(source, EditFile) else None
        super().__init__(
            fitted, evidence, History(self._replay(Draft.of(fitted.tree), source), file)
        )
        self.edits_path: Path | None = file.path if file else None

    def prune(self, node: NodeRef | Collection[int], *more: NodeRef) -> None:
        """Make a leaf of a node, or of several in one step. Its class is its training rows' own.

        Parameters
        ----------
        node, *more : id, path, or list of ids
        """
        self._make("prune", paths=[self.path(each) for each in (*_listed(node), *more)])

    def restore(self, node: NodeRef) -> None:
        """Give a pruned node its subtree back, or a relabelled leaf its own class."""
        self._make("restore", path=self.path(node))

    def relabel(self, node: NodeRef, label: Any) -> None:
        """Make a leaf predict a class, with probability 1. `restore` takes that back."""
        classes = self.tree.classes
        label = recordable(classes.labels[find_class(label, classes)])
        self._make("relabel", path=self.path(node), label=label)

    def split(
        self, node: NodeRef, feature: str | int, threshold: Any = None, *, groups: Any = None
    ) -> None:
        """Test a feature at a node. This needs the training rows.

        Moving a threshold keeps the tests below it. Any other split gets new leaves, which `grow`
        can take further.

        Parameters
        ----------
        node : id or path
        feature : name or position
            With nothing more, the split is the learner's best on this feature.
        threshold : number, date or level, optional
            Rows at or below it take the first branch.
        groups : list of lists of categories, optional
            A branch for each list, and one more for any other categories.
        """
        column = self.tree.schema.columns[self.tree.schema.index(feature)]
        if isinstance(threshold, str) and column.kind == "numeric":
            threshold = column.value(column.code(threshold))
        self._make(
            "split",
            path=self.path(node),
            feature=column.name,
            threshold=None if threshold is None else recordable(threshold),
            groups=None if groups is None else splits.recordable_groups(groups),
        )

    def round_threshold(self, node: NodeRef, digits: int | None = None) -> None:
        """Round a node's threshold, keeping the tests below it. This needs the training rows.

        Parameters
        ----------
        node : id or path
        digits : int, optional
            As in `round`. By default, the roundest number that moves no training row.
        """
        at, tree = self.locate(node), self.tree
        if (threshold := splits.numeric_threshold(tree, at)) is None:
            raise ValueError(f"There is no number to round at {self._draft.paths.name(at)}.")
        if digits is None:
            training = self._actions.training
            threshold = splits.roundest(training, sample_at(tree, training, at), tree.split(at))
        else:
            threshold = round(threshold, digits)
        self.split(at, tree.split(at).feature, threshold)

    def grow(self, node: NodeRef, levels: int | None = None) -> None:
        """Grow a leaf into an unpruned subtree. This needs the training rows.

        Parameters
        ----------
        node : id or path
        levels : int, optional
            The most levels of tests to add. By default it grows fully.
        """
        self._make("grow", path=self.path(node), levels=levels and recordable(levels))

    def auto_prune(
        self,
        method: str = "reduced_error",
        *,
        confidence: float | None = None,
        raising: bool | None = None,
        ccp_alpha: float | None = None,
    ) -> None:
        """Prune the current tree by a known method, as one step that `undo` takes back.

        Parameters
        ----------
        method : {"reduced_error", "cost_complexity", "error_based", "pessimistic"}
            The first two follow `scoring` on the validation rows: every prune that does not hurt,
            or the size that `sizes` suggests. The others go by training errors alone.
        confidence : float, optional
            For "error_based"; by default the model's.
        raising : bool, optional
            Whether "error_based" raises subtrees, which needs the training rows. By default it
            does if the model would and they are at hand.
        ccp_alpha : float, optional
            For "cost_complexity": prune at this price of a leaf, as the estimators do.
        """
        method = str(method).lower().replace("-", "_").replace(" ", "_")
        if method not in AUTO_PRUNE_METHODS:
            raise ValueError(f"There is no method {method!r}{nearest(method, AUTO_PRUNE_METHODS)}")
        if method != "error_based" and (confidence, raising) != (None, None):
            raise ValueError("confidence and raising are only for the method 'error_based'.")
        if method != "cost_complexity" and ccp_alpha is not None:
            raise ValueError("ccp_alpha is only for the method 'cost_complexity'.")
        settings, rows = self._fitted.estimator.settings(), self._evidence.validation.held
        given: dict[str, Any] = {"confidence": confidence, "ccp_alpha": ccp_alpha}
        settings = replace(
            settings, **{k: v for k, v in given.items() if v is not None}
        )  # checks them
        if method == "error_based":
            confidence = float(settings.confidence)
            raising = settings.subtree_raising and self.has_train if raising is None else raising
            self._make("auto_prune", method=method, confidence=confidence, raising=bool(raising))
        elif method == "pessimistic":
            self._make("auto_prune", method=method)
        elif method == "reduced_error":
            self._prune_as(reduced_error.prune(self.tree, rows.X, rows.y, rows.metric), method)
        elif ccp_alpha is not None:
            self._prune_as(cost_complexity.prune(self.tree, ccp_alpha, settings.criterion), method)
        else:
            ladder = self._actions.ladder(self._draft)
            self._prune_as(
                ladder.tree_of(ladder.sizes(self._evidence.validation.held).suggested), method
            )

    def sizes(self) -> Sizes:
        """Return the sizes that `resize` offers, their scores, and the size to suggest.

        Tests are pruned in the order of their training evidence, weakest first. The suggestion is
        the smallest tree within one standard error of the best validation score.
        """
        return self._actions.ladder(self._draft.slider_start).sizes(
            self._evidence.validation.held, train.held if (train := self._evidence.train) else None
        )

    def resize(self, leaves: int | None = None) -> None:
        """Move the size slider. Moves in a row start from the same tree, and are one step.

        Parameters
        ----------
        leaves : int, optional
            The most leaves to keep. By default, the number that `sizes` suggests.
        """
        leaves = self.sizes().suggested if leaves is None else recordable(leaves)
        self._history.slide(self._actions.apply(self._draft, record("resize", leaves=leaves)))

    def undo(self) -> None:
        """Take back the last step, if there is one."""
        self._history.move(-1)

    def redo(self) -> None:
        """Make the step that was last taken back, if there is one."""
        self._history.move(1)

    def reset(self) -> None:
        """Go back to the model as it was fitted. `undo` brings the edits back."""
        self._history.push(self._history.start)

    def apply(self, edits: Sequence[Edit] | FilePath) -> None:
        """Make these edits in place of the present ones, as one step.

        Parameters
        ----------
        edits : list or path
            An explorer's `edits`, or a file of them, which is only read.
        """
        source = _source(edits)
        if isinstance(source, EditFile) and not source.path.exists():
            raise FileNotFoundError(f"There is no file {source.path}.")
        self._history.push(self._replay(self._history.start, source)[-1])

    def reveal_test(self) -> float:
        """Return the current tree's score on the test rows, which has been sealed until now.

        Later edits are counted beside it, since they may be led by it.
        """
        if (test := self._evidence.test) is None:
            raise ValueError("There are no test rows. Pass them to explore as test=(X, y).")
        if self._revealed_at is None:
            self._revealed_at = self._history.n_changes
        return test.held.score(self.tree)

    def _make(self, action: str, **arguments: Any) -> None:
        self._history.push(self._actions.apply(self._draft, record(action, **arguments)))

    def _prune_as(self, smaller: Tree, method: str) -> None:
        """Record the prunes themselves, so that a replay does not depend on the validation rows."""
        nodes = smaller.leaves[~self.tree.is_leaf[smaller.leaves]].tolist()
        self._make("prune", paths=[self._draft.paths.of(node) for node in nodes], by=method)

    def _replay(self, start: Draft, source: EditFile | list[Any]) -> list[Draft]:
        if isinstance(source, list):
            return self._actions.replay(start, source)
        edits = source.load()
        try:
            return self._actions.replay(start, edits)
        except ValueError as error:
            raise source.refusal(str(error)) from None


def _source(edits: Any) -> EditFile | list[Any]:
    if isinstance(edits, str | os.PathLike):
        return EditFile(edits)
    if not isinstance(edits, list | tuple):
        raise TypeError(f"edits must be a list of edits or a path, not {type(edits).__name__}.")
    return copy.deepcopy(list(edits))


def _listed(nodes: Any) -> list[Any]:
    """A collection of nodes, or one node, as a list. An empty list is the root's path."""
    if isinstance(nodes, str) or not isinstance(nodes, Collection):
        return [nodes]
    is_root = isinstance(nodes, list | tuple) and not nodes
    return [nodes] if is_root or any(isinstance(item, str) for item in nodes) else list(nodes)
