"""Where the tutorials are, how their kernels start, and a shell to run a page's code in."""

import re
from contextlib import contextmanager
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
KERNEL_STARTUP = str(Path(__file__).with_name("quiet_kernel.py"))


def kernel_environment(notebook):
    """A Chinese tutorial runs as it does for a reader whose browser asks for Chinese."""
    language = "zh" if notebook.name.endswith(".zh.ipynb") else "en"
    return {"PYTHONSTARTUP": KERNEL_STARTUP, "READER_LANGUAGE": language}


def python_blocks(markdown):
    """The code of each fenced Python block, also of one that is indented in a list."""
    blocks = re.findall(r"^( *)```python\n(.*?)^\1```", markdown, re.MULTILINE | re.DOTALL)
    return [re.sub(f"(?m)^{indent}", "", code) for indent, code in blocks]


class Shell(InteractiveShell):
    def enable_gui(self, gui=None):
        """matplotlib asks for an event loop, and none is needed."""


@contextmanager
def fresh_shell():
    """Yields a function that runs a cell and returns what it printed, or raises its error."""
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types

    def run(source):
        with capture_output() as output:
            result = shell.run_cell(source)
        assert result.success, f"This cell failed:\n{source}\n{output.stdout}{output.stderr}"
        # IPython reports a failure to display a value, but counts the cell as a success.
        assert "Traceback" not in output.stdout, f"Cannot display:\n{source}\n{output.stdout}"
        return output.stdout

    try:
        yield run
    finally:
        shell.restore_sys_module_state()
        Shell.clear_instance()
