"""Time segments, stability, recount and the report, beside the pandas that gives bare counts.

python benchmarks/segments.py
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from sklearn.metrics import roc_curve

import nbc45


def table(n_rows):
    """Eight columns of numbers, four of categories, a month as text, and a rare event."""
    rng = np.random.default_rng(0)
    numbers, codes = rng.normal(size=(n_rows, 8)).round(2), rng.integers(6, size=(n_rows, 4))
    X = pd.DataFrame(numbers).add_prefix("n")
    X[["c0", "c1", "c2", "c3"]] = np.array(list("abcdef"))[codes]
    y = pd.Series(numbers[:, :3].sum(axis=1) + codes[:, 0] / 2 + rng.normal(size=n_rows) > 3.5)
    return X, y, pd.Series([f"2024-{m:02}" for m in range(1, 13)]).take(codes[:, 1] * 2).to_numpy()


def races(n_rows, depth, folder):
    X, y, month = table(n_rows)
    sides = [(X[part], y[part]) for part in (slice(n_rows // 2), slice(n_rows // 2, None))]
    model = nbc45.CARTClassifier(max_depth=depth).fit(*sides[0])
    ex, dated = nbc45.explore(model, *sides[1], train=sides[0]), X.assign(month=month)

    def counts():
        return [labels.groupby(model.apply(rows)).agg(["size", "mean"]) for rows, labels in sides]

    def curves():
        return [roc_curve(labels, model.predict_proba(rows)[:, 1]) for rows, labels in sides]

    def by_month():
        return y.groupby([dated["month"], model.apply(X)]).agg(["size", "mean"])

    jobs = {
        "segments": (ex.segments, counts),
        "panel": (partial(ex._respond, "segments", {"most": 50}), lambda: (counts(), curves())),
        "curves": (ex.curves, curves),
        "stability": (partial(ex.stability, dated, y, by="month"), by_month),
        "recount": (partial(nbc45.recount, model, *sides[0]), counts),
        "report": (partial(ex.save_report, folder / "report.html"), lambda: (counts(), curves())),
    }
    for job, calls in jobs.items():
        ours, theirs = timing.race(*calls, patience=0.5)
        name = f"{n_rows:,} rows, {model.get_n_leaves():,} leaves: {job}"
        yield name, {"ms": 1000 * ours, "by hand, ms": 1000 * theirs, "ratio": ours / theirs}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sizes = [(1_000, 3), (1_000_000, 3), (100_000, 12)]
        lines = (line for size in sizes for line in races(*size, Path(folder)))
        timing.report("Segments", dict(lines))
