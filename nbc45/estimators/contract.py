"""What all of the package's classifiers share: scikit-learn's contract, on any table."""

import copy
import inspect
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Table, read_table, read_weights, warn
from nbc45.data.messages import Phrasing
from nbc45.data.table import chosen_columns
from nbc45.estimators.pickling import pickled
from nbc45.language import tr
from nbc45.learning.screening import screened
from nbc45.learning.settings import Settings
from nbc45.tree.outcomes import Outcomes


class TableClassifier(ClassifierMixin, BaseEstimator):
    """The base of the classifiers. All that is fitted is in one attribute; the rest derives."""

    _fitted: ClassVar[str]  # that attribute's name
    #: Settings that a subclass fixes instead of offering them as parameters.
    _preset: ClassVar[dict[str, Any]] = {}
    categorical_features: Any
    na_values: Any

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the class of each row: the most probable or, given costs, the cheapest."""
        return self._outcomes.classes.labels.take(self._predict(self._encode(X)))

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's class probabilities, in the order of `classes_`.

        In a tree, a row with a gap or an unseen category goes down every branch of that test, in
        proportion to the training rows.
        """
        proba = self._proba(self._encode(X))
        order = np.argsort(self._outcomes.classes.labels)
        return proba if (order[:-1] < order[1:]).all() else proba.take(order, axis=1)

    def predict_log_proba(self, X: Any) -> Floats:
        """Return the natural logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the share of rows that are predicted correctly."""
        predicted = self._predict(self._encode(X))
        actual = self._outcomes.classes.encode(y, self._outcomes.schema.na_values)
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

    @property
    def classes_(self) -> NDArray[Any]:
        """The classes in `y`, sorted."""
        return np.sort(self._outcomes.classes.labels)

    @property
    def n_classes_(self) -> int:
        """The number of classes."""
        return len(self._outcomes.classes.labels)

    @property
    def n_features_in_(self) -> int:
        """The number of columns at fit."""
        return len(self._outcomes.schema.columns)

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns at fit, if they had names."""
        if not self._outcomes.schema.named:
            raise AttributeError("The model was fitted on columns without names.")
        return np.array(self._outcomes.schema.names, object)

    @property
    def feature_types_(self) -> dict[str, str]:
        """Each column's type: numeric, nominal, ordinal, datetime or timedelta."""
        return {column.name: column.kind for column in self._outcomes.schema.columns}

    @property
    def ignored_features_(self) -> list[str]:
        """The columns that were left out because they look like identifiers."""
        return [column.name for column in self._outcomes.schema.columns if column.ignored]

    def settings(self) -> Settings:
        """Return the learner's settings for this estimator's parameters."""
        return Settings(**self._options())

    @property
    def _outcomes(self) -> Outcomes:
        """The fitted tree or list of rules."""
        if self._fitted not in vars(self):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return cast(Outcomes, vars(self)[self._fitted])

    def _predict(self, X: Matrix) -> Ints:
        raise NotImplementedError

    def _proba(self, X: Matrix) -> Floats:
        raise NotImplementedError

    def _shown(self) -> dict[str, str]:
        """What a notebook shows of a fitted model, by MIME type."""
        raise NotImplementedError

    def _options(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name in Settings.__match_args__}
        return self._preset | own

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
                    option=Phrasing.current().option("categorical_features"),
                )
            )
        return table

    def _encode(self, X: Any) -> Matrix:
        self._outcomes.schema.check_names(X, type(self).__name__)
        return self._outcomes.schema.encode(X, self._outcomes.used_features)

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
        if self._fitted not in vars(self):
            return dict(super()._repr_mimebundle_(**kwargs))
        return {"text/plain": repr(self)} | self._shown()

    @property
    def _repr_html_(self) -> Any:
        """scikit-learn's diagram, until there is a model to show in its place."""
        if self._fitted in vars(self):
            raise AttributeError("A fitted model shows itself.")
        return super()._repr_html_
