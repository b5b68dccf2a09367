"""Themes, narrow cells, awkward names, accessibility, and other hosts."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE, Explorer
from tests.browser.hosts import serving

AXE = Path(__file__).parents[2] / "nbc45/widget/node_modules/axe-core/axe.min.js"

AWKWARD = """\
%load_ext nbc45
import numpy as np, pandas as pd
team, income = np.arange(4000) % 40, np.random.default_rng(0).normal(size=4000)
df = pd.DataFrame({
    "<b>R&D</b>": [f"<i>team</i> {k} of the far northern region" for k in team],
    "客户在过去十二个月内的平均月收入（人民币）": income,
    "grade": [f"等级 {k}" for k in (team + 7 * (income > 0) * (team % 2)) % 26],
})
ex = %c45 df"""

MARIMO = """\
import marimo
app = marimo.App()

@app.cell
def _():
    from nbc45 import C45Classifier, explore
    from nbc45.datasets import load_weather
    df = load_weather()
    X, y = df.iloc[:, :-1], df.iloc[:, -1]
    explore(C45Classifier().fit(X, y), X, y, train=(X, y))
"""


def serious_findings(explorer):
    results = explorer.root.evaluate("(root) => axe.run(root, { resultTypes: ['violations'] })")
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.mark.parametrize(("theme", "paper"), [("Dark", "33, 33, 33"), ("Light", "255, 255, 255")])
def test_it_follows_the_theme_with_no_serious_finding_from_axe(lab, explorer, theme, paper):
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(explorer.root).to_have_css("background-color", f"rgb({paper})")
    lab.page.add_script_tag(path=AXE)
    explorer.press("Prune foreign_worker")
    explorer.inspect("amount")

    def check():
        expect(explorer.panel.locator("[aria-busy=true]")).to_have_count(0)
        assert serious_findings(explorer) == []

    for name in ("Split", "Pruning", "Rows"):
        explorer.panel.get_by_role("tab", name=name).click()
        check()
    for name in ("Next steps", "Size", "Help"):
        explorer.button(name).click()
        check()
    for name in ("Follow a row", "Columns", "Confusion"):
        explorer.choose("Analyse", name)
        check()
    explorer.choose("Export", "Copy as code")
    check()


def test_awkward_names_and_wide_splits_show_as_typed(lab):
    lab.run(AWKWARD)
    explorer = Explorer(lab.page)
    expect(explorer.nodes.first).to_contain_text("<b>R&D</b>")
    expect(explorer.node("客户在过去十二个月内")).to_contain_text("<i>team</i>")
    expect(explorer.root.get_by_role("group", name="Legend").locator(".swatch")).to_have_count(26)
    explorer.node("more branches").click()
    expect(explorer.nodes.nth(1)).to_have_attribute("aria-setsize", "40")


def test_a_narrow_cell_neither_overflows_nor_shrinks_text(lab, explorer):
    lab.page.set_viewport_size({"width": 560, "height": 1400})
    explorer.inspect("checking_account")
    assert explorer.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    assert explorer.panel.bounding_box()["y"] > explorer.stage.bounding_box()["y"]
    expect(explorer.nodes.first).to_have_css("font-size", "12px")
    assert (
        explorer.nodes.first.evaluate("(n) => n.offsetWidth / n.getBoundingClientRect().width") == 1
    )


def test_notebook_7(jupyter, page):
    notebook = jupyter.open(page, "classic", front="notebooks")
    notebook.run(EXAMPLE)
    explorer = Explorer(page)
    explorer.press("Prune foreign_worker")
    assert explorer.score == f"{notebook.python('ex.score'):.1%}"
    notebook.shut_down_kernel()
    expect(explorer.status).to_contain_text("not current")


def test_marimo(page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    with serving(tmp_path, "marimo", "run", "app.py", "--headless") as address:
        page.goto(address)
        explorer = Explorer(page)
        explorer.press("Prune")
        assert explorer.score == "64.3%"
        explorer.inspect("pruned")
