"""ID3, C4.5 and CART on Adult and Credit Approval: `python benchmarks/family.py DATA_FOLDER`."""

import sys
from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold
from timing import race, report
from workloads import public

from nbc45 import C45Classifier, CARTClassifier, ID3Classifier, compare


def models():
    return {
        "ID3": ID3Classifier(),
        "C4.5": C45Classifier(),
        "CART": CARTClassifier(),
        "CART, alpha by CV": GridSearchCV(CARTClassifier(), {"ccp_alpha": np.logspace(-4, -2, 5)}),
    }


def adult(folder):
    (X, y), test = public(folder, "adult"), public(folder, "adult", "test")

    def in_batches():
        model = C45Classifier()
        for rows in np.array_split(np.arange(len(y)), 100):
            model.partial_fit(X.iloc[rows], y.iloc[rows]).predict(X.iloc[rows])
        return model

    fits = {name: partial(model.fit, X, y) for name, model in models().items()}
    rows = {}
    for name, fit in (fits | {"C4.5 in 100 batches": in_batches}).items():
        model = fit()
        rows[name] = {
            "accuracy": f"{model.score(*test):.2%}",
            "leaves": getattr(model, "best_estimator_", model).get_n_leaves(),
            "seconds": race(fit, patience=1)[0],
        }
    report("Adult, official split", rows)


def credit_approval(folder):
    parts = [public(folder, "credit-a", part) for part in ("train", "test")]
    X, y = map(pd.concat, zip(*parts, strict=True))
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0)
    rows = {
        row.Index: {
            "accuracy": f"{row.score:.1%}",
            "95% interval": f"{row.score_low:.1%} to {row.score_high:.1%}",
            "leaves": row.leaves,
        }
        for row in compare(X, y, models(), cv=cv).itertuples()
    }
    report("Credit Approval, ten folds three times", rows)


if __name__ == "__main__":
    adult(sys.argv[1])
    credit_approval(sys.argv[1])
