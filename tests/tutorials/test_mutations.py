"""nbval must notice a wrong tree: run the quickstart on copies of the package with one fault."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.tutorials.lessons import ROOT

#: The file, the right code and the wrong code.
FAULTS = {
    "IV in nats": (
        "kernels/figures.py",
        "return information / weight if",
        "return information / weight * math.log(2) if",
    ),
    "threshold at the midpoint": (
        "learning/growing/assembly.py",
        "values[n_below - 1]",
        "midpoints[own]",
    ),
    "pruning with no continuity correction": (
        "kernels/pruning/estimates.py",
        "p = (e + 0.5) / n",
        "p = e / n",
    ),
}


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "node_modules")
    return shutil.copytree(ROOT / "nbc45", tmp_path / "nbc45", ignore=ignored)


def check_quickstart(package):
    """Without the JIT, a changed kernel needs no compiling."""
    options = ["--nbval", "--exitfirst", "-p", "no:cacheprovider"]
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options, "notebooks/01-quickstart.ipynb"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(package.parent), "NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def test_a_faithful_copy_passes(package):
    result = check_quickstart(package)
    assert result.returncode == pytest.ExitCode.OK, result.stdout


@pytest.mark.parametrize(("file", "right", "wrong"), FAULTS.values(), ids=FAULTS)
def test_a_fault_changes_an_output(package, file, right, wrong):
    source = (package / file).read_text("utf-8")
    assert source.count(right) == 1, f"{file} has changed; update FAULTS"
    (package / file).write_text(source.replace(right, wrong), "utf-8")

    result = check_quickstart(package)
    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout
    assert "Cell outputs differ" in result.stdout
