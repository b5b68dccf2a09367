"""nbc45 beside its peers: `python benchmarks/peers.py [DATA_FOLDER] [--only PART ...]`.

With a folder that holds `adult/train.arff.gz`, Adult joins the generated tables.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import rivals
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from timing import peak_bytes, race, report
from workloads import LARGE, mixed, numeric, public

from nbc45 import C45Classifier


def fitting(X, y, **options):
    return partial(C45Classifier(**options).fit, X, y)


def fits(folder):
    workloads = {"Adult": partial(public, folder, "adult")} if folder else {}
    rows = {}
    for name, make in (workloads | LARGE).items():
        X, y = make()
        n_leaves = fitting(X, y)().get_n_leaves()
        peers = {
            "J48": rivals.j48(X, y),
            "C5.0": rivals.c50(X, y),
            "scikit-learn": rivals.scikit_learn(X, y),
            "LightGBM": rivals.lightgbm(X, y, n_leaves),
        }
        (ours,) = race(fitting(X, y))
        rows[name] = peers | {
            "nbc45": ours,
            "fastest peer / nbc45": min(filter(None, peers.values())) / ours,
            "scikit-learn / nbc45": peers["scikit-learn"] / ours,
        }
    report("Seconds of CPU for a fit on one thread", rows)


def threads(_):
    rows = {}
    for name, make in LARGE.items():
        X, y = make()

        def side_by_side(X=X, y=y):
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(lambda _: fitting(X, y)(), range(2)))

        calls = fitting(X, y), fitting(X, y, n_jobs=2), side_by_side
        one, two, pair = race(*calls, clock=time.perf_counter, patience=5)
        rows[name] = {
            "one": one,
            "two": two,
            "gain": one / two,
            "two separate fits": 2 * one / pair,
        }
    report("Seconds on one and two threads", rows)


def scaling(_):
    rows = {}
    for name, make in {"× 20 numeric": numeric, "× 30 mixed, 5% gaps": mixed}.items():
        before = race(fitting(*make(10_000)))[0]
        for n_rows in (100_000, 1_000_000):
            X, y = make(n_rows)
            fit = fitting(X, y)
            (seconds,) = race(fit, patience=10)
            rows[f"{n_rows:,} {name}"] = {
                "seconds": seconds,
                "against a tenth of the rows": seconds / before,
                "peak bytes a cell": peak_bytes(fit) / X.size,
            }
            before = seconds
    report("Growth of time and memory", rows)


def predictions(_):
    encoder = make_column_transformer(
        (OrdinalEncoder(), make_column_selector(dtype_include="category")), remainder="passthrough"
    )
    numbers, labels = numeric(200_000)
    cases = {
        "numeric frame": (numbers, labels, rivals.entropy_tree()),
        "numeric array": (np.ascontiguousarray(numbers), labels, rivals.entropy_tree()),
        "mixed frame with gaps": (*mixed(200_000), make_pipeline(encoder, rivals.entropy_tree())),
    }
    pairs = {}
    for name, (X, y, theirs) in cases.items():
        models = [model.fit(X[:100_000], y[:100_000]) for model in (C45Classifier(), theirs)]
        pairs[f"predict 100,000 rows, {name}"] = [partial(m.predict, X[100_000:]) for m in models]
    pairs[f"predict one row, {name}"] = [partial(model.predict, X[-1:]) for model in models]
    iris = load_iris(return_X_y=True)
    pairs["fit iris"] = [fitting(*iris), partial(rivals.entropy_tree().fit, *iris)]
    rows = {}
    for name, calls in pairs.items():
        ours, theirs = race(*calls)
        rows[name] = {"nbc45": 1e3 * ours, "scikit-learn": 1e3 * theirs, "ratio": theirs / ours}
    report("Milliseconds against scikit-learn", rows)


FIRST_USE = """
import time
from IPython import InteractiveShell
def lap(): print(time.process_time())
InteractiveShell.instance().run_cell('''
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit()
ex = %c45 df --target risk
''').raise_error()
ex = InteractiveShell.instance().user_ns["ex"]
lap()
ex.prune(ex.nodes().query("not is_leaf").index[-1])
lap()
ex.explain(0)
lap()
"""


def compiling(_):
    rows = {}
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "NBC45_COMPILE": ""}
        for name in ("empty cache", "warm cache"):
            printed = subprocess.check_output([sys.executable, "-c", FIRST_USE], env=environment)
            laps = list(map(float, printed.split()[-3:]))
            steps = ("to the explorer", "a prune", "an inspection")
            rows[name] = dict(zip(steps, np.diff(laps, prepend=0), strict=True), **{"all": laps[2]})
            # This waits for the process that is filling the cache.
            subprocess.run([sys.executable, "-m", "nbc45.precompile"], env=environment, check=True)
    report("Seconds of CPU for the README's example, imports included", rows)


PARTS = {part.__name__: part for part in (fits, threads, scaling, predictions, compiling)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    fitting(*mixed(1000))().predict(mixed(1000)[0])  # compiles
    for part in arguments.only:
        PARTS[part](arguments.folder)
