import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# One of scikit-learn's estimator checks skips without it.
os.environ["SCIPY_ARRAY_API"] = "1"
# Small tables would otherwise test the kernels as plain Python until the cache is full.
os.environ["NBC45_COMPILE"] = "wait"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of public data sets with J48's results."""
    if "NBC45_SHARED" not in os.environ:
        pytest.skip("set NBC45_SHARED to the folder that holds reference/")
    return Path(os.environ["NBC45_SHARED"]) / "reference"


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failed_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failed_if_skipped((yield), collector.config)


def _failed_if_skipped(report, config):
    if report.skipped and config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"No test may skip: {report.longrepr}"
    return report
