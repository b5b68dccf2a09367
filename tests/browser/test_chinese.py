"""The explorer follows the reader's language, has a switch, and obeys `--language`."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE

MELONS = """\
%load_ext nbc45
from nbc45.datasets import load_watermelon
df, held = load_watermelon(), [4, 5, 8, 9, 11, 12, 13]
ex = %c45 df -t 好瓜 --textbook --language zh --validate "编号 in @held"
"""


@pytest.fixture(autouse=True)
def _back_to_english(lab):
    yield
    lab.page.evaluate(
        "localStorage.removeItem('nbc45:language'); document.documentElement.lang = 'en'"
    )
    lab.python("ex._speak('en') or True")


def test_the_switch_rewords_all_and_keeps_the_edits(lab, explorer):
    explorer.press("Prune foreign_worker")
    explorer.inspect("amount")
    explorer.button("中文").click()
    explorer.root = lab.page.locator(".nbc45")
    expect(explorer.button("自动剪枝")).to_be_visible()
    expect(explorer.root).to_contain_text("精度")
    expect(explorer.root).to_contain_text("条件熵")
    explorer.button("撤销").click()
    explorer.button("English").click()
    expect(explorer.button("Redo")).to_be_enabled()
    assert lab.python("ex.language == 'en'")


def test_it_follows_jupyterlab_unless_the_line_settles_it(lab):
    lab.page.evaluate("document.documentElement.lang = 'zh-CN'")
    lab.run(EXAMPLE.removesuffix(" --target risk"), "other = %c45 df --target risk --language en")
    expect(lab.page.locator(".nbc45")).to_contain_text(["自动剪枝", "Auto-prune"])
    expect(lab.page.locator(".nbc45 .banner").first).to_contain_text("将预测最后一列")


def test_no_panel_leaves_an_english_word(lab):
    lab.run(MELONS)
    root, words = lab.page.locator(".nbc45"), set()
    menu, items = root.get_by_role("button", name="分析"), root.get_by_role("menuitem")
    expect(root.get_by_role("button", name="剪去 敲声")).to_have_text("+1")
    menu.click()
    n_panels = items.count()
    for at in range(n_panels):
        items.nth(at).click()
        lab.python("0")
        expect(root).not_to_contain_text("正在等待内核")
        words.update(re.findall("[A-Za-z][a-z]{2,}", root.inner_text()))
        menu.click()
    assert n_panels > 5
    assert words <= {"English", "Python", "nbc", "load", "stability"}
