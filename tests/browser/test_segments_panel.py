"""Segments, their periods, the downloads and carrying a tree over, by mouse."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.explorer import Explorer

LOANS = """\
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit().assign(month=[f"2024-0{1 + k % 4}" for k in range(1000)])
df = df[globals().get("first", 0):]
ex = %c45 df --target risk --leaves 5 --validate "month >= '2024-04'\""""


def downloaded(explorer, button):
    with explorer.page.expect_download() as download:
        explorer.button(button).click()
    return Path(download.value.path()).read_bytes()


def test_segments_follow_the_event_and_lead_to_the_tree(lab):
    lab.run(LOANS)
    explorer = Explorer(lab.page)
    explorer.button("Analyse").click()
    explorer.root.get_by_role("menuitem", name="Segments", exact=True).click()
    lines = explorer.panel.locator("table.segments tbody")
    expect(lines).to_have_count(5)
    expect(lines.first).to_contain_text(lab.python("ex.segments()['rule'].iloc[0]"))
    expect(explorer.panel.get_by_role("img", name="Gains")).to_be_visible()
    lines.last.get_by_role("button").click()
    expect(lines.last).to_have_class("current")

    safest = lines.last.get_by_role("button").inner_text()
    explorer.panel.get_by_role("combobox", name="Event").select_option("good")
    expect(lines.first).to_contain_text(safest)
    assert lab.python("ex.edits") == [{"action": "choose_event", "label": "good"}]
    assert downloaded(explorer, "Download as CSV").startswith(b"\xef\xbb\xbfsegment,name,rule")
    assert b"choose_event" in downloaded(explorer, "Download the report")

    explorer.choose("Analyse", "Segments over time")
    expect(explorer.panel.get_by_role("cell", name="2024-04")).to_be_visible()


def test_a_narrow_panel_shows_both_rates_and_the_headlines_auc(lab):
    lab.run(LOANS + " --scoring roc_auc")
    explorer = Explorer(lab.page)
    explorer.resize(360)
    explorer.button("Analyse").click()
    explorer.root.get_by_role("menuitem", name="Segments", exact=True).click()
    expect(explorer.panel.locator(".drawn")).to_contain_text(explorer.score)
    table = explorer.panel.locator(".scroller:has(table.segments)")
    assert table.evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_shaped_tree_is_offered_when_the_cell_is_run_on_other_rows(lab):
    lab.run(LOANS)
    explorer = Explorer(lab.page)
    lab.python("ex.name(int(ex.segments().index[0]), 'Worst')")
    rules = lab.python("sorted(ex.segments()['rule'])")
    lab.page.wait_for_function("Object.keys(localStorage).some((key) => key.includes(':shapes:'))")

    lab.python("globals().update(first=400)")
    lab.command("notebook:run-all-cells")
    lab.python("globals().update(first=0)")
    expect(explorer.button("Carry it over")).to_be_visible()
    assert lab.python("sorted(ex.segments()['rule'])") != rules
    explorer.button("Carry it over").click()
    expect(explorer.node("Worst")).to_be_visible()
    assert lab.python("sorted(ex.segments()['rule'])") == rules
    assert lab.python("int(ex.segments()['train_rows'].sum())") == 450
