"""One view of a fitted model, whether it is a classifier or a Pipeline that ends in one."""

import contextlib
import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from sklearn.base import clone

from nbc45.arrays import Ints, Matrix
from nbc45.data import read_weights, warn
from nbc45.estimators.adapter import from_sklearn
from nbc45.estimators.base import TreeClassifier
from nbc45.estimators.contract import TableClassifier
from nbc45.estimators.rule_sets import C45RulesClassifier
from nbc45.estimators.untested import with_untested_columns
from nbc45.learning.training import Training
from nbc45.tree import Tree
from nbc45.tree.outcomes import Outcomes
from nbc45.tree.routing import reach
from nbc45.tree.rule_list import RuleList


@dataclass(frozen=True, eq=False)
class FittedModel:
    model: Any  # as the user gave it, or as `from_sklearn` converts that
    steps: list[Any]  # the transformers and samplers before the estimator
    estimator: TableClassifier

    @classmethod
    def of(cls, model: Any) -> "FittedModel":
        """Takes a list of rules, and what `Fitted.of` takes."""
        *steps, estimator = _flattened(model)
        if not isinstance(estimator, C45RulesClassifier):
            return Fitted.of(model)
        return cls(model, [step for step in steps if hasattr(step, "fit")], estimator)

    @cached_property
    def transformers(self) -> list[Any]:
        """The steps that change rows before the estimator predicts. Samplers act only at fit."""
        return [step for step in self.steps if hasattr(step, "transform")]

    @cached_property
    def outcomes(self) -> Outcomes:
        """The estimator's tree or rules, with the feature names that the pipeline gives."""
        found, names = self.estimator._outcomes, None
        if found.schema.named:
            return found
        for step in self.transformers:
            try:
                names = step.get_feature_names_out(names)
            except (AttributeError, ValueError):
                names = None
        if names is None and any(hasattr(step, "feature_names_in_") for step in self.transformers):
            warn(
                "A step of the pipeline gives no get_feature_names_out, so columns are called x0, "
                "x1... For a FunctionTransformer, set feature_names_out='one-to-one'."
            )
        return found if names is None else found.with_schema(found.schema.renamed(names))

    def transform(self, X: Any) -> Any:
        """Rows as the estimator is given them."""
        for step in self.transformers:
            X = step.transform(X)
        return X


@dataclass(frozen=True, eq=False)
class Fitted(FittedModel):
    """A model that is a tree."""

    estimator: TreeClassifier
    drawn: Ints | None = None  # the rows that an ensemble drew for this tree

    @classmethod
    def of(cls, model: Any, tree: int | None = None) -> Self:
        """Takes what `from_sklearn` takes, too."""
        *steps, estimator = _flattened(model)
        drawn = None
        if isinstance(estimator, C45RulesClassifier):
            raise TypeError(
                "A C45RulesClassifier is a list of rules, with no tree to draw, edit or recount. "
                "See its rules_, or explore a tree, whose Rules panel simplifies it."
            )
        if not isinstance(estimator, TreeClassifier):
            model = from_sklearn(model, tree)
            drawn = None if tree is None else estimator.estimators_samples_[tree]
            estimator = _flattened(model)[-1]
        elif tree is not None:
            raise ValueError(f"A {type(estimator).__name__} is one tree, so leave tree= out.")
        estimator.get_depth()  # raises if it is not fitted
        return cls(model, [step for step in steps if hasattr(step, "fit")], estimator, drawn)

    def detached(self, X: Any) -> Self:
        """A copy that outlasts a new fit of the model, and can split on every column of `X`."""
        copied = self.of(self.with_tree(self.estimator.tree_))
        tree = copied.estimator.tree_
        with contextlib.suppress(TypeError, ValueError):  # reading the rows will say what is wrong
            schema = with_untested_columns(tree.schema, self.transform(X))
            copied.estimator.tree_ = replace(tree, schema=schema)
        return replace(copied, drawn=self.drawn)

    @property
    def tree(self) -> Tree:
        return cast(Tree, self.outcomes)

    def encode(self, X: Any) -> Matrix:
        return self.estimator.tree_.schema.encode(self.transform(X))

    def training(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        """The training rows as the learner saw them; for an ensemble's tree, those that it drew.

        Samplers and target encoders treat rows differently at fit. Copies of them are fitted
        again, and believed if their rows fill the tree, as they do if the steps are seeded.
        """
        if self.drawn is not None and self.drawn.max() < len(y):
            copies = np.bincount(self.drawn, minlength=len(y))
            for weights in (copies * read_weights(sample_weight, len(y)), copies):
                if fills(self.tree, drawn := replace(self, drawn=None).training(X, y, weights)):
                    return drawn
        training = self.estimator.training(self.transform(X), y, sample_weight)
        training = _with_classes_weighed(self.tree, training)
        if self.steps and not fills(self.tree, training):
            with contextlib.suppress(ValueError):  # other rows may give other columns
                again = self.estimator.training(*self._refitted(X, y), sample_weight)
                training = again if fills(self.tree, again) else training
        return replace(training, table=replace(training.table, schema=self.tree.schema))

    def with_tree(self, tree: Tree) -> Any:
        """A model like this one around another tree. Fitting it leaves this one as it is."""
        estimator = copy.copy(self.estimator)
        estimator.tree_ = replace(tree, schema=self.estimator.tree_.schema)
        estimator.__dict__.pop("_batches", None)
        return copy.deepcopy(self.model, memo={id(self.estimator): estimator})

    def with_rules(self, rules: RuleList) -> Any:
        """A model like this one, with a `C45RulesClassifier` of these rules in the tree's place."""
        estimator, own = C45RulesClassifier(), self.estimator.get_params(deep=False)
        shared = ("costs", "class_weight", "categorical_features", "na_values")
        estimator.set_params(**{name: own[name] for name in shared if name in own})
        estimator.rule_list_ = rules.with_schema(self.estimator.tree_.schema)
        return copy.deepcopy(self.model, memo={id(self.estimator): estimator})

    def _refitted(self, X: Any, y: Any) -> tuple[Any, Any]:
        for step in (clone(step, safe=False) for step in self.steps):
            if hasattr(step, "fit_resample"):
                X, y = step.fit_resample(X, y)
            elif hasattr(step, "fit_transform"):
                X = step.fit_transform(X, y)
            else:
                X = step.fit(X, y).transform(X)
        return X, y


def fills(tree: Tree, training: Training) -> bool:
    """Whether rows fill a tree's classes and nodes just as those that it was grown on did."""
    if not np.allclose(training.class_totals, tree.counts[0]):
        return False
    reached = reach(tree, training.table.X, training.table.weights)
    return np.allclose(reached[tree.preorder], tree.weight[tree.preorder])


def _with_classes_weighed(tree: Tree, training: Training) -> Training:
    """The rows under the class weights that fill the tree, if any do.

    scikit-learn works out "balanced" in several ways, by estimator and by version.
    """
    table, totals = training.table, training.class_totals
    if np.allclose(totals, tree.counts[0]) or not tree.counts[0, totals > 0].all():
        return training
    weights = table.weights * tree.counts[0, table.y] / totals[table.y]
    weighed = replace(training, table=replace(table, weights=weights))
    return weighed if len(tree.inner) and fills(tree, weighed) else training


def _flattened(model: Any) -> list[Any]:
    if not hasattr(model, "steps"):
        return [model]
    return [inner for _, step in model.steps for inner in _flattened(step)]
