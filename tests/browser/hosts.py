"""Real notebook servers on localhost, and a notebook driven in Chromium.

The browser tests, the explorer's benchmark and the script that records the pictures share these.
"""

import ast
import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

_STARTUP_SECONDS = 120
_QUIET_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@contextlib.contextmanager
def chromium():
    """The system's Chromium, or else that of `playwright install chromium`. It is offline."""
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)


@contextlib.contextmanager
def serving(folder, *arguments):
    """Run a Python module that takes `--port`, with its settings in `folder`; yield its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    own = str(folder / ".settings")
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
    log = folder / ".log"
    with log.open("w") as stream:
        server = subprocess.Popen(
            [sys.executable, "-m", *arguments, f"--port={port}"],
            cwd=folder,
            env=os.environ | dict.fromkeys(homes, own) | {"MARIMO_SKIP_UPDATE_CHECK": "1"},
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
        )
    try:
        deadline = time.monotonic() + _STARTUP_SECONDS
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{arguments[0]} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Jupyter:
    """A running server, which offers both JupyterLab and Notebook 7."""

    def __init__(self, folder, address, token):
        self.folder, self.address, self.token = folder, address, token

    @classmethod
    @contextlib.contextmanager
    def started(cls, folder):
        for plugin, settings in _QUIET_SETTINGS.items():
            file = folder / ".settings/lab/user-settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        token = secrets.token_hex(16)
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"),
            f"--IdentityProvider.token={token}",
            "--LabApp.extension_manager=readonly",
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        with serving(folder, "jupyterlab", *options) as address:
            yield cls(folder, address, token)

    def open(self, page, name, front="lab/tree"):
        """Open a notebook, which is made if it is new. The `front` of Notebook 7 is "notebooks"."""
        path = self.folder / f"{name}.ipynb"
        if not path.exists():
            kernel = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(nbformat.v4.new_notebook(metadata={"kernelspec": kernel}), path)
        page.goto(f"{self.address}/{front}/{path.name}?reset&token={self.token}")
        return Notebook(page, path)


class Notebook:
    """The notebook that is open in a page."""

    def __init__(self, page, path: Path):
        self.page, self.path = page, path
        self._await_kernel()
        if page.evaluate("jupyterapp.shell.leftCollapsed === false"):
            page.evaluate("jupyterapp.shell.collapseLeft()")

    def command(self, name, **arguments):
        """Run one of Jupyter's own commands, to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def write(self, *cells):
        """Put these code cells in place of all others."""
        self._on_panel(
            """({ sharedModel }, cells) => sharedModel.transact(() => {
                const n = sharedModel.cells.length;
                sharedModel.insertCells(0, cells.map((source) => ({ cell_type: "code", source })));
                sharedModel.deleteCellRange(cells.length, cells.length + n);
            })""",
            "model",
            list(cells),
        )

    def run(self, *cells):
        """Write these cells and run them."""
        self.write(*cells)
        self.command("notebook:run-all-cells")
        errors = [output for output in self.outputs() if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])
        self._on_panel("(content) => content.scrollToItem(0, 'start')", "content")

    def outputs(self):
        cells = self._on_panel("(model) => model.toJSON().cells", "model")
        return [output for cell in cells for output in cell["outputs"]]

    def python(self, expression):
        """The value of an expression in the kernel. Its `repr` must be a literal."""
        reply = self._on_panel(
            """async ({ session: { kernel } }, value) => {
                const request = { code: "", silent: true, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            "sessionContext",
            expression,
        )
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return ast.literal_eval(reply["data"]["text/plain"])

    def start(self, code):
        """Have the kernel begin on some code, and do not wait for it."""
        self._on_panel(
            "({ session }, code) => void session.kernel.requestExecute({ code })",
            "sessionContext",
            code,
        )

    def restart_kernel(self):
        self._on_panel("(context) => context.restartKernel()", "sessionContext")
        self._await_kernel()

    def reload(self):
        self.page.reload()
        self._await_kernel()

    def save(self):
        self._on_panel("(context) => context.save()", "context")

    def shut_down_kernel(self):
        self._on_panel("(context) => context.shutdown()", "sessionContext")

    def close(self):
        self.shut_down_kernel()
        self.page.close()

    def _on_panel(self, function, part, argument=None):
        script = f"(argument) => ({function})(jupyterapp.shell.currentWidget.{part}, argument)"
        return self.page.evaluate(script, argument)

    def _await_kernel(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === "idle" && !document.querySelector("#jupyterlab-splash")""",
            timeout=1000 * _STARTUP_SECONDS,
        )
