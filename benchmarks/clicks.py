"""The kernel's share of a click, in CPU time: `python benchmarks/clicks.py`.

`explorer.py` times the whole of a click in a browser, which takes an idle machine.
"""

import time
from functools import partial

import numpy as np
from timing import report
from workloads import mixed

from nbc45 import C45Classifier, explore


def milliseconds(call):
    started = time.process_time()
    call()
    return 1e3 * (time.process_time() - started)


def clicks(model, train, validation):
    ex, tests = explore(model, *validation, train=train), model.tree_.inner
    nodes = np.random.default_rng(0).choice(tests, 15, replace=False).tolist()

    def undone(edit, *arguments):
        taken = milliseconds(partial(edit, *arguments))
        ex.undo()
        return taken

    return {
        "prune, median node": np.median([undone(ex.prune, node) for node in nodes]),
        "prune the root": undone(ex.prune, 0),
        "inspect, median node": np.median([milliseconds(partial(ex.explain, n)) for n in nodes]),
        "inspect the root": milliseconds(partial(ex.explain, 0)),
        "every size": milliseconds(ex.sizes),
        "auto-prune, reduced-error": undone(ex.auto_prune, "reduced_error"),
    }


if __name__ == "__main__":
    X, y = mixed(117_000)
    train = X[:17_000], y[:17_000]
    model, rows = C45Classifier(pruning=None).fit(*train), {}
    clicks(model, train, (X[-500:], y[-500:]))  # loads the kernels
    for n_rows in (5_000, 100_000):
        for name, taken in clicks(model, train, (X[-n_rows:], y[-n_rows:])).items():
            rows.setdefault(name, {})[f"{n_rows:,} validation rows"] = taken
    report(f"Milliseconds of CPU at {len(model.nodes()):,} nodes", rows)
