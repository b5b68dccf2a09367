"""Seconds of CPU that each peer takes for a fit on one thread, or None if it is not installed."""

import importlib.util
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from sklearn.tree import DecisionTreeClassifier
from timing import race
from workloads import as_codes

WEKA = Path("/usr/share/java/weka.jar")
C50 = """
if (!requireNamespace("C50", quietly = TRUE)) quit()
rows <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE, na.strings = "?")
fit <- function() C50::C5.0(rows[-ncol(rows)], rows[[ncol(rows)]], rules = RULES)
cat(min(replicate(if (RULES) 5 else 1, sum(system.time(fit())[1:2]))))
"""


def entropy_tree():
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)


def scikit_learn(X, y):
    codes, labels = as_codes(X), y.factorize()[0]
    return race(lambda: entropy_tree().fit(codes, labels))[0]


def lightgbm(X, y, n_leaves):
    """One regression tree of as many leaves, binning included."""
    if not importlib.util.find_spec("lightgbm"):
        return None
    from lightgbm import Dataset, train

    labels = y.factorize()[0]
    options = {"objective": "l2", "num_leaves": n_leaves, "min_data_in_leaf": 2}
    options |= {"num_threads": 1, "verbosity": -1}
    return race(lambda: train(options, Dataset(X, labels), num_boost_round=1))[0]


def j48(X, y):
    """Weka's own figure, which leaves out reading the file."""
    if not (WEKA.exists() and shutil.which("java")):
        return None
    command = ["java", "-Xmx8g", "-cp", WEKA, "weka.classifiers.trees.J48", "-no-cv", "-t"]
    return float(re.search(r"build model: ([\d.]+)", _run(command, X, y))[1])


def c50(X, y, rules=False):
    """This includes R passing the rows to C5.0 as text. Rules get the best of five runs."""
    if not shutil.which("Rscript"):
        return None
    seconds = _run(["Rscript", "-e", C50.replace("RULES", str(rules).upper())], X, y)
    return float(seconds) if seconds else None


def _run(command, X, y):
    rows = X.assign(label=[f"c{code}" for code in y.factorize()[0]])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        rows.to_csv(path, index=False, na_rep="?")
        return subprocess.run([*command, path], capture_output=True, text=True, check=True).stdout
