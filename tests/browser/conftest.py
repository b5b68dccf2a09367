import pytest
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE, Explorer
from tests.browser.hosts import Jupyter, chromium

WINDOW = {"width": 1150, "height": 1000}
# Generous, for a slow machine. Nothing waits this long unless it fails.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def context():
    with chromium() as browser:
        context = browser.new_context(
            viewport=WINDOW,
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture(scope="package")
def jupyter(tmp_path_factory):
    with Jupyter.started(tmp_path_factory.mktemp("notebooks")) as server:
        yield server


@pytest.fixture(scope="package")
def shared_notebook(context, jupyter):
    notebook = jupyter.open(context.new_page(), "shared")
    yield notebook
    notebook.close()


@pytest.fixture
def lab(shared_notebook):
    """A notebook in JupyterLab, with no edits stored. An uncaught error fails the test."""
    page, errors = shared_notebook.page, []
    page.bring_to_front()
    page.set_viewport_size(WINDOW)
    page.evaluate("localStorage.clear()")

    def record(error):
        errors.append(error)

    page.on("pageerror", record)
    yield shared_notebook
    page.remove_listener("pageerror", record)
    assert not errors


@pytest.fixture
def explorer(lab):
    """The README's example."""
    lab.run(EXAMPLE)
    return Explorer(lab.page)


@pytest.fixture
def late_kernel(lab):
    """Every message reaches the kernel 300 ms late, as over a slow network."""
    lab.page.evaluate(
        """() => {
            const send = (window.promptSend = WebSocket.prototype.send);
            WebSocket.prototype.send = function (data) {
                setTimeout(() => send.call(this, data), 300);
            };
        }"""
    )
    yield
    lab.python("0")
    lab.page.evaluate("() => { WebSocket.prototype.send = promptSend }")


@pytest.fixture
def page(context):
    with context.new_page() as page:
        yield page
