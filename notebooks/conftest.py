"""For `pytest --nbval notebooks`, which compares every output with the stored one."""

import os
from pathlib import Path
from unittest import mock

import pytest

from tests.tutorials.lessons import kernel_environment


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("varying.cfg"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval starts a notebook's kernel while it sets up the first cell."""
    with mock.patch.dict(os.environ, kernel_environment(item.path)):
        return (yield)
