"""All that can be asked of a tree while it is being edited."""

import copy
import hashlib
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.data import nearest
from nbc45.editing import inspector
from nbc45.editing.draft import Draft
from nbc45.editing.edits import Edit, as_code
from nbc45.editing.evidence import NEEDS_TRAIN, Evidence
from nbc45.editing.explanation import Explanation
from nbc45.editing.history import History
from nbc45.editing.paths import NodeRef
from nbc45.editing.scoreboard import SIGNIFICANCE, Headline, Scoreboard, Standing
from nbc45.editing.trace import Trace, trace_label, trace_position, trace_values
from nbc45.estimators.fitted import Fitted
from nbc45.scoring.previews import Previews
from nbc45.tree import Tree
from nbc45.tree.conditions import conditions
from nbc45.tree.frame import nodes_frame


class Viewer:
    """The current draft of a history, seen against the evidence. Nothing here changes it."""

    def __init__(self, fitted: Fitted, evidence: Evidence, history: History) -> None:
        self._fitted, self._evidence, self._history = fitted, evidence, history
        self._scoreboard = Scoreboard(history.start, evidence.validation.held)
        self._revealed_at: int | None = None  # the history's `n_changes` when the seal was broken
        self._conditions = lru_cache(maxsize=1)(conditions)
        self.notices = evidence.notices
        self.has_train = evidence.train is not None

    @property
    def model(self) -> Any:
        """A copy of the model with the edits made so far."""
        return self._fitted.with_tree(self.tree)

    @property
    def score(self) -> float:
        """The score of `model` on the validation rows."""
        return self._standing.score

    @property
    def tree(self) -> Tree:
        """The tree that predicts."""
        return self._standing.tree

    @property
    def unpruned(self) -> Tree:
        """The tree with every prune restored."""
        return self._draft.unpruned

    @property
    def edits(self) -> list[Edit]:
        """The edits so far, as plain JSON values."""
        return copy.deepcopy(list(self.records))

    @property
    def records(self) -> tuple[Edit, ...]:
        """`edits` without the copying, to be read only."""
        return self._draft.edits

    @cached_property
    def fingerprint(self) -> str:
        """A name for the unedited tree, which is the same whenever it is fitted again."""
        tree = self._history.start.unpruned
        tests = (tree.nodes[field][tree.preorder] for field in ("feature", "threshold", "relabel"))
        figures = np.column_stack([*tests, tree.counts[tree.preorder]])
        names = repr((tree.schema.names, tree.classes.labels.tolist())).encode()
        return hashlib.sha256(names + np.nan_to_num(figures).tobytes()).hexdigest()[:16]

    def previews(self) -> Previews:
        """What a click on each node would do."""
        return self._standing.previews

    def headline(self) -> Headline:
        """Return the score with all that it takes to judge it.

        That is its interval, the majority baseline, the rows fixed and broken since the start, and
        whether the change is within noise. ``test_score`` is None until `reveal_test`.
        """
        evidence, history, board = self._evidence, self._history, self._scoreboard
        metric, standing = evidence.metric, self._standing
        low, high = standing.outcome.interval
        fixed, broken, p_value = board.change(standing)
        baseline_class, baseline = board.baseline
        test: Literal["absent", "sealed", "revealed"] = "sealed" if evidence.test else "absent"
        test_score, edits_since_reveal = None, 0
        if evidence.test and self._revealed_at is not None:
            test, test_score = "revealed", evidence.test.held.score(self.tree)
            edits_since_reveal = history.n_changes - self._revealed_at
        return Headline(
            metric=metric.name,
            is_share=not metric.is_cost,
            higher_is_better=not metric.is_cost,
            rows_name="training" if evidence.scores_training else "validation",
            n_rows=len(evidence.validation),
            score=standing.score,
            low=low,
            high=high,
            start_score=board.start.score,
            fixed=fixed,
            broken=broken,
            p_value=p_value,
            within_noise=p_value >= SIGNIFICANCE,
            baseline=baseline,
            baseline_class=str(self.tree.classes.labels[baseline_class]),
            tuned=bool(self._draft.edits),
            leaves=len(self.tree.leaves),
            start_leaves=len(board.start.tree.leaves),
            test=test,
            test_score=test_score,
            edits_since_reveal=edits_since_reveal,
            can_undo=history.can_move(-1),
            can_redo=history.can_move(1),
        )

    def nodes(self) -> pd.DataFrame:
        """Return a table of the current tree's nodes, indexed by id, root first.

        To the columns of ``model.nodes()`` it adds ``val_rows`` (a row with a gap counts by its
        share), ``is_pruned``, and the exact effect on the validation rows of the next edit:
        ``fixed_if_pruned``, ``broken_if_pruned`` and ``score_if_pruned``, and for a pruned node
        ``fixed_if_restored``, ``broken_if_restored`` and ``score_if_restored``.
        """
        frame, previews = nodes_frame(self.tree), self.previews()
        ids = frame.index.to_numpy()
        is_pruned = self.tree.is_leaf[ids] & ~self.unpruned.is_leaf[ids]
        added = {"val_rows": previews.rows[ids], "is_pruned": is_pruned}
        for edited, applies in (("pruned", ~self.tree.is_leaf[ids]), ("restored", is_pruned)):
            added[f"fixed_if_{edited}"] = previews.fixed[ids] * applies
            added[f"broken_if_{edited}"] = previews.broken[ids] * applies
            added[f"score_if_{edited}"] = np.where(applies, previews.score[ids], self.score)
        return frame.assign(**added)

    def locate(self, node: NodeRef) -> int:
        """Return the id of a node of the current tree, given by id or path."""
        found = self._draft.paths.locate(node)
        self._draft.check_in_sight(found)
        return found

    def path(self, node: NodeRef) -> list[str]:
        """Return the conditions from the root down to a node; any method takes them for its id."""
        paths = self._draft.paths
        return paths.of(paths.locate(node))

    def find(self, text: str) -> list[int]:
        """Return the nodes that mention some text, in any case.

        They are the tests of such a feature, the branches for such a value or condition, and the
        leaves of such a class.
        """
        tree, wanted = self.tree, str(text).casefold()

        def mention(names: Any) -> list[int]:
            return [at for at, name in enumerate(names) if wanted in str(name).casefold()]

        found = np.isin(tree.nodes["feature"], mention(tree.schema.names))
        found |= tree.is_leaf & np.isin(tree.label, mention(tree.classes.labels))
        for node, condition in self._conditions(self.unpruned).items():
            by_feature = wanted in condition.column.name.casefold()
            found[node] |= wanted in (condition.edge if by_feature else str(condition)).casefold()
        return list(map(int, tree.preorder[found[tree.preorder]]))

    def explain(self, node: NodeRef = 0, feature: str | int | None = None) -> Explanation:
        """Show why a node splits as it does: every feature's figures, and the working.

        Parameters
        ----------
        node : id or path, default the root
        feature : name or position, optional
            Work out this feature's best split instead of the node's own.

        Returns
        -------
        Explanation
            As a cell's value it shows tables and charts; `print` gives text.
        """
        position = None if feature is None else self.tree.schema.index(feature)
        confidence = self._fitted.estimator.settings().confidence
        training = self._evidence.training
        return inspector.explain(self._standing, self.locate(node), position, training, confidence)

    def rows(self, node: NodeRef = 0, of: str = "validation") -> pd.DataFrame:
        """Return the rows that reach a node, with their own index, misclassified ones first.

        Parameters
        ----------
        node : id or path, default the root
        of : {"validation", "training"}, default "validation"

        Returns
        -------
        DataFrame
            The rows as they were given, then ``actual``, ``predicted`` and ``share``: the part of
            the row that comes here, which is less than 1 below a test at which it has a gap. Of
            sparse rows it holds only the columns that the tree tests.
        """
        sources = {"validation": self._evidence.validation, "training": self._evidence.train}
        if (name := {"val": "validation", "train": "training"}.get(of, of)) not in sources:
            raise ValueError(f"of cannot be {of!r}{nearest(of, sources)}")
        if (rows := sources[name]) is None:
            raise ValueError(f"{NEEDS_TRAIN}, to list them.")
        return rows.at(self.tree, self.locate(node))

    def trace(self, row: Any = None, *, position: int | None = None) -> Trace:
        """Follow a row down the tree, to its weighted routes and its class probabilities.

        Parameters
        ----------
        row : dict, Series, one-row table, list of values, or label
            Values by column, where an absent column is a gap (0 for sparse rows); or the label of
            a validation row in its index.
        position : int, optional
            Instead of `row`: the position of a validation row.
        """
        tree, paths, rows = self.tree, self._draft.paths, self._evidence.validation
        if (row is None) == (position is None):
            raise TypeError("Give either a row or position=.")
        if position is not None:
            return trace_position(tree, paths, rows, position)
        if pd.api.types.is_scalar(row) and not (isinstance(row, str) and len(rows.X.shape) == 1):
            return trace_label(tree, paths, rows, row)
        return trace_values(tree, paths, self._fitted, rows, row)

    def mistakes(self) -> Ints:
        """Return the positions of the validation rows that are misclassified."""
        return np.flatnonzero(self._standing.predicted != self._evidence.validation.held.y)

    def confusion(self) -> pd.DataFrame:
        """Return the number of validation rows by actual class (rows) and predicted (columns)."""
        labels, known = self._evidence.validation.labels(self.tree), self.tree.classes.labels
        columns = np.argsort(known)
        rows = np.append(columns, np.arange(len(known), len(labels)))
        return pd.DataFrame(
            self._standing.confusion[np.ix_(rows, columns)].astype(np.int64),
            pd.Index([labels[k] for k in rows], name="actual"),
            pd.Index(known[columns], name="predicted"),
        )

    def importances(self) -> "pd.Series[float]":
        """Return each feature's share of the entropy that the tree removes, largest first."""
        shares = pd.Series(self.tree.importances, self.tree.schema.names, name="importance")
        return shares.sort_values(ascending=False, kind="stable")

    def to_code(self, name: str = "ex") -> str:
        """Return Python that makes the same edits in an explorer of the same fitted model.

        Parameters
        ----------
        name : str, default "ex"
            The variable that holds that explorer.
        """
        return as_code(self._draft.edits, name)

    @property
    def _draft(self) -> Draft:
        return self._history.current

    @property
    def _standing(self) -> Standing:
        return self._scoreboard.of(self._draft)
