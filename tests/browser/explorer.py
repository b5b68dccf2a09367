"""An explorer on a page, as its user finds things: by role and by name."""

import re

from playwright.sync_api import expect

EXAMPLE = """\
%load_ext nbc45
from nbc45.datasets import load_german_credit
df = load_german_credit()
ex = %c45 df --target risk"""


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
        expect(self.panel).to_contain_text("training row")

    def choose(self, menu, item):
        self.button(menu).click()
        self.root.get_by_role("menuitem", name=item).click()

    def edit(self, action):
        """Do something that changes the scoreboard, and wait for that."""
        before = self.status.text_content()
        action()
        expect(self.status).not_to_have_text(before)
        expect(self.status).not_to_contain_text("not current")

    def press(self, name):
        self.edit(self.button(name).click)
