"""One view of a fitted model, whether it is a tree or a Pipeline that ends in one."""

import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from nbc45.arrays import Matrix
from nbc45.estimators.base import TreeClassifier
from nbc45.learning.training import Training
from nbc45.tree import Tree


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Any  # as the user gave it
    estimator: TreeClassifier

    @classmethod
    def of(cls, model: Any) -> Self:
        estimator = model.steps[-1][1] if hasattr(model, "steps") else model
        if not isinstance(estimator, TreeClassifier):
            hint = " Pass its best_estimator_." if hasattr(model, "best_estimator_") else ""
            raise TypeError(
                "Expected a fitted nbc45 classifier, or a Pipeline that ends in one, "
                f"not {type(estimator).__name__}.{hint}"
            )
        estimator.get_depth()  # raises if it is not fitted
        return cls(model, estimator)

    @cached_property
    def transformers(self) -> list[Any]:
        """The steps that change rows before the tree predicts. Samplers act only at fit."""
        steps = getattr(self.model, "steps", [])[:-1]
        return [step for _, step in steps if hasattr(step, "transform")]

    @cached_property
    def tree(self) -> Tree:
        """The estimator's tree, with the feature names that the pipeline gives."""
        tree, names = self.estimator.tree_, None
        if tree.schema.named:
            return tree
        for step in self.transformers:
            names = (
                step.get_feature_names_out(names)
                if hasattr(step, "get_feature_names_out")
                else None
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
        training = self.estimator.training(self.transform(X), y, sample_weight)
        return replace(training, table=replace(training.table, schema=self.tree.schema))

    def with_tree(self, tree: Tree) -> Any:
        """A model like this one around another tree. Fitting it leaves this one as it is."""
        estimator = copy.copy(self.estimator)
        estimator.tree_ = replace(tree, schema=self.estimator.tree_.schema)
        vars(estimator).pop("_batches", None)
        if self.model is self.estimator:
            return estimator
        pipeline = copy.copy(self.model)
        *before, (name, _) = self.model.steps
        pipeline.steps = [*copy.deepcopy(before), (name, estimator)]
        return pipeline
