"""The inspector, the other edits and the panels."""

from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE, Explorer

UNDER_200 = "['checking_account = under 200']"


def test_the_inspector_shows_why_a_node_splits(lab, explorer):
    explorer.inspect("amount")
    explorer.button("Show 16 more").click()
    candidates = explorer.panel.get_by_role("table").first.get_by_role("button")
    assert sorted(candidates.all_inner_texts()) == sorted(lab.python("list(df.columns[:-1])"))
    expect(explorer.panel).to_contain_text("−(96/162)·log₂(96/162) − (66/162)·log₂(66/162)")
    expect(explorer.panel.get_by_role("img", name="gain of each cut")).to_be_visible()

    explorer.panel.get_by_role("tab", name="Pruning").click()
    expect(explorer.panel).to_contain_text("C4.5's estimate")
    explorer.panel.get_by_role("tab", name="Rows").click()
    index = lab.python(f"ex.rows({UNDER_200}).index[:50].tolist()")
    expect(explorer.panel.locator("tbody th")).to_have_text(list(map(str, index)))


def test_a_threshold_moves_and_a_node_splits_on_another_feature(lab, explorer):
    explorer.inspect("amount")
    explorer.panel.get_by_label("Thresholds").fill("9000")
    explorer.press("Apply")
    expect(explorer.node("<= 9000")).to_be_attached()

    explorer.button("Show 16 more").click()
    explorer.panel.get_by_role("button", name="housing").click()
    expect(explorer.panel).to_contain_text("The working for housing")
    explorer.press("Split here")
    assert lab.python("ex.nodes().feature[2]") == "housing"
    expect(explorer.node("under 200")).to_contain_text("housing")


def test_a_threshold_that_is_no_number_is_explained(lab, explorer):
    explorer.inspect("amount")
    explorer.panel.get_by_label("Thresholds").fill("plenty")
    explorer.button("Apply").click()
    expect(explorer.alert).to_contain_text("plenty")
    assert lab.python("ex.edits") == []


def test_categories_group_and_leaves_grow_and_take_labels(lab, explorer):
    explorer.inspect("checking_account")
    for value in ("overdrawn", "under 200"):
        explorer.panel.get_by_role("checkbox", name=value).check()
    explorer.button("Group").click()
    explorer.press("Apply")
    assert lab.python("ex.model.get_n_leaves()") == 5  # "200 or more" keeps its three

    explorer.inspect("no account")
    explorer.edit(lambda: explorer.panel.get_by_label("Label").select_option("bad"))
    expect(explorer.node("no account")).to_contain_text("relabelled")
    explorer.inspect("overdrawn")
    explorer.press("Grow a level")
    assert lab.python("ex.model.get_n_leaves()") > 5
    assert explorer.score == f"{lab.python('ex.score'):.1%}"


def test_auto_prune_and_the_slider_are_each_one_step(lab, explorer):
    start = explorer.status.text_content()
    explorer.choose("Auto-prune", "Error-based")
    expect(explorer.alert).to_contain_text("nothing to prune")
    explorer.edit(lambda: explorer.choose("Auto-prune", "Reduced-error"))
    explorer.press("Undo")
    expect(explorer.status).to_have_text(start)

    slider = explorer.root.get_by_role("slider", name="Size")
    explorer.edit(lambda: slider.press("Home"))
    assert lab.python("ex.model.get_n_leaves()") == 1
    explorer.press("Use the suggested size")
    assert lab.python("ex.model.get_n_leaves() == ex.sizes().suggested")
    explorer.press("Undo")
    expect(explorer.status).to_have_text(start)


def test_the_test_score_is_sealed_and_later_edits_are_counted(lab, explorer):
    expect(explorer.status).to_contain_text("sealed")
    explorer.press("Reveal")
    explorer.press("Prune foreign_worker")
    score = lab.python("ex.reveal_test()")
    expect(explorer.status).to_contain_text(f"{score:.1%} test, 1 edit since")


def test_costs_replace_accuracy(lab):
    lab.run(EXAMPLE + ' --scoring {("bad", "good"): 5, ("good", "bad"): 1}')
    explorer = Explorer(lab.page)
    explorer.press("Prune foreign_worker")
    assert explorer.score == f"{lab.python('ex.score'):.3f}"
    explorer.choose("Analyse", "Confusion")
    counts = lab.python("ex.confusion().to_numpy().ravel().tolist()")
    expect(explorer.panel.locator("td[style]")).to_have_text(list(map(str, counts)))


def test_a_row_with_a_gap_takes_several_paths(lab, explorer):
    explorer.choose("Analyse", "Follow a row")
    expect(explorer.panel).to_contain_text(
        f"Predicts {lab.python('ex.trace(position=0).prediction')}"
    )
    expect(explorer.root.locator(".lit")).to_have_count(1)
    explorer.button("Next mistake").click()
    expect(explorer.panel.get_by_label("Row with index")).not_to_have_value("1")
    expect(explorer.panel).to_contain_text("but it is")
    explorer.panel.get_by_label("checking_account").select_option("")
    expect(explorer.panel).to_contain_text("Gaps share the row among")


def test_finding_and_pointing_light_up_nodes(explorer):
    lit = explorer.root.locator(".lit")
    explorer.choose("Analyse", "Columns")
    explorer.panel.get_by_role("button", name="foreign_worker").hover()
    expect(lit).to_contain_text("foreign_worker")
    explorer.button("Close the panel").click()
    expect(lit).to_have_count(0)
    explorer.root.get_by_role("searchbox").fill("real estate")
    expect(lit.first).to_contain_text("real estate")


def test_the_overview_leads_back_to_the_cards(explorer):
    explorer.choose("View", "Unfold all")
    explorer.button("Fit").click()
    expect(explorer.stage).to_contain_text("Overview")
    explorer.stage.click()
    expect(explorer.nodes.and_(explorer.page.locator(":focus"))).to_be_in_viewport(ratio=1)
    expect(explorer.stage).not_to_contain_text("Overview")
