"""An explorer on a page, as its user finds things: by role and by name."""

import re

from playwright.sync_api import expect

EXAMPLE = """\
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit()
ex = %c45 df --target risk"""

LONG_NAMES = """\
%load_ext nbc45
import numpy as np, pandas as pd
kind, income = np.arange(6000) % 3, np.random.default_rng(0).normal(size=6000)
grade = np.clip(income * 2 + 2.5, 0, 4).astype(int) + 5 * kind
df = pd.DataFrame({
    "单位": [f"中华人民共和国境内依法注册登记并正常经营的{'国民外'[k]}资企业" for k in kind],
    "客户在过去十二个月内的平均月收入（人民币，税后，不含奖金）": income.round(2),
    "结果": [f"贷款申请审批结果（经总行风险管理委员会复核）：第{k}档" for k in grade],
})
ex = %c45 df"""

#: The texts of the headline, the cards and the legend that reach outside their boxes.
CUT_TEXT = """(root) => [
    ...root.querySelectorAll(".scoreboard, .tile, .card, .legend"),
].flatMap((box) => {
    const room = box.getBoundingClientRect();
    const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    const cut = [];
    for (let text; (text = texts.nextNode()); ) {
        if (!text.data.trim() || text.parentElement.closest(".edge, .fold")) continue;
        const range = new Range();
        range.selectNode(text);
        const { left, right, bottom } = range.getBoundingClientRect();
        if (Math.max(room.left - left, right - room.right, bottom - room.bottom) > 1)
            cut.push(text.data);
    }
    return cut;
})"""
SETTLE = "async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame) }"


class Explorer:
    def __init__(self, page, position=0):
        self.page = page
        self.root = page.get_by_role("group", name="Decision tree explorer").nth(position)
        self.status = self.root.get_by_role("status").first
        self.alert = self.root.get_by_role("alert").first
        self.nodes = self.root.get_by_role("treeitem")
        self.panel = self.root.locator(".panel")
        self.stage = self.root.locator(".stage")
        expect(self.nodes.first).to_be_visible()

    @property
    def score(self):
        """The first figure of the status."""
        return re.search(r"[\d.]+%?", self.status.inner_text())[0]

    def button(self, name):
        """The first button whose name starts so."""
        return self.root.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def node(self, text):
        return self.nodes.filter(has_text=text).first

    def inspect(self, text):
        self.node(text).locator("b").click()
        expect(self.panel).to_contain_text("training row", ignore_case=True)

    def choose(self, menu, item):
        self.button(menu).click()
        self.root.get_by_role("menuitem", name=item).click()

    def edit(self, action):
        """Do something that changes the scoreboard, and wait for that."""
        before = self.status.text_content()
        action()
        expect(self.status).not_to_have_text(before)
        expect(self.status).not_to_contain_text("not current")

    def resize(self, width):
        """Size the window so that the explorer is this wide."""
        self.page.bring_to_front()
        for _ in range(3):  # JupyterLab's margins change with the window
            size = self.page.viewport_size
            size["width"] += round(width - self.root.bounding_box()["width"])
            self.page.set_viewport_size(size)
            self.page.evaluate(SETTLE)

    def press(self, name):
        self.edit(self.button(name).click)
