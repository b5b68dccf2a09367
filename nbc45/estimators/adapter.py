"""scikit-learn's trees as trees of this package."""

import copy
import operator
from typing import Any

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Classes, Column, Schema
from nbc45.estimators.c45 import C45Classifier
from nbc45.estimators.contract import TableClassifier
from nbc45.estimators.family import CARTClassifier
from nbc45.tree import EPSILON
from nbc45.tree.single_precision import double_threshold
from nbc45.tree.stored import StoredTest, StoredTree
from nbc45.tree.tree import entropy_of


def from_sklearn(model: Any, tree: int | None = None) -> Any:
    """Return a scikit-learn tree as an nbc45 classifier that gives the same probabilities.

    Parameters
    ----------
    model : fitted classifier
        A ``DecisionTreeClassifier`` or ``ExtraTreeClassifier``, a random forest or bagging ensemble
        of them, or a Pipeline that ends in one of these, which gives a Pipeline.
    tree : int, optional
        Which member of an ensemble. The result takes the ensemble's columns and gives its classes.
    """
    if hasattr(model, "steps"):
        pipeline, (name, last) = copy.copy(model), model.steps[-1]
        pipeline.steps = [*model.steps[:-1], (name, from_sklearn(last, tree))]
        return pipeline
    member = _member(model, tree)
    names = getattr(model, "feature_names_in_", [f"x{j}" for j in range(model.n_features_in_)])
    columns = tuple(Column(str(name), "numeric") for name in names)
    schema = Schema(columns, named=hasattr(model, "feature_names_in_"))
    features = getattr(model, "estimators_features_", {tree: range(len(columns))})[tree]

    inner = member.tree_
    counts = np.zeros((inner.node_count, len(model.classes_)))
    positions = slice(None) if member is model else member.classes_.astype(int)
    counts[:, positions] = inner.value[:, 0] * _weights(inner)[:, None]
    counts = np.where(np.isclose(counts, counts.round(), 1e-12, 0), counts.round(), counts)
    stored = _stored(inner, counts, features)
    if (class_weight := getattr(model, "class_weight", None)) or member.class_weight:
        stored.class_factors = _class_factors(counts, inner.n_node_samples)
    if member is model and isinstance(class_weight, dict) and not stored.class_factors:
        stored.class_factors = [float(class_weight.get(k, 1)) for k in model.classes_.tolist()]

    least = member.min_samples_leaf
    options = {"max_depth": member.max_depth, "class_weight": class_weight}
    options["min_cases"] = least if least >= 1 else int(np.ceil(least * inner.n_node_samples[0]))
    if options["class_weight"] == "balanced_subsample":
        options["class_weight"] = "balanced"
    by_entropy = C45Classifier(criterion="gain", variant="textbook", pruning=None, **options)
    result = CARTClassifier(**options) if member.criterion == "gini" else by_entropy
    result.tree_ = stored.built(schema, Classes(model.classes_.copy(), len(model.classes_)))
    return result


def _member(model: Any, tree: int | None) -> Any:
    from sklearn.ensemble import BaggingClassifier, ExtraTreesClassifier, RandomForestClassifier
    from sklearn.tree import DecisionTreeClassifier
    from sklearn.utils.validation import check_is_fitted

    member, name = model, type(model).__name__
    if isinstance(model, RandomForestClassifier | ExtraTreesClassifier | BaggingClassifier):
        check_is_fitted(model)
        n_trees = len(model.estimators_)
        if tree is None or not -n_trees <= operator.index(tree) < n_trees:
            raise ValueError(f"Pick one of this {name}'s trees, from tree=0 to tree={n_trees - 1}.")
        member = model.estimators_[tree]
    if isinstance(member, TableClassifier):
        own = "it" if member is model else f"estimators_[{tree}]"
        raise TypeError(f"A {type(member).__name__} needs no converting. Use {own} as it is.")
    if not isinstance(member, DecisionTreeClassifier):
        hint = " Pass its best_estimator_." if hasattr(model, "best_estimator_") else ""
        raise TypeError(
            "Expected one tree that predicts classes (of nbc45, of scikit-learn, or tree= of a "
            f"random forest or bagging ensemble), not {type(member).__name__}.{hint}"
        )
    if member is model and tree is not None:
        raise ValueError(f"A {name} is one tree, so leave tree= out.")
    check_is_fitted(member)
    if member.n_outputs_ > 1:
        raise ValueError(f"This {name} predicts {member.n_outputs_} targets; nbc45 takes one.")
    return member


def _weights(inner: Any) -> Floats:
    """Small weights are scaled up, as at fit, and so that no node passes for empty."""
    weights = inner.weighted_n_node_samples
    scale = max(1.0, inner.n_node_samples[0] / weights[0], 2 * EPSILON / weights[weights > 0].min())
    return np.asarray(weights * scale)


def _stored(inner: Any, counts: Floats, features: Any) -> StoredTree:
    """Renumber level by level, which puts siblings side by side."""
    pairs = np.column_stack([inner.children_left, inner.children_right])
    weight, entropy = counts.sum(axis=1), entropy_of(counts)
    gains = entropy - (weight * entropy)[pairs].sum(axis=1) / weight
    ivs, cuts = entropy_of(weight[pairs]), double_threshold(inner.threshold)
    gap_sides, tested = (1 - inner.missing_go_to_left).tolist(), inner.feature
    order, tests = [0], []
    for node, old in enumerate(order):
        if tested[old] >= 0:
            column, figures = int(features[tested[old]]), (max(gains[old], 0.0), ivs[old])
            test = StoredTest(node, "known", column, len(order), True, *figures)
            if np.isfinite(cuts[old]) or not gap_sides[old]:  # else it parts gaps from all values
                test.kind, test.gap_branch = "threshold", False
                test.threshold, test.gap_side = cuts[old], gap_sides[old]
            tests.append(test)
            order += pairs[old].tolist()
    return StoredTree(tests, relabelled=[], counts=counts[order].tolist(), maker="library")


def _class_factors(counts: Floats, n_rows: Any) -> list[float] | None:
    """The class weights, if they alone explain how each node's weight differs from its rows."""
    shares, _, rank, _ = np.linalg.lstsq(counts, n_rows, rcond=None)
    fits = rank == len(shares) and (shares > 0).all() and np.allclose(counts @ shares, n_rows)
    return list((1 / shares).tolist()) if fits else None
