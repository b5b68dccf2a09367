"""Bands, gaps, groups, merges, names and programs, by mouse."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from nbc45.datasets import load_german_credit
from tests.browser.explorer import Explorer

OPEN = """\
import pandas as pd
from nbc45 import C45Classifier, explore
from nbc45.datasets import load_german_credit
X = load_german_credit()
y = X.pop("risk")
X["age"] = X["age"].mask(X.index % 10 == 0)
X["grade"] = pd.Categorical.from_codes(X.index % 4, list("ABCD"), ordered=True)
X["day"] = pd.Timestamp("2024-01-01", tz="Asia/Shanghai") + pd.to_timedelta(X.index, "D")
ex = explore(C45Classifier().fit(X[:700], y[:700]), X[700:], y[700:], train=(X[:700], y[:700]))
ex.prune(0)
{}
ex"""
BRANCHES = "ex.nodes().query('parent == 0').condition.tolist()"


@pytest.fixture
def shaped(lab):
    """An explorer after some edits from Python, with the root in the inspector."""

    def opened(edits):
        lab.run(OPEN.format(edits))
        explorer = Explorer(lab.page)
        explorer.nodes.first.locator("b").click()
        return explorer

    return opened


def apply(lab, explorer):
    explorer.button("Apply").click()
    expect(explorer.button("Apply")).to_be_disabled()
    return lab.python(BRANCHES)


def test_bands_are_typed_previewed_and_given_the_gaps(lab, shaped):
    explorer = shaped("ex.split(0, 'age', 40)")
    explorer.panel.get_by_label("Thresholds").fill("50, 25，35")
    bands = explorer.panel.get_by_role("table", name="Bands").locator("tbody tr")
    expect(bands).to_have_count(4)
    rate = lab.python("float(y[:700][X.age[:700] <= 25].eq('bad').mean())")
    expect(bands.first).to_contain_text(f"{rate:.1%}")
    explorer.button("Remove the threshold 35").click()
    expect(bands).to_have_count(3)
    explorer.panel.get_by_label("Gaps").select_option(label="join in (25, 50]")
    assert apply(lab, explorer) == ["age <= 25", "25 < age <= 50 or missing", "age > 50"]
    explorer.panel.get_by_label("Gaps").select_option("own")
    assert apply(lab, explorer)[1:] == ["25 < age <= 50", "age > 50", "age is missing"]
    explorer.panel.get_by_label("Gaps").select_option("shared")
    assert len(apply(lab, explorer)) == 3
    explorer.button("Undo").click()
    expect(explorer.panel.get_by_label("Gaps")).to_have_value("own")


@pytest.mark.usefixtures("late_kernel")
def test_thresholds_are_dragged_added_and_suggested(lab, shaped):
    explorer, mouse = shaped("ex.split(0, 'amount', 2000)"), lab.page.mouse
    field = explorer.panel.get_by_label("Thresholds")
    plot = explorer.panel.get_by_role("img", name="gain of each cut")
    plot.locator(".threshold circle").hover()
    box = plot.bounding_box()
    mouse.down()
    mouse.move(box["x"] + 0.4 * box["width"], box["y"] - 10, steps=8)
    mouse.up()
    moved = int(field.input_value())
    assert moved > 4000
    assert moved % 100 == 0
    plot.click(position={"x": 0.2 * box["width"], "y": 50})
    added, kept = map(int, field.input_value().split(", "))
    assert added < 2000
    assert kept == moved
    assert apply(lab, explorer)[1] == f"{added} < amount <= {moved}"

    field.fill("1,500 3,000")
    assert apply(lab, explorer)[1] == "1500 < amount <= 3000"

    explorer.panel.get_by_label("Number of bands").select_option("5")
    explorer.button("Suggest 5 bands").click()
    expect(field).to_have_value(str(lab.python("ex.suggest_bands(0, 'amount', 5)"))[1:-1])
    expect(plot.locator(".threshold")).to_have_count(4)


def test_categories_are_dragged_and_picked_in_order_of_rate(lab, shaped):
    explorer = shaped("ex.split(0, 'purpose')")
    by_rate = lab.python(
        "y[:700].eq('bad').groupby(X.purpose[:700], observed=True).mean()"
        ".sort_values(ascending=False, kind='stable').index.tolist()"
    )
    rows = explorer.panel.locator("tr[draggable]")
    assert rows.locator("label").all_inner_texts()[: len(by_rate)] == by_rate
    rows.nth(1).drag_to(rows.nth(0))
    expect(explorer.panel).to_contain_text("Group of 2 values")
    rows.nth(2).get_by_role("checkbox").click()
    rows.nth(5).get_by_role("checkbox").click(modifiers=["Shift"])
    explorer.button("Group").click()
    apply(lab, explorer)
    groups = [set(each) for each in lab.python("ex.edits[-1]['groups']")]
    assert groups[:2] == [set(by_rate[:2]), set(by_rate[2:6])]

    rows.nth(0).get_by_role("checkbox").click()
    explorer.button("Separate").click()
    assert apply(lab, explorer)[:2] == [f"purpose = {value}" for value in by_rate[:2]]


def test_ordered_categories_group_out_of_order(lab, shaped):
    explorer = shaped("ex.split(0, 'grade', ['A', 'B', 'C'])")
    explorer.button("In groups").click()
    for value in "AD":
        explorer.panel.get_by_role("checkbox", name=value).check()
    explorer.button("Group").click()
    assert sorted(apply(lab, explorer)) == ["grade = B", "grade = C", "grade in {A, D}"]


def test_a_band_merges_with_a_neighbour(lab, shaped):
    explorer = shaped("ex.split(0, 'amount', [1000, 2000, 4000])")
    explorer.inspect("<= 1000")
    explorer.button("Merge with").click()
    choices = explorer.panel.get_by_role("menuitem")
    expect(choices).to_have_text(["in (1000, 2000]"])
    choices.click()
    expect(explorer.panel.get_by_label("Thresholds")).to_have_value("2000, 4000")


def test_a_leaf_takes_a_name_and_a_note_and_gives_back_a_label(lab, shaped):
    explorer = shaped("ex.split(0, 'amount', 2000)")
    explorer.inspect("<= 2000")
    name, note = (explorer.panel.get_by_role("textbox", name=part) for part in ("Name", "Note"))
    name.fill("小额 <b>")
    name.press("Enter")
    note.fill("Agreed in March")
    explorer.node("> 2000").locator("b").click()  # with the note still being typed
    expect(name).to_have_value("")
    caption = "tuple(ex.model.tree_.caption(ex.nodes().index[1]))"
    assert lab.python(caption) == ("小额 <b>", "Agreed in March")

    start = explorer.score
    explorer.edit(lambda: explorer.panel.get_by_label("Label").select_option("bad"))
    explorer.press("Take back the label")
    assert explorer.score == start
    expect(explorer.node("> 2000")).not_to_contain_text("relabelled")


def test_sql_downloads_with_the_chosen_outputs(lab, shaped):
    explorer = shaped("ex.split(0, 'amount', [2000, 4000])")
    explorer.choose("Export", "SQL")
    explorer.panel.get_by_label("Dialect").select_option(label="SQLite")
    explorer.panel.get_by_label("Table").fill("loans")
    explorer.panel.get_by_role("checkbox", name="Segment").check()
    expect(explorer.panel).to_contain_text('"segment"')
    with lab.page.expect_download() as download:
        explorer.button("Download").click()
    with closing(sqlite3.connect(":memory:")) as database:
        load_german_credit().to_sql("loans", database)
        segments = [row[-1] for row in database.execute(download.value.path().read_text())]
    assert segments == lab.python("ex.model.apply(X).tolist()")


def test_only_dialects_that_can_succeed_are_offered(shaped):
    explorer = shaped("ex.split(0, 'day', '2025-01-01')")
    explorer.choose("Export", "SQL")
    expect(explorer.panel).to_contain_text("SELECT")
    offered = explorer.panel.get_by_label("Dialect").locator("option").all_inner_texts()
    assert "PostgreSQL" in offered
    assert "SQLite, DuckDB and PostgreSQL" not in offered


def test_simplified_rules_follow_the_tree_and_download_as_sql(lab, shaped):
    explorer = shaped("")
    explorer.choose("Export", "Simplified rules")
    rules = explorer.panel.get_by_role("table", name="Rules").locator("tbody")
    expect(rules).to_have_count(1)
    explorer.press("Undo")
    expect(rules).to_have_count(lab.python("len(ex.rules().table)"))
    score = lab.python("float(ex.rules().model.score(X[700:], y[700:]))")
    expect(explorer.panel.get_by_role("row", name="Simplified")).to_contain_text(f"{score:.1%}")
    expect(explorer.panel.get_by_role("row", name="Tree")).to_contain_text(explorer.score)

    lab.python("ex.resize(8)")
    explorer.panel.get_by_role("tab", name="SQL").click()
    with lab.page.expect_download() as download:
        explorer.button("Download").click()
    with closing(sqlite3.connect(":memory:")) as database:
        load_german_credit().to_sql("data", database)
        classes = [row[-1] for row in database.execute(download.value.path().read_text())]
    assert classes == lab.python("ex.rules().model.predict(X).tolist()")
