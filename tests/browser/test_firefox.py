"""The main job again, in Firefox."""

import pytest
from selenium.webdriver import Keys

from tests.browser import firefox
from tests.browser.explorer import CUT_TEXT, EXAMPLE, LONG_NAMES

pytestmark = pytest.mark.skipif(not firefox.is_installed(), reason="needs firefox and geckodriver")

STATUS = "[role=status]"


@pytest.fixture(scope="module")
def notebook(jupyter):
    with firefox.firefox() as page:
        notebook = jupyter.open(page, "firefox")
        yield notebook
        notebook.shut_down_kernel()


@pytest.fixture
def page(notebook):
    notebook.page.evaluate("localStorage.clear()")
    notebook.run(EXAMPLE)
    notebook.page.find(".card")
    return notebook.page


def test_a_double_click_prunes_once_and_the_keyboard_undoes_it(notebook, page):
    start = page.text(STATUS)
    page.actions().double_click(page.find("[aria-label^='Prune foreign_worker']")).perform()
    page.until(lambda: page.text(STATUS) != start)
    assert notebook.python("len(ex.edits)") == 1
    assert page.text(STATUS).startswith(f"{notebook.python('ex.score'):.1%}")

    page.actions().send_keys("dd").key_down(Keys.CONTROL).send_keys("z").key_up(
        Keys.CONTROL
    ).perform()
    page.until(lambda: page.text(STATUS) == start)


def test_a_drag_pans_and_a_click_inspects(page):
    root = page.find(".card")
    left = root.rect["x"]
    page.actions().drag_and_drop_by_offset(root, 60, 0).perform()
    page.until(lambda: root.rect["x"] == left + 60)
    assert not page.text(".panel")
    page.find(".card b").click()
    page.until(lambda: "training rows" in page.text(".panel"))


def test_the_map_and_find_lead_to_nodes(page):
    page.actions().move_to_element_with_offset(page.find(".map canvas"), 300, 20).click().perform()
    page.until(lambda: "no account" in page.text(".card:focus"))
    page.find("[type=search]").send_keys("real estate")
    page.until(lambda: "real estate" in page.text(".lit"))


def test_long_names_and_the_headline_are_not_cut(notebook):
    notebook.run(LONG_NAMES)
    notebook.page.find(".card")
    assert (
        notebook.page.evaluate(CUT_TEXT, notebook.page.find(STATUS).find_element("xpath", ".."))
        == []
    )
