"""The README's example, installed outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = """
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit()
ex = %c45 df --target risk
ex.prune(0)
import nbc45
print("from", nbc45.__file__, "scores", ex.score)
"""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def run_example(folder, **variables):
    site = folder / "site"
    variables |= {"PYTHONPATH": str(site), "IPYTHONDIR": str(folder)}
    printed = python("-m", "IPython", "-c", EXAMPLE, cwd=folder, env=os.environ | variables)
    assert f"from {site / 'nbc45' / '__init__.py'} scores 0.7\n" in printed
    return printed


def test_a_wheel_compiles_once_and_says_so(tmp_path):
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    python("-m", "pip", "install", "--no-deps", "-t", tmp_path / "site", *tmp_path.glob("*.whl"))
    assert not (tmp_path / "site/nbc45/widget/node_modules").exists()
    assert run_example(tmp_path).count("compiling") == 1
    assert "compiling" not in run_example(tmp_path)


def test_a_git_url_needs_no_node(tmp_path):
    python("-m", "pip", "install", "--no-deps", "-t", tmp_path / "site", f"git+{ROOT.as_uri()}")
    run_example(tmp_path, NUMBA_DISABLE_JIT="1")


def test_the_second_process_of_the_compile_runs_through():
    """In use its failure would be silent, and only make the first fit slower."""
    assert "Traceback" not in python("-m", "nbc45.precompile")
