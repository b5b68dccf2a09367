"""The inspector and Follow a row show what is so, and say what they leave out."""

from playwright.sync_api import expect

from tests.browser.explorer import Explorer

SKEWED = """\
%load_ext nbc45
import numpy as np, pandas as pd
rng = np.random.default_rng(0)
gain = np.where(rng.random(2000) < 0.9, 0, rng.lognormal(8, 1.5, 2000).round())
df = pd.DataFrame(rng.integers(2, size=(2000, 50)), index=np.arange(2000)[::-1]).add_prefix("c")
df = df.assign(gain=gain, rich=np.where(gain > 3000, "yes", "no"))
ex = %c45 df --target rich"""


def test_what_is_left_out_is_one_click_away(lab):
    lab.run(SKEWED)
    explorer = Explorer(lab.page)
    explorer.inspect("gain")
    panel = explorer.panel
    expect(panel).to_contain_text("51 candidates")
    expect(panel).to_contain_text("The values are skewed")
    panel.get_by_role("button", name="47 more").click()
    expect(panel.locator(".choices tbody")).to_have_count(51)

    panel.get_by_role("tab", name="Rows").click()
    panel.get_by_role("button", name="40 of the 51 columns").click()
    expect(panel.locator("thead th")).to_have_count(4 + 51)


def test_a_listed_row_is_followed_by_a_click_or_by_its_index(lab, explorer):
    explorer.inspect("amount")
    explorer.panel.get_by_role("tab", name="Rows").click()
    links = explorer.panel.get_by_role("button", name="Follow row")
    first, second = (int(links.nth(at).inner_text()) for at in (0, 1))
    links.first.click()
    index, amount = (explorer.panel.get_by_label(name) for name in ("Row with index", "amount"))
    expect(index).to_have_value(str(first))
    expect(amount).to_have_value(str(lab.python(f"int(df.amount[{first}])")))
    index.fill(str(second))
    index.press("Enter")
    expect(amount).to_have_value(str(lab.python(f"int(df.amount[{second}])")))


def test_an_answer_does_not_overwrite_what_is_being_typed(lab, explorer):
    explorer.choose("Analyse", "Follow a row")
    amount = explorer.panel.get_by_label("amount")
    amount.fill("2.")
    explorer.edit(lambda: lab.python("ex.prune(1)"))
    lab.python("0")
    amount.press_sequentially("5")
    expect(amount).to_have_value("2.5")
