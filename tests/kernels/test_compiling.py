"""Kernels as plain Python and compiled, and the choice between the two."""

import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy as np
import pytest

from nbc45 import progress
from nbc45.kernels import compiling, jit
from nbc45.kernels.nodes import majorities
from tests.kernels.fits import results
from tests.tables import assert_same_tree

ROOT = Path(__file__).parents[2]


def test_plain_python_checks_every_index_and_gives_the_same_results(tmp_path):
    command = [sys.executable, "-m", "tests.kernels.fits", tmp_path / "plain"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
    (plain, plain_sizes), (compiled, sizes) = pickle.loads(command[-1].read_bytes()), results()
    for (one, one_proba), (other, other_proba) in zip(plain, compiled, strict=True):
        assert other.get_n_leaves() > 2
        assert_same_tree(one, other)
        np.testing.assert_allclose(one_proba, other_proba, atol=1e-12)
    assert plain_sizes == sizes


@pytest.fixture
def cold(monkeypatch):
    """Runs a kernel that is in no cache on so many rows, and says whether it has been compiled."""
    plain, asked = majorities.__wrapped__, []
    kernel = compiling.without_waiting(plain, numba.njit(plain))
    monkeypatch.delenv("NBC45_COMPILE")
    monkeypatch.setattr(compiling, "ask_for", lambda *request: asked.append(request))
    monkeypatch.setattr(compiling, "this_thread", type(compiling.this_thread)())

    def run(n_rows):
        winners = np.zeros(n_rows, np.int64)
        kernel(np.tile([1.0, 2.0], (n_rows, 1)), winners)
        assert winners.all()
        assert asked[0][0] is plain
        return bool(kernel.compiled.signatures)

    return run


def test_only_large_work_waits(cold):
    assert [cold(10), cold(compiling.LARGEST_PLAIN), cold(10)] == [False, True, True]


def test_small_work_waits_once_it_has_gone_on_for_long(cold, monkeypatch):
    assert not cold(10)
    monkeypatch.setattr(compiling, "_PAUSE", np.inf)
    monkeypatch.setattr(compiling, "PLAIN_SECONDS", -1.0)
    assert cold(10)


def test_a_wait_counts_its_seconds_and_is_erased(monkeypatch, capsys):
    monkeypatch.setattr(progress, "in_notebook", lambda: True)
    monkeypatch.setattr(progress, "PATIENCE", 0.0)
    with progress.Progress("Growing") as outer, progress.waiting("Compiling"):
        outer.show(0.5)
        for _ in range(600):
            time.sleep(0.05)
            if "\rCompiling: " in capsys.readouterr().out:
                break
        else:
            pytest.fail("Nothing was shown.")
    assert capsys.readouterr().out.endswith("  \r")


def test_a_kernel_is_compiled_again_when_a_file_that_it_imports_changes(tmp_path, monkeypatch):
    (tmp_path / "search").mkdir()
    files = {
        "search/beam.py": "from nbc45.kernels.search.bounds import bound\n",
        "search/bounds.py": "from nbc45.kernels.nodes import total\n",
        "nodes.py": "",
        "growing.py": "from nbc45.kernels.nodes import total\n",
    }
    monkeypatch.setattr(jit, "__file__", str(tmp_path / "jit.py"))

    def checksum(changed):
        for name, text in files.items():
            (tmp_path / name).write_text(text + "# new" * (name == changed))
        return jit._checksum.__wrapped__(tmp_path / "search/beam.py")

    assert [checksum(name) != checksum(None) for name in files] == [True, True, True, False]
