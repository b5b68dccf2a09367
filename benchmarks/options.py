"""Fits off the beaten path, each against scikit-learn's entropy tree on the same rows."""

from functools import partial

import numpy as np
import pandas as pd
from rivals import entropy_tree
from scipy import sparse
from timing import peak_bytes, race, report
from workloads import as_codes, mixed, numeric

from nbc45 import C45Classifier, CARTClassifier, ID3Classifier, gain_ratio_scores, gain_table

N_ROWS = 50_000


def many_categories():
    X, y = mixed(N_ROWS, 12, seed=1)
    shop = (np.random.default_rng(1).integers(0, 3334, N_ROWS) * 3 + y * (X["x0"] > 0)) % 10_000
    return X.assign(shop=pd.Categorical(shop)), y


def words(n_rows=100_000, n_columns=20_000, density=0.001):
    rng = np.random.default_rng(1)
    X = sparse.random_array((n_rows, n_columns), density=density, format="csr", rng=rng)
    effects = rng.normal(size=n_columns) * (rng.random(n_columns) < 0.1)
    return X, X @ effects + rng.normal(0, 0.1, n_rows) > 0


def against_scikit_learn():
    plain = mixed(N_ROWS, seed=1)
    as_text = plain[0].astype(dict.fromkeys(plain[0].select_dtypes("category"), "str")), plain[1]
    weights = np.random.default_rng(1).uniform(0.5, 3, N_ROWS)
    by_shop = partial(C45Classifier, categorical_features=["shop"])  # or it would be left out
    cases = {
        "mixed, 5% gaps": (plain, C45Classifier()),
        "text for categories": (as_text, C45Classifier()),
        "real weights": ((*plain, weights), C45Classifier()),
        "30% gaps": (mixed(N_ROWS, gaps=0.3, seed=1), C45Classifier()),
        "100 classes": (numeric(N_ROWS, n_classes=100, seed=1), C45Classifier()),
        "10,000 categories": (many_categories(), by_shop()),
        "10,000 categories, grouped": (many_categories(), by_shop(nominal_splits="grouped")),
        "binary splits": (plain, C45Classifier(nominal_splits="binary")),
        "grouped splits": (plain, C45Classifier(nominal_splits="grouped")),
        "informative gaps": (plain, C45Classifier(missing="informative")),
        "max_bins=32": (plain, C45Classifier(max_bins=32)),
        "textbook": (plain, C45Classifier(variant="textbook")),
        "pessimistic": (plain, C45Classifier(pruning="pessimistic")),
        "reduced error": (plain, C45Classifier(pruning="reduced_error")),
        "cost complexity": (plain, C45Classifier(pruning="cost_complexity", ccp_alpha=1e-4)),
        "ID3": (plain, ID3Classifier()),
        "CART": (plain, CARTClassifier()),
        "CART, no gaps": (mixed(N_ROWS, gaps=0, seed=1), CARTClassifier()),
    }
    rows, theirs = {}, {}
    for name, ((X, *rest), model) in cases.items():
        if id(X) not in theirs:
            codes = as_codes(plain[0] if X is as_text[0] else X)
            theirs[id(X)] = race(partial(entropy_tree().fit, codes, *rest), patience=1)[0]
        (ours,) = race(partial(model.fit, X, *rest), patience=1)
        rows[name] = {"nbc45": ours, "scikit-learn / nbc45": theirs[id(X)] / ours}
        rows[name]["leaves"] = model.get_n_leaves()
    report(f"Seconds of CPU on {N_ROWS:,} rows", rows)


def sparse_input():
    X, y = words()
    models = {
        "nbc45, max_depth=100": C45Classifier(max_depth=100),
        "scikit-learn, max_depth=100": entropy_tree().set_params(max_depth=100),
        "nbc45": C45Classifier(),
    }
    rows = {}
    for name, model in models.items():
        fit = partial(model.fit, X, y)
        rows[name] = {"seconds": race(fit)[0], "peak MB": peak_bytes(fit) / 1e6}
        rows[name]["depth"] = model.get_depth()
    report("100,000 × 20,000 sparse at 0.1%", rows)


def batches_and_gains():
    def in_batches(X, y, n_batches):
        model = C45Classifier()
        for start in range(0, 300 * n_batches, 300):
            model.partial_fit(X[start : start + 300], y[start : start + 300]).predict(X[:300])

    X, y = mixed(300_000, 15, seed=1)
    calls = {f"{n:,} batches of 300": partial(in_batches, X, y, n) for n in (10, 100, 1000)}
    wide = mixed(10_000, 1_200, gaps=0, seed=1)
    for name, table in {"300,000 × 15": (X, y), "10,000 × 1,200": wide}.items():
        calls[f"gain_table, {name}"] = partial(gain_table, *table)
        calls[f"gain_ratio_scores, {name}"] = partial(gain_ratio_scores, *table)
    seconds = race(*calls.values(), patience=1)
    report("Seconds of CPU", {name: {"seconds": s} for name, s in zip(calls, seconds, strict=True)})


if __name__ == "__main__":
    C45Classifier().fit(*mixed(1000)).predict(mixed(1000)[0])  # compiles
    against_scikit_learn()
    batches_and_gains()
    sparse_input()
