"""Clusters, progress and interrupts."""

import _thread
import queue
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from pathlib import Path

import joblib
import numpy as np
import pytest
from dask.distributed import Client, get_task_stream

from nbc45 import C45Classifier, C45ClassifierCV, compare, progress
from nbc45.kernels.pruning import pruner
from nbc45.learning.growing import driver
from nbc45.learning.jobs import run_jobs
from tests.tables import assert_same_tree, table


def test_compare_and_tuning_run_on_a_dask_cluster():
    X, y = table(0, 300, gaps=0.1)
    scores, tuned = compare(X, y, cv=3)["score"], C45ClassifierCV(cv=3).fit(X, y)
    cluster = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1"}
    with Client(**cluster, dashboard_address=None), joblib.parallel_config(backend="dask"):
        with get_task_stream() as comparing:
            assert compare(X, y, cv=3)["score"].equals(scores)
        with get_task_stream() as tuning:
            assert_same_tree(C45ClassifierCV(cv=3).fit(X, y), tuned)
    assert comparing.data
    assert tuning.data


@pytest.mark.parametrize(
    ("work", "title"),
    [(C45Classifier().fit, "Growing"), (C45ClassifierCV().fit, "Tuning"), (compare, "Comparing")],
)
def test_a_bar_shows_only_after_a_while_and_is_erased(monkeypatch, capsys, work, title):
    C45Classifier().fit(*table(0)).predict(table(0)[0])  # past the notice of compiling
    capsys.readouterr()
    monkeypatch.setattr(progress, "in_notebook", lambda: True)
    monkeypatch.setattr(progress, "PATIENCE", 1e9)
    work(*table(0))
    assert "%" not in capsys.readouterr().out
    monkeypatch.setattr(progress, "PATIENCE", 0.0)
    work(*table(0))
    _, first, *_, last, rest = capsys.readouterr().out.split("\r")
    assert first.startswith(title)
    assert (last.strip(), rest) == ("", "")


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize(("owner", "kernel"), [(driver, "grow"), (pruner, "prune")])
def test_an_interrupt_ends_the_work_and_leaves_the_last_tree(monkeypatch, n_jobs, owner, kernel):
    X, y = table(0, 100_000, ["real"] * 8, n_classes=10)
    model, turns, run = C45Classifier(n_jobs=n_jobs).fit(X[:99], y[:99]), [], getattr(owner, kernel)
    before = model.predict(X)

    def interrupted_at_first(*arguments):
        turns.append(1)
        if len(turns) == 1:
            _thread.interrupt_main()
        return run(*arguments)

    monkeypatch.setattr(owner, kernel, interrupted_at_first)
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    n_stopped = len(turns)
    np.testing.assert_array_equal(model.predict(X), before)
    assert model.fit(X, y).nodes()["weight"][0] == len(y)
    assert 3 * n_stopped < len(turns)


def test_an_interrupt_also_stops_the_jobs_in_other_threads():
    resume, outcomes = threading.Event(), queue.Queue()

    def job():
        _thread.interrupt_main()
        resume.wait(60)
        try:
            outcomes.put(C45Classifier().fit(*table(0)))
        except CancelledError:
            outcomes.put("stopped")

    with pytest.raises(KeyboardInterrupt):
        run_jobs("Trying", job, [()], n_jobs=2)
    resume.set()
    assert outcomes.get(timeout=60) == "stopped"


SIGNALS_AT_ANY_MOMENT = """
import os, signal, threading
from nbc45 import C45Classifier
from tests.tables import table

signal.signal(signal.{name}, signal.default_int_handler)
X, y = table(0, 20_000, gaps=0.1)
model = C45Classifier().fit(X, y)
for delay in range(1, 100, 4):
    try:
        threading.Timer(delay / 1000, os.kill, (os.getpid(), signal.{name})).start()
        for _ in range(1000):
            model.fit(X, y)
    except KeyboardInterrupt:
        print(end=".")
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGALRM"])
def test_a_signal_that_comes_during_a_kernel_does_not_crash_the_process(name):
    command = [sys.executable, "-c", SIGNALS_AT_ANY_MOMENT.format(name=name)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "." * 25), done.stderr
