"""The main job: see the tree, click, and watch the score."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import Explorer


def kernel_score(lab):
    return f"{lab.python('ex.score'):.1%}"


def test_a_click_prunes_and_the_score_is_the_edited_models(lab, explorer):
    expect(lab.page.get_by_role("tree", name="Decision tree")).to_have_count(1)
    expect(explorer.nodes.first).to_contain_text(re.compile("H 0.88.*IV 1.82.*GR 0.05"))
    start = explorer.score
    assert start == kernel_score(lab)

    explorer.button("Prune foreign_worker").hover()
    preview = explorer.root.get_by_role("tooltip").inner_text()
    explorer.press("Prune foreign_worker")

    rows = "ex.rows()"
    accuracy = lab.python(f"ex.model.score({rows}.iloc[:, :-3], {rows}.actual)")
    assert explorer.score == f"{accuracy:.1%}" != start
    expect(explorer.status).to_contain_text(re.search(r"\d+ fixed, \d+ broken", preview)[0])
    expect(explorer.status).to_contain_text(f"→ {lab.python('ex.model.get_n_leaves()')}")
    expect(explorer.status).to_contain_text("tuned on these rows")

    pruned = explorer.score
    for button, score in [("Restore", start), ("Undo", pruned), ("Redo", start)]:
        explorer.press(button)
        assert explorer.score == score == kernel_score(lab)


def test_python_and_other_widgets_stay_in_step(lab, explorer):
    lab.python("(seen := [], ex.observe(lambda c: seen.append(c.new), ['score', 'selected']))")
    explorer.edit(lambda: lab.python("ex.prune(['checking_account = overdrawn'])"))
    expect(explorer.button("Restore foreign_worker")).to_be_visible()
    lab.python("setattr(ex, 'selected', 2)")
    expect(explorer.panel).to_contain_text("checking_account = under 200")
    explorer.inspect("dependents")
    assert lab.python("seen") == [lab.python("ex.score"), 2, 3]


def test_folding_changes_nothing(lab, explorer):
    explorer.button("Fold").click()
    expect(explorer.nodes).to_have_count(1)
    expect(explorer.nodes).to_have_attribute("aria-expanded", "false")
    assert lab.python("ex.edits") == []


@pytest.mark.parametrize("width", [700, 1000, 1150])
def test_the_clicked_node_stays_under_the_pointer(lab, explorer, width):
    lab.page.set_viewport_size({"width": width, "height": 1000})
    explorer.button("Prune amount").hover()
    node = explorer.node("under 200")
    before = node.bounding_box()
    explorer.press("Prune amount")
    assert node.bounding_box() == before


def test_the_wheel_pans_only_once_the_tree_is_entered(lab, explorer):
    def place():
        return explorer.root.locator(".world").get_attribute("style")

    mouse, start = lab.page.mouse, place()
    explorer.stage.hover(position={"x": 20, "y": 20})
    mouse.wheel(0, 40)
    explorer.stage.click(position={"x": 20, "y": 60})
    assert place() == start
    mouse.wheel(0, 40)
    expect(explorer.root.locator(".world")).not_to_have_attribute("style", start)


def test_the_keyboard_prunes_and_spares_the_notebook(lab, explorer):
    keyboard, start = lab.page.keyboard, explorer.score
    explorer.inspect("checking_account")
    keyboard.type("ddxaa")
    keyboard.press("Escape")
    expect(explorer.panel).to_have_count(0)
    keyboard.press("ArrowDown")
    expect(explorer.node("foreign_worker")).to_be_focused()
    explorer.edit(lambda: keyboard.press("p"))
    assert explorer.score == kernel_score(lab) != start
    explorer.edit(lambda: keyboard.press("Control+z"))
    assert explorer.score == start
    expect(lab.page.locator(".jp-Cell")).to_have_count(1)

    keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-Cell")).to_have_count(2)


def test_two_views_share_edits_and_two_explorers_do_not(lab):
    lab.run(
        "%load_ext nbc45\nfrom nbc45.datasets import load_weather\nex = %c45 load_weather()",
        "ex",
        "other = %c45 load_weather()",
    )
    lab.page.set_viewport_size({"width": 1150, "height": 2600})
    first, second, other = (Explorer(lab.page, position) for position in range(3))
    second.edit(first.button("Prune").click)
    assert (first.score, second.score, other.score) == ("64.3%", "64.3%", "100.0%")
    expect(other.status).to_contain_text("Training accuracy")
