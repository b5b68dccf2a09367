"""Seeded tables for the benchmarks, and the public sets from a data folder."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from nbc45 import read_arff


def numeric(n_rows=100_000, n_columns=20, n_classes=2, seed=0):
    """Real columns, half of them informative, with 5% label noise."""
    X, y = make_classification(
        n_rows,
        n_columns,
        n_informative=min(n_columns // 2, 30),
        n_classes=n_classes,
        flip_y=0.05,
        random_state=seed,
    )
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y)


def mixed(n_rows=100_000, n_columns=30, n_classes=3, gaps=0.05, seed=0):
    """A third each of real, small integer and nominal columns."""
    X, y = numeric(n_rows, n_columns, n_classes, seed)
    rng, columns = np.random.default_rng(seed), {}
    for j, (name, values) in enumerate(X.items()):
        values = values.mask(rng.random(n_rows) < gaps)
        if j % 3 == 1:
            values = (values / values.std() * 4).round()
        elif j % 3 == 2:
            levels = rng.permutation([f"level {k}" for k in range(rng.integers(3, 13))])
            values = pd.qcut(values, len(levels), labels=levels).cat.as_unordered()
        columns[name] = values
    return pd.DataFrame(columns), y


def public(folder, name, part="train"):
    """X and y from `folder/name/part.arff.gz`."""
    frame = read_arff(Path(folder) / name / f"{part}.arff.gz")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def public_names(folder):
    return sorted(path.parent.name for path in Path(folder).glob("*/train.arff.gz"))


def as_codes(X):
    """The table as floats, for peers that know no categories."""
    codes = {name: X[name].cat.codes.where(X[name].notna()) for name in X.select_dtypes("category")}
    return X.assign(**codes).astype(float)


LARGE = {
    "100,000 × 20 numeric, 2 classes": numeric,
    "100,000 × 20 numeric, 7 classes": lambda: numeric(n_classes=7),
    "100,000 × 30 mixed, 5% gaps": mixed,
    "10,000 × 1,200 mixed": lambda: mixed(10_000, 1_200, gaps=0),
}
