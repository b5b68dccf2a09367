import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
