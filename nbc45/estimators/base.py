"""What the classifiers that hold one `Tree` share."""

from dataclasses import replace
from typing import Any, Self, cast

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table, warn
from nbc45.data.widening import with_labels
from nbc45.estimators.batches import Batch, Batches, extended
from nbc45.estimators.contract import TableClassifier
from nbc45.learning.folds import hold_out
from nbc45.learning.induction import learn
from nbc45.learning.search import Goal
from nbc45.learning.settings import Settings
from nbc45.learning.training import Training, table_for
from nbc45.progress import Progress
from nbc45.scoring.metrics import Metric
from nbc45.tree import Tree, routing
from nbc45.tree.frame import nodes_frame
from nbc45.tree.picture import picture

_CELL_WIDTH = 950  # pixels


class TreeClassifier(TableClassifier):
    """The base of the trees. All that is fitted is in `tree_`; the rest derives from it."""

    _fitted = "tree_"
    tree_: Tree
    _batches: Batches | None = None

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, *, X_val: Any = None, y_val: Any = None
    ) -> Self:
        """Grow and prune a tree.

        Parameters
        ----------
        X : DataFrame, array, sparse matrix or list of rows
            Text, categories, truth values, numbers and dates need no encoding; gaps are allowed.
        y : array-like
            One class for each row, paired by position.
        sample_weight : array-like, optional
            A weight counts as that many copies of the row. Weights with a mean below 1 are scaled
            up to a mean of 1.
        X_val, y_val : optional
            Rows for reduced-error pruning or pre-pruning, which otherwise set a third of `X` aside.
        """
        return self._fit(X, y, sample_weight, X_val, y_val)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Update the tree with a batch of rows, which may bring new categories and classes.

        The estimator keeps a copy of every batch, and grows the tree afresh from all of them each
        time that they have grown by 30%. In between, a batch only updates the class counts. After
        `fit` or `load` the earlier rows are not at hand: that tree stays, and grows at its leaves.

        Parameters
        ----------
        X, y, sample_weight
            As for `fit`.
        classes : array-like, optional
            Classes to list in `classes_` before any row has them.
        """
        settings, tree, batches = self.settings(), vars(self).get("tree_"), self._batches
        if tree is not None:
            tree.schema.check_names(X, type(self).__name__)
        if batches is None or batches.tree is not tree:
            batches = Batches(tree, tree)
        base = batches.base

        def fit(X: Any, y: Any, weights: Floats) -> tuple[Tree, Table]:
            if base is not None:
                return self._extend(base, Batch(X, y, weights), settings)
            table = self._read(X, y, weights)
            for known in (classes, None if tree is None else tree.classes.labels):
                if known is not None:
                    more = with_labels(table.classes, known, self.na_values)
                    table = replace(table, classes=more)
            return self._learn(table, settings, weights, None), table

        with Progress():
            batches = batches.add(Batch.copied(X, y, sample_weight), settings, fit)
        assert batches.tree is not None
        self.tree_, self._batches = batches.tree, batches
        return self

    def apply(self, X: Any) -> Ints:
        """Return the id of each row's leaf. At a gap, a row follows the heaviest branch."""
        return routing.leaf_of(self._tree, self._encode(X))

    def decision_path(self, X: Any) -> Any:
        """Return a sparse matrix, rows by node ids, of the share of each row that reaches a node.

        The share is 1 along a row's path, and less below a test at which it has a gap.
        """
        starts, nodes, shares = routing.visits(self._tree, self._encode(X))
        shape = (len(starts) - 1, len(self._tree.nodes))
        return sparse.csr_matrix((shares, nodes, starts), shape).sorted_indices()

    def get_depth(self) -> int:
        """Return the largest number of tests on the way to a leaf."""
        return int(self._tree.depth.max())

    def get_n_leaves(self) -> int:
        """Return the number of leaves as J48 counts them, with those that no row reached."""
        return len(self._tree.leaves)

    def nodes(self) -> pd.DataFrame:
        """Return a table of the nodes, indexed by id, root first.

        Its columns are ``parent`` (-1 for the root), ``depth``, ``condition`` (which leads to the
        node), ``feature`` (which it tests), ``is_leaf``, ``prediction``, ``weight`` (of training
        rows), ``entropy``, and the test's ``gain``, ``iv`` and ``gain_ratio``.
        """
        return nodes_frame(self._tree)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the entropy that the tree removes from the training rows."""
        return self._tree.importances.copy()

    def goal(self, metric: Metric) -> Goal:
        """Return what a search for part of this model's tree should look for."""
        return Goal(metric)

    def training(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        """Return the training rows as the learner saw them, to explain or regrow the tree."""
        tree, settings = self._tree, self.settings()
        table = table_for(tree, X, y, sample_weight)
        training = settings.training(table)
        if settings.holds_out and not np.isclose(training.weight, tree.weight[0]):
            return settings.training(hold_out(table, settings.random_state)[0])
        return training

    @property
    def _tree(self) -> Tree:
        return cast(Tree, self._outcomes)

    def _predict(self, X: Matrix) -> Ints:
        return routing.predict(self._tree, X)

    def _proba(self, X: Matrix) -> Floats:
        return routing.predict_proba(self._tree, X)

    def _shown(self) -> dict[str, str]:
        return {"image/svg+xml": picture(self._tree, max_width=_CELL_WIDTH)}

    def _fit(self, X: Any, y: Any, weights: Any, X_val: Any, y_val: Any, **more: Any) -> Self:
        """`more` is for the `_learn` of a subclass."""
        settings, table = self.settings(), self._read(X, y, weights)
        held_out = _held_out(table, settings, X_val, y_val)
        with Progress():
            self.tree_ = self._learn(table, settings, weights, held_out, **more)
        self.__dict__.pop("_batches", None)
        return self

    def _extend(self, base: Tree, rows: Batch, settings: Settings) -> tuple[Tree, Table]:
        """For `partial_fit`: add rows to a tree whose own rows are not at hand."""
        return extended(base, rows, settings)

    def _learn(
        self, table: Table, settings: Settings, weights: Any, held_out: Table | None
    ) -> Tree:
        """`weights` are the caller's, and so tell which of their rows the table lacks."""
        return learn(table, settings, held_out)


def _held_out(table: Table, settings: Settings, X_val: Any, y_val: Any) -> Table | None:
    if X_val is None and y_val is None:
        return None
    if X_val is None or y_val is None:
        raise ValueError("Pass both X_val and y_val, or neither.")
    if not settings.holds_out:
        warn("X_val and y_val are only used with pruning='reduced_error' or 'pre_pruning'.")
        return None
    return table_for(table, X_val, y_val, None)
