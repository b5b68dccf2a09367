"""Tables that are hard for C4.5, at two sizes: `python benchmarks/scale.py [CASE ...]`.

Each runs in a process of its own, so that the memory is the whole process's peak. Needs Linux.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from scipy import sparse
from timing import report
from workloads import mixed

from nbc45 import C45Classifier, explore
from nbc45.tree.routing import count_visits


def postcodes(n_rows):
    """10,000 postcodes that tell the class, a tenth of them missing."""
    rng = np.random.default_rng(0)
    codes, age = rng.integers(0, 10_000, n_rows), rng.normal(size=n_rows)
    leaning = 3 * rng.normal(size=10_000)[codes] + age + rng.normal(size=n_rows)
    codes = pd.Categorical(codes, range(10_000))
    X = pd.DataFrame({"postcode": codes, "age": age, "income": rng.normal(size=n_rows)})
    X["postcode"] = X["postcode"].mask(rng.random(n_rows) < 0.1)
    return C45Classifier(categorical_features=["postcode"]), X, leaning > 0


def gaps(n_rows):
    """Twelve mixed columns with 40% gaps."""
    return C45Classifier(), *mixed(n_rows, 12, gaps=0.4)


def classes(n_rows):
    """1,000 classes, which are the cells of a grid in three of ten columns, blurred."""
    rng = np.random.default_rng(0)
    X = rng.random((n_rows, 10))
    cells = (10 * X[:, :3] + rng.normal(0, 0.2, (n_rows, 3))).astype(int) % 10
    return C45Classifier(), X, pd.Categorical(cells @ [1, 10, 100])


def chain(n_rows):
    """A tree 1,000 levels deep: each of as many rare words marks rows of one class."""
    marked = np.arange(n_rows // 5)
    X = sparse.csr_array((np.ones(len(marked)), (marked, marked % 1000)), (n_rows, 1000))
    return C45Classifier(variant="textbook"), X, np.arange(n_rows) < len(marked)


CASES = {postcodes: 200_000, gaps: 200_000, classes: 50_000, chain: 100_000}


def use(model, X, y):
    """Seconds to fit, to open the explorer on as many rows, and to score every size."""
    laps = [time.process_time()]
    model.fit(X, y)
    laps.append(time.process_time())
    explorer = explore(model, X, y, train=(X, y))
    laps.append(time.process_time())
    explorer.sizes()
    seconds = np.diff([*laps, time.process_time()])
    return dict(zip(("fit", "explore", "sizes"), seconds, strict=True))


def work(model, X, y):
    """Millions of visits by a row, or a part of one, to a node that C4.5 has to examine."""
    tree = model.set_params(pruning=None).fit(X, y).tree_
    examined, rows = (tree.weight >= 4) & (tree.errors > 0), np.arange(len(y))
    return count_visits(tree, tree.schema.encode(X), rows, examined, by_node=True).sum() / 1e6


def measure(case, n_rows):
    model, X, y = case(n_rows)
    use(C45Classifier(), *mixed(1000))  # loads the kernels
    seconds = use(model, X, y)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    return {
        "nodes": len(model.tree_.nodes),
        **seconds,
        "peak MB": peak,
        "visits": work(model, X, y),
    }


if __name__ == "__main__":
    rows = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case, most in CASES.items():
            for n_rows in (most // 10, most) * (case.__name__ in (sys.argv[1:] or case.__name__)):
                rows[f"{case.__name__}, {n_rows:,}"] = pool.submit(measure, case, n_rows).result()
    report("Seconds of CPU, and memory", rows)
