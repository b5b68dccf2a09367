"""The README's example, installed outside the checkout."""

import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = """
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit()
ex = %c45 df --target risk
import nbc45
from nbc45.kernels.growing.grower import grow
print(nbc45.export_text(ex.model), ex.score)
if stats := getattr(grow.compiled, "stats", None):
    print(f"compiled {len(grow.compiled.signatures)}, cached {len(stats.cache_hits)}")
ex.prune(0)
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


def test_a_wheel_runs_at_once_and_another_process_fills_the_cache(tmp_path):
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "-t", site, *tmp_path.glob("*.whl"))
    assert not (site / "nbc45/widget/node_modules").exists()
    cold = run_example(tmp_path, NBC45_COMPILE="")
    assert "compiled 0, cached 0" in cold

    deadline = time.monotonic() + 600
    while any(site.rglob("*.wanted")) and time.monotonic() < deadline:
        time.sleep(0.5)
    python("-m", "nbc45.precompile", cwd=site, env=os.environ | {"PYTHONPATH": str(site)})
    warm = run_example(tmp_path, NBC45_COMPILE="")
    assert warm == cold.replace("compiled 0, cached 0", "compiled 1, cached 1")
    assert not any(site.rglob("*.wanted"))


def test_a_git_url_needs_no_node(tmp_path):
    python("-m", "pip", "install", "--no-deps", "-t", tmp_path / "site", f"git+{ROOT.as_uri()}")
    run_example(tmp_path, NUMBA_DISABLE_JIT="1")
