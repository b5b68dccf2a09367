"""No hand edit is lost, whatever the order of clicks, cells, reloads and restarts."""

import json
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE, Explorer

AUTO_PRUNE = "ex.auto_prune('reduced_error')"
STORAGE_1 = Path(__file__).parent.parent / "editing" / "saved" / "browser_storage_1.json"


def run_all(lab, *, restart=False):
    """The cells stay as they are, and so keep their ids."""
    if restart:
        lab.restart_kernel()
    lab.command("notebook:run-all-cells")
    assert not [output for output in lab.outputs() if output["output_type"] == "error"]
    return shown(lab)


def shown(lab):
    lab.page.evaluate("void jupyterapp.shell.currentWidget.content.scrollToItem(0, 'start')")
    return Explorer(lab.page)


def set_cell(lab, position, source):
    """Edit a cell, or add one at the end."""
    lab.page.evaluate(
        """([at, source]) => {
            const { sharedModel } = jupyterapp.shell.currentWidget.model;
            if (at < sharedModel.cells.length) sharedModel.cells[at].setSource(source);
            else sharedModel.insertCell(at, { cell_type: "code", source });
        }""",
        [position, source],
    )


def run_cell(lab, position, source):
    set_cell(lab, position, source)
    lab.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {position}")
    lab.command("notebook:run-cell")
    return shown(lab)


def offer(explorer):
    return explorer.root.locator(".offer")


def take_offer(lab, explorer, edits):
    offer(explorer).get_by_role("button", name="Bring back").click()
    expect(offer(explorer)).to_have_count(0)
    assert lab.python("ex.edits") == edits


def test_with_a_file_every_run_ends_on_the_tree_last_seen(lab):
    lab.run(EXAMPLE + " --edits mixed.json")
    explorer = Explorer(lab.page)
    explorer.press("Prune foreign_worker")
    run_cell(lab, 1, lab.python("ex.to_code('ex')"))
    explorer.press("Prune dependents")
    run_cell(lab, 2, AUTO_PRUNE)
    lab.save()
    lab.reload()
    shown(lab).press("Reveal")
    explorer.press("Prune checking_account")
    seen, edits = explorer.status.text_content(), lab.python("ex.edits")
    assert len(edits) == 4
    for restart in (True, False):
        expect(run_all(lab, restart=restart).status).to_have_text(seen)
        assert lab.python("ex.edits") == edits
        expect(offer(explorer)).to_have_count(0)


def test_with_no_file_one_click_gives_the_tree_last_seen(lab, explorer):
    explorer.press("Prune foreign_worker")
    explorer.press("Prune dependents")
    explorer.press("Reveal")
    run_cell(lab, 1, AUTO_PRUNE)
    expect(explorer.status).to_contain_text("1 edit since")
    seen = lab.python("ex.edits")
    run_all(lab, restart=True)
    expect(offer(explorer)).to_contain_text("3 edits")
    run_all(lab)
    expect(explorer.status).not_to_contain_text("sealed")
    take_offer(lab, explorer, seen)

    # A click while the offer stands replaces nothing, and neither does adding a file.
    run_all(lab).press("Prune checking_account")
    clicked = lab.python("ex.edits")
    set_cell(lab, 0, EXAMPLE + " --edits added.json")
    take_offer(lab, run_all(lab), clicked)
    explorer.choose("Analyse", "Earlier versions")
    version = explorer.panel.get_by_role("listitem").filter(has_text="3 edits")
    explorer.edit(version.get_by_role("button", name="Bring back").click)
    assert lab.python("ex.edits") == seen
    assert (
        lab.python("ex.edits") == json.loads((lab.path.parent / "added.json").read_text())["edits"]
    )


def test_other_notebooks_and_unseen_explorers_leave_the_edits_alone(lab, jupyter, page):
    lab.run(EXAMPLE)
    explorer = Explorer(lab.page)
    explorer.press("Prune foreign_worker")
    seen = lab.python("ex.edits")

    other = jupyter.open(page, "other")
    other.run(EXAMPLE)
    Explorer(page).press("Prune amount")
    other.close()
    lab.page.bring_to_front()
    take_offer(lab, run_all(lab), seen)

    unseen = (
        "from nbc45 import C45Classifier, explore\n"
        "rows = df.drop(columns='risk'), df['risk']\n"
        "model = C45Classifier().fit(*rows)\n"
        "explore(model, *rows).prune(0)"
    )
    stored = lab.page.evaluate("Object.keys(localStorage).sort()")
    run_cell(lab, 1, unseen)
    assert lab.page.evaluate("Object.keys(localStorage).sort()") == stored


def test_edits_that_the_first_release_kept_in_the_browser_are_offered(lab):
    saved = json.loads(STORAGE_1.read_text("utf-8"))
    lab.page.evaluate("(kept) => Object.assign(localStorage, kept)", saved["storage"])
    lab.run(EXAMPLE)
    Explorer(lab.page).press("Bring back")
    assert lab.python("[ex.model.get_n_leaves(), ex.score]") == [saved["leaves"], saved["score"]]


def test_a_saved_notebook_shows_the_tree_as_it_was_when_saved(lab, explorer, jupyter):
    page = lab.page
    explorer.press("Prune foreign_worker")
    lab.save()
    lab.reload()
    shown(lab).press("Prune amount")
    lab.save()
    text = lab.python("repr(ex)")
    for _ in range(600):  # a save that was ahead of the picture is made again
        if text in lab.path.read_text("utf-8"):
            break
        page.wait_for_timeout(100)
    lab.shut_down_kernel()
    jupyter.open(page, lab.path.stem)
    expect(page.locator(".nbc45-still")).to_contain_text(text.removeprefix("<TreeExplorer: ")[:-1])
    expect(page.get_by_role("img", name="Decision tree")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()


def test_an_executed_notebook_shows_the_edits_of_later_cells():
    cells = [nbformat.v4.new_code_cell(code) for code in (EXAMPLE, "ex.prune(0)")]
    notebook = NotebookClient(
        nbformat.v4.new_notebook(cells=cells), kernel_name="python3"
    ).execute()
    assert "1 leaf" in notebook.cells[0].outputs[-1].data["text/plain"]
