"""One view of a fitted model, whether it is a tree or a Pipeline that ends in one."""

import contextlib
import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from nbc45.arrays import Matrix
from nbc45.data import warn
from nbc45.estimators.base import TreeClassifier
from nbc45.learning.training import Training
from nbc45.tree import Tree
from nbc45.tree.routing import visits


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Any  # as the user gave it
    steps: list[Any]  # the transformers and samplers before the tree
    estimator: TreeClassifier

    @classmethod
    def of(cls, model: Any) -> Self:
        *steps, estimator = _flattened(model)
        if not isinstance(estimator, TreeClassifier):
            hint = " Pass its best_estimator_." if hasattr(model, "best_estimator_") else ""
            raise TypeError(
                "Expected a fitted nbc45 classifier, or a Pipeline that ends in one, "
                f"not {type(estimator).__name__}.{hint}"
            )
        estimator.get_depth()  # raises if it is not fitted
        return cls(model, [step for step in steps if hasattr(step, "fit")], estimator)

    @cached_property
    def transformers(self) -> list[Any]:
        """The steps that change rows before the tree predicts. Samplers act only at fit."""
        return [step for step in self.steps if hasattr(step, "transform")]

    @cached_property
    def tree(self) -> Tree:
        """The estimator's tree, with the feature names that the pipeline gives."""
        tree, names = self.estimator.tree_, None
        if tree.schema.named:
            return tree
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
        return tree if names is None else replace(tree, schema=tree.schema.renamed(names))

    def transform(self, X: Any) -> Any:
        """Rows as the tree is given them."""
        for step in self.transformers:
            X = step.transform(X)
        return X

    def encode(self, X: Any) -> Matrix:
        return self.estimator.tree_.schema.encode(self.transform(X))

    def training(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        """The training rows as the learner saw them.

        Samplers and target encoders treat rows differently at fit. Copies of them are fitted
        again, and believed if their rows fill the tree, as they do if the steps are seeded.
        """
        training = self.estimator.training(self.transform(X), y, sample_weight)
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
    starts, nodes, shares = visits(tree, training.table.X)
    weights = shares * training.table.weights.repeat(np.diff(starts))
    reach = np.bincount(nodes, weights, len(tree.nodes))
    return np.allclose(reach[tree.preorder], tree.weight[tree.preorder])


def _flattened(model: Any) -> list[Any]:
    if not hasattr(model, "steps"):
        return [model]
    return [inner for _, step in model.steps for inner in _flattened(step)]
