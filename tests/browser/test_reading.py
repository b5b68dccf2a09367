"""The whole tree, its names and its score can be read, at any width."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import CUT_TEXT, LONG_NAMES, Explorer

WIDTHS = (1400, 900, 820, 700, 500, 360)


def test_the_headline_is_never_cut_and_no_edit_moves_the_tree(lab, page, tmp_path):
    lab.run(LONG_NAMES)
    explorer = Explorer(lab.page)
    explorer.press("Reveal")

    def heights(explorer):
        for width in WIDTHS:
            explorer.resize(width)
            assert explorer.root.evaluate(CUT_TEXT) == []
            assert explorer.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
            yield explorer.status.bounding_box()["height"]

    before = list(heights(explorer))
    explorer.edit(lambda: lab.python("ex.prune(0)"))
    expect(explorer.status).to_contain_text("beyond noise")
    assert list(heights(explorer)) == before

    lab.python(f"ex.save_html({str(tmp_path / 'tree.html')!r}) and None")
    page.goto((tmp_path / "tree.html").as_uri())
    assert len(list(heights(Explorer(page)))) == len(WIDTHS)


def test_no_two_names_read_the_same(lab):
    lab.run(LONG_NAMES)
    explorer = Explorer(lab.page)
    explorer.choose("View", "Unfold all")
    explorer.choose("Analyse", "Confusion")
    expect(explorer.panel.locator("tbody th")).to_have_count(15)
    for part in (".legend .short", ".edge", ".card .title", "tbody th", "thead th[title]"):
        names = explorer.root.locator(part).evaluate_all(
            "(all) => all.map((name) => [name.textContent, name.title])"
        )
        assert len(dict(names)) == len({whole for _, whole in names}) > 1
        assert not any("#" in shown for shown, _ in names)


def test_every_part_of_the_map_leads_to_a_card_in_view(explorer):
    chart = explorer.root.get_by_role("img", name="Map")
    size = chart.bounding_box()
    for across, down in [(0.02, 0.99), (0.2, 0.9), (0.45, 0.6), (0.9, 0.5), (0.3, 0.2)]:
        chart.hover(position={"x": across * size["width"], "y": down * size["height"]})
        condition = explorer.root.get_by_role("tooltip").locator("b").inner_text()
        explorer.page.mouse.down()
        explorer.page.mouse.up()
        card = explorer.root.locator(".card:focus")
        expect(card.locator(".edge")).to_have_attribute("title", condition.split(": ")[1])
        expect(card).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("node", ["checking_account", "amount", "duration_months"])
def test_the_inspector_covers_no_card(explorer, node):
    explorer.resize(900)
    before = explorer.nodes.count()
    explorer.inspect(node)
    edge = explorer.panel.bounding_box()["x"]
    cards = [card.bounding_box() for card in explorer.nodes.all()]
    assert max(card["x"] + card["width"] for card in cards) < edge
    explorer.button("Close").click()
    expect(explorer.nodes).to_have_count(before)
