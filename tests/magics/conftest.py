from typing import NamedTuple

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from nbc45.datasets import load_german_credit, load_iris, load_weather

WIDGET = "application/vnd.jupyter.widget-view+json"


class Cell(NamedTuple):
    value: object
    printed: str
    errors: str
    n_widgets: int


class Notebook:
    """Runs cells in a real IPython shell."""

    def __init__(self, shell):
        self.shell = shell

    def run(self, source, **variables):
        self.shell.push(variables)
        with capture_output() as output:
            result = self.shell.run_cell(source)
        n_widgets = sum(WIDGET in shown.data for shown in output.outputs)
        return Cell(result.result, output.stdout, output.stderr, n_widgets)

    def explore(self, line, **variables):
        """The explorer that `%c45` returns, and what it prints."""
        self.shell.user_ns["ex"] = None
        cell = self.run(f"ex = %c45 {line}", **variables)
        assert self.shell.user_ns["ex"] is not None, cell
        return self.shell.user_ns["ex"], cell.printed


@pytest.fixture(scope="module")
def shell():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.run_line_magic("load_ext", "nbc45")
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.fixture(scope="module")
def tables():
    return {
        "df": load_german_credit(),
        "iris": load_iris(),
        "weather": load_weather(),
        "数据": pd.concat([load_weather("zh")] * 5, ignore_index=True),
    }


@pytest.fixture
def notebook(shell, tables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell.push(tables)
    return Notebook(shell)
