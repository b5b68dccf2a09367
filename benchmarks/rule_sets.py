"""Rule sets against C5.0's: `python benchmarks/rule_sets.py DATA_FOLDER`."""

import sys
from functools import partial
from pathlib import Path

import pandas as pd
import rivals
from timing import race, report
from workloads import mixed, public

from nbc45 import C45RulesClassifier


def c50_seconds(X, y):
    """C5.0 stops at a column of one value, and at some signs in names and categories."""
    X = X.loc[:, X.nunique() > 1]
    nominal = X.select_dtypes("category")
    codes = {name: "c" + X[name].cat.codes.astype(str).where(X[name].notna()) for name in nominal}
    X = X.assign(**codes).set_axis(range(X.shape[1]), axis=1).add_prefix("x")
    return rivals.c50(X, y, rules=True) or float("nan")


def against_c50(folder):
    c50, rows = pd.read_csv(Path(folder, "c50-rules.csv"), index_col=0), {}
    for name, theirs in c50.iterrows():
        X, y = public(folder, name)
        X = X.sample(5000, random_state=0) if len(X) > 5000 else X
        fit = partial(C45RulesClassifier().fit, X, y[X.index])
        model = fit()
        conditions = model.rules_["n_conditions"].sum()
        rows[name] = {
            "accuracy": 100 * model.score(*public(folder, name, "test")),
            "C5.0's": 100 * theirs["accuracy"],
            "conditions": conditions,
            "share of C5.0's": conditions / theirs["conditions"],
            "ms": 1000 * race(fit, patience=0.1)[0],
            "C5.0's ms": 1000 * c50_seconds(X, y[X.index]),
        }
    table = pd.DataFrame(rows)
    report("Rule sets", rows | {"mean": dict(table.T.mean()), "median": dict(table.T.median())})


def by_rows(folder):
    tables = {"Adult": public(folder, "adult")}
    tables |= {f"{n:,} × 12 mixed": mixed(n, 12) for n in (25_000, 100_000, 400_000)}
    rows = {}
    for name, (X, y) in tables.items():
        model = C45RulesClassifier()
        seconds = race(partial(model.fit, X, y), patience=0.5)[0]
        rows[name] = {"seconds": seconds, "rules": len(model.rules_)}
    report("Rule sets, by rows", rows)


if __name__ == "__main__":
    against_c50(sys.argv[1])
    by_rows(sys.argv[1])
