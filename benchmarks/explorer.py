"""Time the explorer as its user meets it, in JupyterLab: `python -m benchmarks.explorer`.

Every time is taken in the browser, from a click or the start of a cell to the end of the frame
that shows the result. Each figure is a median.
"""

import argparse
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.timing import report
from tests.browser.explorer import EXAMPLE
from tests.browser.hosts import Jupyter, chromium

SIZES = (50, 1_000, 10_000)
CLICKS, DRAWS, STARTS = 15, 3, 5
#: Drawing is repeated for the first of these times, and a single draw is given up after the second.
PATIENCE_MS, LIMIT_MS = 10_000, 60_000
ROOT = Path(__file__).parents[1]

SETUP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import anywidget
from sklearn.tree import DecisionTreeClassifier
from benchmarks.workloads import as_codes, mixed
from nbc45 import C45Classifier, explore, export_graphviz

X, y = mixed(300_000)
X_val, y_val = X[-100_000:], y[-100_000:]

def fitted(n_nodes, n_rows=1_000):
    for _ in range(5):
        train = X[:n_rows], y[:n_rows]
        model = C45Classifier(pruning=None).fit(*train)
        n_rows = min(round(n_rows * n_nodes / len(model.nodes())), 200_000)
    codes = as_codes(train[0]).fillna(0)
    peer = DecisionTreeClassifier(max_leaf_nodes=(len(model.nodes()) + 1) // 2, random_state=0)
    return model, train, peer.fit(codes, train[1]), codes

class Echo(anywidget.AnyWidget):
    _esm = '''export default {{ render({{ model, el }}) {{
        el.innerHTML = "<button class=echo>0</button>";
        el.onclick = () => model.send(0);
        model.on("msg:custom", () => el.firstChild.textContent++);
    }} }}'''

echo = Echo()
echo.on_msg(lambda *_: echo.send(0))
"""
EXPLORE = "ex = explore(model, X_val, y_val, train=train)\nex"
#: The cell that draws, what it leaves in the page, and whether the tool is installed.
DRAWERS = {
    "nbc45": (EXPLORE, "[role=treeitem]", True),
    "supertree": (
        "from supertree import SuperTree\nSuperTree(peer, codes, train[1]).show_tree()",
        ".jp-OutputArea svg .treeNode",
        find_spec("supertree"),
    ),
    "Graphviz": ("export_graphviz(model)", ".jp-RenderedSVG img", shutil.which("dot")),
}

HELPERS = """() => {
    const frame = () => new Promise(requestAnimationFrame);
    window.$ = (selector) => document.querySelector(selector);
    window.press = (name) => [...document.querySelectorAll(".nbc45 button")]
        .find((button) => (button.ariaLabel ?? button.textContent).startsWith(name)).click();
    window.choose = async (menu, name) => { await press(menu); await null; press(name) };
    window.timed = async (act, done, limit = Infinity) => {
        const start = performance.now();
        act();
        do await frame(); while (!done() && performance.now() - start < limit);
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - start;
    };
    window.changing = (selector, act) => {
        const before = $(selector)?.textContent;
        const settled = () => !$(".stale, .panel [aria-busy=true]");
        return timed(act, () => $(selector)?.textContent !== before && settled());
    };
    window.panning = async (frames = 120) => {
        const stage = $(".stage");
        stage.dispatchEvent(new KeyboardEvent("keydown"));
        const start = performance.now();
        for (let n = 0; n < frames; n++) {
            stage.dispatchEvent(new WheelEvent("wheel", { deltaY: n % 40 < 20 ? 8 : -8 }));
            await frame();
        }
        return (1000 * frames) / (performance.now() - start);
    };
}"""

SCORE, PANEL = "[role=status]", ".panel"
#: Another node each time, since pruning the same one again would find its figures ready.
PRUNE = """() => {
    const buttons = document.querySelectorAll('.prune');
    window.pruned = (window.pruned ?? 0) + 1;
    buttons[1 + pruned % (buttons.length - 1)].click();
}"""
#: What changes, what changes it, and the button that takes that back.
ACTIONS = {
    "prune": (SCORE, PRUNE, "Undo"),
    "auto-prune, reduced-error": (SCORE, "() => choose('Auto-prune', 'Reduced-error')", "Undo"),
    "inspect the root": (PANEL, "() => $('.card').click()", "Close"),
    "next steps": (PANEL, "() => press('Next steps')", "Close"),
    "size": (PANEL, "() => press('Size')", "Close"),
    **{
        name.lower(): (PANEL, f"() => choose('Analyse', {name!r})", "Close")
        for name in ("Follow a row", "Columns", "Confusion")
    },
}


def draw(notebook, cell, result):
    notebook.write(cell)
    run = "() => jupyterapp.commands.execute('notebook:run-all-cells')"
    return notebook.page.evaluate(f"timed({run}, () => $({result!r}), {LIMIT_MS})")


def first_draw(notebook, cell, result, installed):
    if not installed:
        return None
    taken = []
    while len(taken) < DRAWS and sum(taken) < PATIENCE_MS:
        taken.append(draw(notebook, cell, result))
    if taken[-1] >= LIMIT_MS:
        notebook.command("notebook:interrupt-kernel")
        return f"over {LIMIT_MS:,}"
    return median(taken)


def act(page, selector, action, back=None, times=CLICKS):
    """The first time and the median, since some answers are kept."""
    taken = []
    for _ in range(times):
        taken.append(page.evaluate(f"changing({selector!r}, {action})"))
        if back:
            page.evaluate(f"changing({selector!r}, () => press({back!r}))")
        page.wait_for_timeout(250)
    return taken[0], median(taken)


def measure(notebook):
    """The milliseconds of each action, and the frames a second of panning."""
    page, frames = notebook.page, {}
    page.evaluate("localStorage.clear()")
    notebook.run(EXPLORE, "echo")
    page.wait_for_selector(".echo")
    actions = {"empty anywidget message": act(page, ".echo", "() => $('.echo').click()")}
    for name, action in ACTIONS.items():
        actions[name] = act(page, *action, times=CLICKS if name == "prune" else DRAWS)

    unfolding = page.evaluate("timed(() => choose('View', 'Unfold all'), () => true)")
    actions["unfold all"] = unfolding, unfolding
    page.evaluate("press('Fit')")
    frames["overview"] = page.evaluate("panning()")
    page.locator(".stage").click()
    page.keyboard.press("0")
    frames["full size"] = page.evaluate("panning()")
    for key in ("End", "ArrowLeft"):
        page.keyboard.press(key)
        page.wait_for_timeout(500)
    lowest = "() => $('.card:focus .prune').click()"
    actions["prune and restore, all unfolded"] = act(page, SCORE, lowest)
    return actions, frames


def start_up(notebook):
    cells = {
        "import pandas and scikit-learn": (
            "import pandas, sklearn.tree\nprint('ready')",
            ".jp-OutputArea pre",
        ),
        "%load_ext nbc45 to the drawn tree": (EXAMPLE, "[role=treeitem]"),
    }
    taken = {name: [] for name in cells}
    for _ in range(STARTS):
        for name, cell in cells.items():
            notebook.restart_kernel()
            taken[name].append(draw(notebook, *cell))
    return {name: {"median": median(times), "best": min(times)} for name, times in taken.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", action="store_true", help="leave out the slow peers")
    drawers = ["nbc45"] if parser.parse_args().alone else DRAWERS
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Jupyter.started(Path(folder)) as jupyter,
    ):
        page = browser.new_page(viewport={"width": 1150, "height": 1000})
        notebook = jupyter.open(page, "benchmark")
        page.evaluate(HELPERS)
        notebook.run(EXAMPLE)
        report("In a new kernel, ms", start_up(notebook))

        notebook.run(SETUP)
        draws, actions, frames = {}, {}, {}
        for size in SIZES:
            notebook.run(f"model, train, peer, codes = fitted({size})")
            nodes = f"{notebook.python('len(model.nodes())'):,} nodes"
            timed, frames[nodes] = measure(notebook)
            draws[nodes] = {name: first_draw(notebook, *DRAWERS[name]) for name in drawers}
            for name, (first, usual) in timed.items():
                actions.setdefault(name, {})[nodes] = f"{usual:,.0f} ({first:,.0f})"
        report("First draw, ms; nbc45 also scores 100,000 validation rows", draws)
        report("Click to paint, ms (the first time)", actions)
        report("Panning with all unfolded, frames a second", frames)
        notebook.close()


if __name__ == "__main__":
    main()
