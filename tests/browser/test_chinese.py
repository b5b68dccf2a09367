"""The explorer follows the reader's language, has a switch, and obeys `--language`."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import EXAMPLE


@pytest.fixture(autouse=True)
def _back_to_english(lab):
    yield
    lab.page.evaluate(
        "localStorage.removeItem('nbc45:language'); document.documentElement.lang = 'en'"
    )
    lab.python("setattr(type(ex).__base__, 'preferred_language', 'en')")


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
    lab.run(EXAMPLE, "other = %c45 df --target risk --language en")
    expect(lab.page.locator(".nbc45")).to_contain_text(["自动剪枝", "Auto-prune"])
