"""What the explorer suggests, and what it says of rates and of a lone leaf."""

import re

from playwright.sync_api import expect

from tests.browser.explorer import Explorer

FROM_A_MODEL = """\
from nbc45 import C45Classifier, explore
from nbc45.datasets import load_german_credit
df = load_german_credit()
X, y = df.drop(columns="risk"), df["risk"]
model = C45Classifier({options}).fit(X[:600], y[:600])
ex = explore(model, X[600:], y[600:], train=(X[:600], y[:600]), scoring={scoring})
ex"""


def opened(lab, options="", scoring="accuracy"):
    lab.run(FROM_A_MODEL.format(options=options, scoring=repr(scoring)))
    return Explorer(lab.page)


def test_a_next_step_leads_to_its_node_and_does_what_it_says(lab, explorer):
    explorer.button("Next steps").click()
    step = explorer.panel.get_by_role("listitem").first
    said = step.inner_text()
    step.get_by_role("button").first.click()
    expect(explorer.root.locator(".lit")).to_be_in_viewport(ratio=1)

    explorer.edit(step.get_by_role("button", name="Prune").dblclick)
    expect(explorer.status).to_contain_text(re.search(r"\d+ fixed, \d+ broken", said)[0])
    assert lab.python("ex.headline().start_leaves - ex.headline().leaves") == int(said.split()[0])
    expect(explorer.root.locator(".lit")).to_contain_text("pruned")


def test_a_click_takes_the_best_tree_of_a_size_and_a_node_is_rebuilt(lab, explorer):
    explorer.button("Size").click()
    expect(explorer.panel.get_by_text("The best tree of each size", exact=True)).to_be_visible()
    explorer.edit(explorer.panel.locator(".best .point").nth(2).click)
    assert lab.python("[edit['action'] for edit in ex.edits]") == ["rebuild"]
    leaves = lab.python("ex.headline().leaves")
    expect(explorer.root.locator(".card.leaf").first).to_be_visible()

    explorer.root.locator(".card.leaf b").first.click()
    explorer.panel.get_by_label("Most leaves").fill("3")
    explorer.press("Rebuild from here")
    assert leaves < lab.python("ex.headline().leaves") <= leaves + 2


def test_cards_count_real_rows_and_show_names(lab):
    explorer = opened(lab, "class_weight='balanced'")
    rate = lab.python("float((y[:600] == 'bad').mean())")
    expect(explorer.nodes.first).to_contain_text(f"bad: {rate:.0%}")
    rows = lab.python("int((X[:600].checking_account == 'no account').sum())")
    expect(explorer.node("no account")).to_contain_text(f"{rows} rows")
    lab.python("ex.name(['checking_account = no account'], '<b>Unbanked</b>')")
    expect(explorer.node("no account")).to_contain_text("<b>Unbanked</b>")


def test_a_lone_leaf_explains_itself_and_costs_are_offered_as_a_rule(lab):
    explorer = opened(lab, "min_cases=400", {("bad", "good"): 5, ("good", "bad"): 1})
    expect(explorer.stage).to_contain_text("This tree is one leaf. It answers good")
    promised = explorer.stage.get_by_text("would change 1 leaf").inner_text()
    explorer.press("Decide by")
    assert promised.endswith(f"→ {explorer.score}.")
    expect(explorer.stage).to_contain_text("It answers bad")
    expect(explorer.button("Decide by")).to_have_count(0)
