"""A class's tools, by mouse: steps, ties and decision regions."""

from playwright.sync_api import expect

from tests.browser.explorer import Explorer

MELONS = """\
%load_ext nbc45
from nbc45.datasets import load_watermelon
瓜 = load_watermelon()
ex = %c45 瓜 -t 好瓜 --textbook --drop 密度 含糖率 --validate "编号 in [4, 5, 8, 9, 11, 12, 13]"
"""
IRIS = """\
%load_ext nbc45
from nbc45.datasets import load_iris
ex = %c45 load_iris() --textbook"""


def open_panel(explorer, title):
    explorer.button("Analyse").click()
    explorer.root.get_by_role("menu").get_by_text(title, exact=True).click()


def test_the_watermelon_chapter_by_mouse(lab):
    lab.run(MELONS)
    explorer = Explorer(lab.page)
    explorer.inspect("色泽")
    explorer.press("Take 脐部 and regrow")
    assert explorer.score == "42.9%"

    open_panel(explorer, "Steps")
    expect(explorer.nodes).to_have_count(1)
    explorer.button("Step forward").click()
    expect(explorer.panel).to_contain_text("It ties with 色泽")
    expect(explorer.nodes).to_have_count(4)
    expect(explorer.root.locator(".card.lit")).to_contain_text("脐部")
    explorer.button("Step back").click()
    expect(explorer.nodes).to_have_count(1)

    explorer.panel.get_by_label("Method").select_option(label="Post-pruning, keeping ties")
    explorer.button("Step forward").click()
    expect(explorer.panel).to_contain_text("Pruning 纹理 takes accuracy from 42.9% to 57.1%")
    explorer.button("Play").click()
    expect(explorer.panel).to_contain_text("Step 5 of 5 · 7 leaves")
    assert lab.python("len(ex.edits)") == 1
    explorer.press("Prune my tree like this")
    assert (explorer.score, lab.python("ex.model.get_n_leaves()")) == ("71.4%", 7)

    explorer.press("Undo")
    explorer.edit(lambda: explorer.choose("Auto-prune", "Pre-pruning"))
    assert (explorer.score, lab.python("ex.model.get_n_leaves()")) == ("71.4%", 3)


def test_regions_are_linked_to_the_nodes_and_follow_a_prune(lab):
    lab.run(IRIS)
    explorer = Explorer(lab.page)
    open_panel(explorer, "Decision regions")
    regions = explorer.panel.locator(".regions rect")
    regions.first.hover(position={"x": 3, "y": 3})
    expect(explorer.root.locator(".card.lit")).to_contain_text("setosa")
    explorer.node("setosa").hover()
    expect(explorer.panel.locator(".regions .marked")).to_have_count(1)
    lab.python("ex.resize(2)")
    expect(regions).to_have_count(2)
