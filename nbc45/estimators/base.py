"""What all of the package's classifiers share: scikit-learn's contract around one `Tree`."""

import copy
import inspect
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table, read_table, read_weights, warn
from nbc45.data.messages import Advice
from nbc45.data.table import chosen_columns
from nbc45.data.widening import with_labels
from nbc45.estimators.batches import Batch, Batches, extended
from nbc45.estimators.pickling import pickled
from nbc45.language import tr
from nbc45.learning.folds import hold_out
from nbc45.learning.learner import learn
from nbc45.learning.screening import screened
from nbc45.learning.search import Goal
from nbc45.learning.settings import Settings
from nbc45.learning.training import Training, table_for
from nbc45.progress import Progress
from nbc45.scoring.metrics import Metric
from nbc45.tree import Tree, routing
from nbc45.tree.frame import nodes_frame
from nbc45.tree.picture import picture

_CELL_WIDTH = 950  # pixels


class TreeClassifier(ClassifierMixin, BaseEstimator):
    """The base of the classifiers. All that is fitted is in `tree_`; the rest derives from it."""

    #: Settings that a subclass fixes instead of offering them as parameters.
    _preset: ClassVar[dict[str, Any]] = {}
    categorical_features: Any
    na_values: Any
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

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the class of each row: the most probable or, given costs, the cheapest."""
        return self._tree.classes.labels.take(routing.predict(self._tree, self._encode(X)))

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's class probabilities, in the order of `classes_`.

        A row with a gap or an unseen category goes down every branch of that test, in proportion
        to the training rows.
        """
        proba = routing.predict_proba(self._tree, self._encode(X))
        order = np.argsort(self._tree.classes.labels)
        return proba if (order[:-1] < order[1:]).all() else proba.take(order, axis=1)

    def predict_log_proba(self, X: Any) -> Floats:
        """Return the natural logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the share of rows that are predicted correctly."""
        predicted = routing.predict(self._tree, self._encode(X))
        actual = self._tree.classes.encode(y, self._tree.schema.na_values)
        if len(actual) != len(predicted) or not len(actual):
            raise ValueError(f"X has {len(predicted):,} rows, and y has {len(actual):,} labels.")
        if len(unseen := np.flatnonzero(actual < 0)):
            first = np.asarray(y, object).ravel()[unseen[0]]
            warn(
                f"{len(unseen):,} rows count as errors: the model never saw labels like {first!r}."
            )
        return float(
            np.average(predicted == actual, weights=read_weights(sample_weight, len(actual)))
        )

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
    def classes_(self) -> NDArray[Any]:
        """The classes in `y`, sorted."""
        return np.sort(self._tree.classes.labels)

    @property
    def n_classes_(self) -> int:
        """The number of classes."""
        return len(self._tree.classes.labels)

    @property
    def n_features_in_(self) -> int:
        """The number of columns at fit."""
        return len(self._tree.schema.columns)

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns at fit, if they had names."""
        if not self._tree.schema.named:
            raise AttributeError("The model was fitted on columns without names.")
        return np.array(self._tree.schema.names, object)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the entropy that the tree removes from the training rows."""
        return self._tree.importances.copy()

    @property
    def feature_types_(self) -> dict[str, str]:
        """Each column's type: numeric, nominal, ordinal, datetime or timedelta."""
        return {column.name: column.kind for column in self._tree.schema.columns}

    @property
    def ignored_features_(self) -> list[str]:
        """The columns that were left out because they look like identifiers."""
        return [column.name for column in self._tree.schema.columns if column.ignored]

    def settings(self) -> Settings:
        """Return the learner's settings for this estimator's parameters."""
        return Settings(**self._options())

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
        if "tree_" not in vars(self):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self.tree_

    def _options(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name in Settings.__match_args__}
        return self._preset | own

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

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Table:
        options = {"categorical_features": self.categorical_features, "na_values": self.na_values}
        table = read_table(X, y, sample_weight, **options)
        table = screened(table, chosen_columns(self.categorical_features, table.schema.names))
        if ignored := [column.name for column in table.schema.columns if column.ignored]:
            warn(
                tr(
                    "Left out {columns}: a column with so many different values acts as an "
                    "identifier, unless it tells the classes apart. To use it anyway, name it in "
                    "{option}.",
                    columns=", ".join(map(repr, ignored)),
                    option=Advice.current().option("categorical_features"),
                )
            )
        return table

    def _encode(self, X: Any) -> Matrix:
        self._tree.schema.check_names(X, type(self).__name__)
        return self._tree.schema.encode(X, self._tree.used_features)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickled(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A parameter that is newer than the pickle takes its default."""
        parameters = inspect.signature(type(self)).parameters.values()
        self.__dict__.update({p.name: p.default for p in parameters if p.default is not p.empty})
        self.__dict__.update(state)

    def __copy__(self) -> Self:
        """Unlike a pickle, a copy keeps everything."""
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        twin.__dict__.update(copy.deepcopy(vars(self), memo))
        return twin

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, str]:
        if "tree_" not in vars(self):
            return dict(super()._repr_mimebundle_(**kwargs))
        return {
            "text/plain": repr(self),
            "image/svg+xml": picture(self.tree_, max_width=_CELL_WIDTH),
        }

    @property
    def _repr_html_(self) -> Any:
        """scikit-learn's diagram, until there is a tree to draw in its place."""
        if "tree_" in vars(self):
            raise AttributeError("A fitted model draws its tree.")
        return super()._repr_html_


def _held_out(table: Table, settings: Settings, X_val: Any, y_val: Any) -> Table | None:
    if X_val is None and y_val is None:
        return None
    if X_val is None or y_val is None:
        raise ValueError("Pass both X_val and y_val, or neither.")
    if not settings.holds_out:
        warn("X_val and y_val are only used with pruning='reduced_error' or 'pre_pruning'.")
        return None
    return table_for(table, X_val, y_val, None)
