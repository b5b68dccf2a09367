"""Cross-validate several classifiers on the same folds."""

import math
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from sklearn.base import clone

from nbc45.arrays import Ints
from nbc45.data import Classes, read_table, take
from nbc45.estimators.c45 import C45Classifier
from nbc45.estimators.family import CARTClassifier, ID3Classifier
from nbc45.estimators.rule_sets import C45RulesClassifier
from nbc45.learning.folds import folds
from nbc45.learning.jobs import run_jobs
from nbc45.scoring.labels import LabelMetric, confusion_of
from nbc45.scoring.metrics import metric_for
from nbc45.scoring.rates import Forecasts


def compare(
    X: Any,
    y: Any,
    estimators: Mapping[str, Any] | Iterable[Any] | None = None,
    *,
    cv: Any = 10,
    groups: Any = None,
    scoring: Any = "accuracy",
    n_jobs: int | None = None,
    random_state: Any = None,
) -> pd.DataFrame:
    """Cross-validate ID3, C4.5, CART and C4.5's rules, or any classifiers given, on the same folds.

    Parameters
    ----------
    X, y
        As for `C45Classifier.fit`.
    estimators : dict by name, or list, optional
        Any scikit-learn classifiers or pipelines. They are cloned, and stay as they are.
    cv : int, splitter or list of (train, test) positions, default=10
        A number makes that many seeded, stratified folds.
    groups : array-like, optional
        As for `C45ClassifierCV.fit`.
    scoring : str, cost matrix or scorer, default="accuracy"
        What `explore` takes, or any of scikit-learn's scorers.
    n_jobs : int, optional
        Fits to run at once, through joblib. Inside ``joblib.parallel_config(backend="dask")`` they
        run on the cluster.
    random_state : int or RandomState, optional
        Picks the folds; by default the seed is 0.

    Returns
    -------
    DataFrame
        For each classifier, the means over the folds of ``score``, ``leaves``, ``depth`` and
        ``fit_time`` in seconds. ``score_low`` and ``score_high`` bound a 95% interval, widened for
        the overlap of the training rows (Nadeau and Bengio, 2003). For a list of rules, the
        leaves are its rules and the depth is the most conditions in one.
    """
    named = _named(estimators)
    labels = read_table(np.zeros((len(y), 1)), y)
    if (n_rows := np.shape(X)[0] if hasattr(X, "shape") else len(X)) != len(y):
        raise ValueError(f"X has {n_rows:,} rows, but y has {len(y):,} labels.")
    parts = folds(cv, X, labels.y, random_state, groups)
    if len(parts) < 2:
        raise ValueError("compare needs at least two folds, and so at least two rows.")
    scorer = _scorer(scoring, labels.classes)
    jobs = [(model, X, y, scorer, *part) for model, part in product(named.values(), parts)]
    with warnings.catch_warnings(record=True) as caught:
        trials = run_jobs("Comparing", _try_fold, jobs, n_jobs)
    for said in {str(warning.message): warning for warning in caught}.values():  # once, not by fold
        warnings.warn(said.message, stacklevel=2)

    figures = np.reshape(trials, (len(named), len(parts), -1))
    scores, (score, leaves, depth, fit_time) = figures[..., 0], figures.mean(axis=1).T
    overlap = np.mean([len(test) / len(train) for train, test in parts])
    error = scores.std(axis=1, ddof=1) * math.sqrt(1 / len(parts) + overlap)
    reach = stdtrit(len(parts) - 1, 0.975) * error
    is_share = bool(((scores >= 0) & (scores <= 1)).all())
    low, high = np.clip([score - reach, score + reach], *((0, 1) if is_share else (None, np.inf)))
    columns = {"score": score, "score_low": low, "score_high": high}
    columns |= {"leaves": leaves, "depth": depth, "fit_time": fit_time}
    return pd.DataFrame(columns, index=pd.Index(list(named), name="model"))


def _named(estimators: Mapping[str, Any] | Iterable[Any] | None) -> dict[str, Any]:
    if estimators is None:
        trees = {"ID3": ID3Classifier(), "C4.5": C45Classifier(), "CART": CARTClassifier()}
        return trees | {"C4.5 rules": C45RulesClassifier()}
    if isinstance(estimators, Mapping):
        estimators = estimators.items()
    elif hasattr(estimators, "fit"):
        estimators = [estimators]
    named, seen = {}, Counter[str]()
    for item in estimators:
        name, model = item if isinstance(item, tuple) else (" ".join(repr(item).split()), item)
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} #{seen[name]}"] = model
    if not named:
        raise ValueError("estimators is empty; leave it out to compare the usual four.")
    return named


def _scorer(scoring: Any, classes: Classes) -> Any:
    from sklearn.metrics import get_scorer, get_scorer_names

    theirs = set(get_scorer_names()) - {"accuracy", "balanced_accuracy", "roc_auc"}
    if callable(scoring) or (isinstance(scoring, str) and scoring in theirs):
        return get_scorer(scoring)
    metric = metric_for(scoring, classes)

    def score(model: Any, X: Any, y: Any) -> float:
        actual, n_classes = classes.encode(y), len(classes.labels)
        if isinstance(metric, LabelMetric):
            return metric.score(confusion_of(actual, classes.encode(model.predict(X)), n_classes))
        if not hasattr(model, "predict_proba") and scoring == "roc_auc":
            return float(get_scorer(scoring)(model, X, y))
        proba = np.zeros((len(actual), n_classes))
        proba[:, classes.encode(model.classes_)] = model.predict_proba(X)
        return metric.score(Forecasts(actual, proba, np.ones(len(actual))))

    return score


def _try_fold(
    model: Any, X: Any, y: Any, scorer: Any, train: Ints, test: Ints
) -> tuple[float, ...]:
    model, rows, labels = clone(model), take(X, train), take(y, train)
    started = time.perf_counter()
    model.fit(rows, labels)
    seconds = time.perf_counter() - started
    tree = getattr(model, "best_estimator_", model)
    tree = tree.steps[-1][1] if hasattr(tree, "steps") else tree
    is_tree = hasattr(tree, "get_n_leaves")
    size = (tree.get_n_leaves(), tree.get_depth()) if is_tree else (np.nan, np.nan)
    if isinstance(tree, C45RulesClassifier):
        size = len(tree.rule_list_.sizes), max(tree.rule_list_.sizes)
    return scorer(model, take(X, test), take(y, test)), *size, seconds
