"""`SmallTreeClassifier` beside its peers: accuracy, ranking of a rare class, and time.

Usage: python benchmarks/small_trees.py DATA_FOLDER RATES_FOLDER [PART...]

The parts are accuracy, ranking, speed and streed; all run by default. RATES_FOLDER holds CSV files
whose last column is "yes" for the event. STreeD takes some minutes, and needs `pystreed`.
"""

import importlib.util
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
from timing import race, report
from workloads import as_codes, mixed, numeric, public, public_names

from nbc45 import SmallTreeClassifier

SIZES = (4, 8, 16)
SEEDS = range(900, 904)  # the search's constants were chosen on splits with lower seeds
FEWEST_ROWS, MOST_ROWS = 200, 5_000  # for training
STREED_SECONDS = 10


def sets(folder):
    """Each set's name, its training and test rows pooled, and the number of training rows."""
    for name in public_names(folder):
        (X, y), (X_test, y_test) = public(folder, name), public(folder, name, "test")
        if len(y) >= FEWEST_ROWS:
            yield (
                name,
                *(pd.concat(pair, ignore_index=True) for pair in [(X, X_test), (y, y_test)]),
                len(y),
            )


def split(n_rows, n_train, seed):
    rows = np.random.default_rng(seed).permutation(n_rows)
    return rows[: min(n_train, MOST_ROWS)], rows[n_train:]


def trial(model, X, y, train, test):
    """Test accuracy in percent, and the CPU seconds of the fit."""
    started = time.process_time()
    model.fit(X.iloc[train], y.iloc[train])
    seconds = time.process_time() - started
    return 100 * np.mean(model.predict(X.iloc[test]) == y.iloc[test]), seconds


def accuracy(folder, _):
    results = []
    for name, X, y, n_train in sets(folder):
        one_hot = pd.get_dummies(X)
        for seed in SEEDS:
            rows = split(len(y), n_train, seed)
            for size in SIZES:
                theirs = DecisionTreeClassifier(max_leaf_nodes=size, random_state=0)
                ours = trial(SmallTreeClassifier(size), X, y, *rows)[0]
                results.append((name, size, trial(theirs, one_hot, y, *rows)[0], ours))
    frame = pd.DataFrame(results, columns=["set", "leaves", "scikit-learn", "nbc45"])
    frame["lead"] = frame["nbc45"] - frame["scikit-learn"]
    by_set = frame.drop(columns="leaves").groupby("set").mean()
    by_size = frame.drop(columns="set").groupby("leaves").mean()
    by_size.loc["mean"] = by_size.mean()
    report("Test accuracy by set", by_set.map("{:.1f}".format).to_dict("index"))
    report("Test accuracy by leaves", by_size.map("{:.2f}".format).to_dict("index"))
    print(f"\nThe lead's standard error over the sets is {by_set['lead'].sem():.2f}.")


def slowdown():
    """Seconds by the clock for a second of CPU. STreeD's time limit goes by the clock."""
    clock, cpu = time.perf_counter(), time.process_time()
    while time.process_time() < cpu + 0.1:
        pass
    return (time.perf_counter() - clock) / 0.1


def streed(folder, _, sizes=SIZES):
    if not importlib.util.find_spec("pystreed"):
        return print("\nSTreeD is absent.")
    from pystreed import STreeDClassifier

    results = []
    for _, X, y, n_train in sets(folder):
        rows, y = split(len(y), n_train, SEEDS[0]), pd.Series(y.factorize()[0])
        numbers = pd.get_dummies(X).astype(float)
        numbers = numbers.fillna(numbers.iloc[rows[0]].median()).fillna(0)
        numbers = numbers.loc[:, numbers.iloc[rows[0]].nunique() > 1]
        for size in sizes:
            limits = {"max_num_nodes": size - 1, "time_limit": STREED_SECONDS * slowdown()}
            theirs = STreeDClassifier(max_depth=min(size - 1, 4), **limits)
            ours = trial(SmallTreeClassifier(size), X, y, *rows)
            results.append((size, *trial(theirs, numbers, y, *rows), *ours))
    frame = pd.DataFrame(results, columns=["leaves", "STreeD %", "STreeD s", "nbc45 %", "nbc45 s"])
    frame["ratio"] = frame["STreeD s"] / frame["nbc45 s"]
    ways = {name: "mean" if "%" in name else "median" for name in frame.columns[1:]}
    report("Mean accuracy and median time", frame.groupby("leaves").agg(ways).to_dict("index"))


def ranking(_, folder):
    results = {}
    for path in sorted(Path(folder).glob("*.csv*")):
        X = pd.read_csv(path)
        y = X.pop(X.columns[-1]) == "yes"
        theirs = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=8, min_samples_leaf=0.01, random_state=0
        )
        results[path.name.partition(".")[0]] = {
            "scikit-learn": mean_auc(theirs, pd.get_dummies(X), y),
            "nbc45": mean_auc(SmallTreeClassifier(8, scoring="roc_auc"), X, y),
        }
    results["mean"] = pd.DataFrame(results).mean(axis=1).to_dict()
    report("AUC at 8 leaves", pd.DataFrame(results).map("{:.4f}".format).to_dict())


def mean_auc(model, X, y):
    scores = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
        proba = model.fit(X.iloc[train], y.iloc[train]).predict_proba(X.iloc[test])
        scores.append(roc_auc_score(y.iloc[test], proba[:, 1]))
    return np.mean(scores)


def speed(*_):
    results = {}
    for n_rows in (100_000, 1_000_000):
        for kind, make in (("numeric", numeric), ("mixed, 5% gaps", mixed)):
            X, y = make(n_rows, 30)
            fits = {
                "accuracy": partial(SmallTreeClassifier().fit, X, y),
                "AUC": partial(SmallTreeClassifier(scoring="roc_auc").fit, X, y),
            }
            if n_rows == 100_000:
                theirs = DecisionTreeClassifier(max_leaf_nodes=8)
                fits["scikit-learn"] = partial(theirs.fit, as_codes(X), y)
            seconds = race(*fits.values(), patience=1.5)
            results[f"{n_rows:,} × 30 {kind}"] = dict(zip(fits, seconds, strict=True))
    report("Seconds of CPU for 8 leaves", results)


PARTS = {part.__name__: part for part in (accuracy, ranking, speed, streed)}

if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # of identifiers and of classes too rare to learn
    SmallTreeClassifier().fit(*mixed(500))  # loads the kernels
    for name in sys.argv[3:] or PARTS:
        PARTS[name](*sys.argv[1:3])
