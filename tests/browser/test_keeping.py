"""Edits outlast the kernel, and the tree outlasts the widget."""

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE, Explorer


def picture(page):
    return page.get_by_role("img", name="Decision tree")


def test_edits_are_offered_back_after_a_restart(lab, explorer):
    explorer.press("Prune foreign_worker")
    pruned = explorer.score
    lab.restart_kernel()
    expect(explorer.alert).to_contain_text("stopped or restarted")
    expect(explorer.status).to_contain_text("not current")

    lab.run(EXAMPLE)
    assert Explorer(lab.page).score != pruned
    explorer.press("Bring back")
    assert explorer.score == pruned == f"{lab.python('ex.score'):.1%}"


def test_a_file_gives_the_same_tree_on_the_next_run(lab):
    lab.run(EXAMPLE + " --edits edits.json")
    explorer = Explorer(lab.page)
    explorer.press("Prune foreign_worker")
    pruned = explorer.status.text_content()
    lab.run(EXAMPLE + " --edits edits.json")
    expect(explorer.status).to_have_text(pruned)


def test_the_copied_code_makes_the_same_edits(lab, explorer):
    explorer.press("Prune foreign_worker")
    pruned = explorer.status.text_content()
    explorer.choose("Export", "Copy as code")
    expect(explorer.panel).to_contain_text("Copied")
    lab.run(EXAMPLE, lab.page.evaluate("navigator.clipboard.readText()"))
    expect(explorer.status).to_have_text(pruned)
    expect(explorer.button("Bring back")).to_have_count(0)


def test_a_busy_kernel_shows_and_the_click_still_counts(lab, explorer, jupyter):
    # Holding the explorer's lock keeps clicks waiting in kernels with and without subshells.
    lab.start(
        "import os, time\n"
        "with ex._turn:\n"
        "    ex.selected = 0\n"
        "    while not os.path.exists('go'): time.sleep(0.05)"
    )
    expect(explorer.panel).to_be_visible()
    explorer.button("Prune foreign_worker").click()
    expect(explorer.alert).to_contain_text("busy")
    expect(explorer.status).to_contain_text("not current")
    (jupyter.folder / "go").touch()
    expect(explorer.status).to_contain_text("tuned on these rows")
    expect(explorer.alert).to_be_empty()


def test_a_reloaded_page_catches_up_with_the_kernel(lab, explorer):
    explorer.press("Prune foreign_worker")
    explorer.press("Prune amount")
    pruned = explorer.status.text_content()
    lab.save()
    lab.reload()
    expect(explorer.status).to_have_text(pruned)
    expect(picture(lab.page)).to_be_hidden()
    explorer.press("Undo")


def test_the_saved_picture_follows_the_edits(lab, explorer):
    def saved_picture():
        return lab.outputs()[-1]["data"]["image/svg+xml"]

    assert "foreign_worker" in saved_picture()
    image = lab.page.locator("img[alt='Decision tree']")
    before = image.get_attribute("src")
    explorer.press("Prune foreign_worker")
    expect(image).not_to_have_attribute("src", before)
    assert "foreign_worker" not in saved_picture()


def test_with_no_kernel_a_picture_stands_for_the_explorer(jupyter, page):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(EXAMPLE)])
    NotebookClient(notebook, kernel_name="python3").execute()
    page.set_content(HTMLExporter().from_notebook_node(notebook)[0])
    expect(picture(page)).to_be_visible()

    nbformat.write(notebook, jupyter.folder / "executed.ipynb")
    reopened = jupyter.open(page, "executed")
    expect(picture(page)).to_be_visible()

    # Once the notebook is trusted, JupyterLab rebuilds the widget from its saved state.
    page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
    page.get_by_role("dialog").get_by_role("button", name="Trust").click()
    expect(page.locator(".jupyter-widgets-disconnected")).to_be_attached()
    expect(picture(page)).to_be_visible()
    expect(page.get_by_role("tree", name="Decision tree")).to_have_count(0)
    reopened.close()


def test_the_exported_page_works_offline(explorer, page, tmp_path):
    explorer.press("Prune foreign_worker")
    with explorer.page.expect_download() as download:
        explorer.choose("Export", "Offline page")
    download.value.save_as(tmp_path / "tree.html")

    page.goto((tmp_path / "tree.html").as_uri())
    saved = Explorer(page)
    assert saved.score == explorer.score
    saved.inspect("amount")
    expect(saved.panel).to_contain_text("gain ratio")
    width = saved.nodes.first.bounding_box()["width"]
    saved.choose("View", "Zoom out")
    assert saved.nodes.first.bounding_box()["width"] < width
    saved.button("Fold").click()
    expect(saved.nodes).to_have_count(1)
