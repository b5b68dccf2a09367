"""Run the tutorials and store their outputs: python -m tests.tutorials.refresh [NOTEBOOK ...]"""

import os
import runpy
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.tutorials.lessons import KERNEL_STARTUP, NOTEBOOKS, kernel_environment

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class FirstSight(NotebookClient):
    """Keeps each picture as its cell showed it, which is what the text describes and nbval sees."""

    def process_message(self, msg, cell, cell_index):
        if msg["msg_type"] == "update_display_data":
            return None
        return super().process_message(msg, cell, cell_index)


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    client = FirstSight(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=path.parent, env=os.environ | kernel_environment(path))
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows an error. Its one line of text and its picture stay.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    runpy.run_path(KERNEL_STARTUP)  # a kernel would not report its errors
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        refresh(path)
        print(f"Refreshed {path.name}")
