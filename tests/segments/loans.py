"""A table of loans over eight months, and a tree shaped on it."""

from functools import cache

import numpy as np
import pandas as pd

from nbc45 import C45Classifier, explore


def loans(seed, n_rows=4000):
    """Bad loans fall with the score. From July on, renters with a middling score turn bad."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "score": rng.integers(500, 800, n_rows).astype(float),
            "home": rng.choice(["rent", "own", "family", "other"], n_rows, p=[0.4, 0.3, 0.2, 0.1]),
            "income": rng.lognormal(10, 0.5, n_rows).round(),
        }
    )
    month = pd.Series([f"2024-0{m}" for m in rng.integers(1, 9, n_rows)], name="month")
    turns = (month >= "2024-07") & (X["home"] == "rent") & X["score"].between(601, 700)
    rate = 0.35 - (X["score"] - 500) / 1000 + 0.3 * turns
    y = pd.Series(np.where(rng.random(n_rows) < rate, "bad", "good"), name="outcome")
    X["income"] = X["income"].mask(rng.random(n_rows) < 0.1)
    return X, y, month


@cache
def parts(seed=0):
    """Training rows up to June, and validation rows after."""
    X, y, month = loans(seed)
    return [(X[rows], y[rows]) for rows in (month < "2024-07", month >= "2024-07")]


def opened(seed=0, model=None, **options):
    train, validation = parts(seed)
    model = (model or C45Classifier()).fit(*train)
    return explore(model, *validation, **{"train": train} | options)


def shaped(seed=0, model=None, **options):
    ex = opened(seed, model, **options)
    ex.resize(1)
    ex.split(0, "score", threshold=[600, 700])
    low, middle, _ = ex.model.tree_.children(0)
    ex.split(low, "income", threshold=20000)
    ex.split(middle, "home", groups=[["rent"], ["own", "family", "other"]])
    ex.name(ex.model.tree_.children(middle)[0], "Renters", note="Watch these")
    return ex
