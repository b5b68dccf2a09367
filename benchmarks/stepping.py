"""Time the kernel's side of the Steps panel, and ex.steps(): python benchmarks/stepping.py"""

import time

import numpy as np
from sklearn.datasets import make_classification
from timing import report

from nbc45 import C45Classifier
from nbc45.datasets import load_german_credit
from nbc45.display.stepping import steps
from nbc45.editing.edits.pruning import methods
from nbc45.editing.opening import open_editor
from nbc45.widget.questions.player import step


def unpruned(X, y):
    cut = len(y) * 3 // 4
    train = X[:cut], y[:cut]
    return open_editor(C45Classifier(pruning=None).fit(*train), X[cut:], y[cut:], train=train)


def milliseconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - started)


def times(editor, method):
    opening = milliseconds(step, editor, method, "prune", 0)
    spread = np.linspace(1, step(editor, method, "prune", 0).n_steps, 9).astype(int).tolist()
    each = [milliseconds(step, editor, method, "prune", at) for at in spread]
    table = milliseconds(steps, editor, method)
    return {"open": opening, "median step": np.median(each), "slowest": max(each), "table": table}


if __name__ == "__main__":
    loans = load_german_credit()
    small = loans.drop(columns="risk"), loans["risk"]
    large = make_classification(80_000, 20, n_informative=10, flip_y=0.3, random_state=0)
    names, warm_up = ["grow", *methods()], unpruned(*small)
    for name in names:
        times(warm_up, name)
    for editor in (unpruned(*small), unpruned(*large)):
        title = f"{len(editor.tree.preorder):,} nodes, in ms of CPU time"
        report(title, {name: times(editor, name) for name in names})
