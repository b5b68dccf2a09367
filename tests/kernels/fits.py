"""Fits that between them reach every kernel. Run as a module, it pickles their results."""

import pickle
import sys

import numpy as np
from scipy import sparse

from nbc45 import (
    C45Classifier,
    C45RulesClassifier,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
    explore,
)
from tests.tables import table

OPTIONS = [
    {},
    {"nominal_splits": "binary", "pruning": None},
    {"nominal_splits": "grouped", "missing": "informative"},
    {"max_bins": 5, "pruning": "reduced_error", "random_state": 0},
    {"class_weight": "balanced", "pruning": "pessimistic"},
]


def cases():
    X, y = table(0, 300, gaps=0.1)
    for options in OPTIONS:
        yield C45Classifier(**options), X, y
    yield CARTClassifier(), X[:150], y[:150]
    yield ID3Classifier(), X, y
    yield SmallTreeClassifier(3), X[:80], y[:80]
    yield C45Classifier(), *table(1, 500, ("real", "whole"), n_classes=2)
    yield C45Classifier(), X, np.arange(300) % 10 + 10 * (X.iloc[:, 0].fillna(0) * 2 % 5 // 1)
    towns = X.assign(town=[f"t{row % 14 * 3 + label}" for row, label in enumerate(y)])
    yield C45Classifier(categorical_features=["town"]), towns, y
    yield C45Classifier(categorical_features=["town"], nominal_splits="grouped"), towns, y
    numbers, y = table(2, 200, ("whole",) * 4, gaps=0.05)
    yield C45Classifier(), sparse.csr_array(numbers), y


def results():
    models = [(model.fit(X, y), model.predict_proba(X)) for model, X, y in cases()]
    X, y = table(0, 300, gaps=0.1)
    explorer = explore(models[0][0], X, y, train=(X, y))
    sizes = explorer.sizes()
    explorer.auto_prune("reduced_error")
    by_rates = explore(models[0][0], X[:100], y[:100], scoring="log_loss")
    by_rates.auto_prune("pre_pruning")
    rules = C45RulesClassifier().fit(X, y).rules_["rule"].tolist()
    return models, (sizes, explorer.model.predict(X).tolist(), by_rates.edits, rules)


if __name__ == "__main__":
    np.seterr(over="raise", divide="ignore", invalid="ignore")
    with open(sys.argv[1], "wb") as file:
        pickle.dump(results(), file)
