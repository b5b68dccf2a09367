"""Slips of the hand, a Chinese input method and a slow kernel change nothing by mistake."""

from playwright.sync_api import expect

from tests.browser.explorer import LONG_NAMES, Explorer


def n_edits(lab):
    return lab.python("len(ex.edits)")


def test_a_double_click_and_a_held_key_prune_once(lab, explorer):
    explorer.button("Prune foreign_worker").hover()
    mouse, keyboard = lab.page.mouse, lab.page.keyboard
    explorer.edit(lambda: (mouse.down(), mouse.up()))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    assert n_edits(lab) == 1

    for edits, key in enumerate(["p", "Enter"], 2):
        explorer.node("under 200").get_by_role("button").first.focus()
        explorer.edit(lambda key=key: keyboard.down(key))
        keyboard.down(key)
        keyboard.up(key)
        assert n_edits(lab) == edits


def test_keys_do_not_prune_a_node_that_is_not_seen_to_have_the_focus(lab, explorer):
    keyboard = lab.page.keyboard
    explorer.stage.click(position={"x": 20, "y": 20})
    keyboard.press("Delete")
    keyboard.press("ArrowDown")
    expect(explorer.nodes.first).to_be_focused()
    for _ in range(4):
        keyboard.press("Shift+ArrowRight")
    keyboard.press("p")
    assert n_edits(lab) == 0
    keyboard.press("0")
    explorer.edit(lambda: keyboard.press("Delete"))


def test_find_goes_both_ways_and_keeps_its_place_through_a_prune(lab, explorer):
    search, place = explorer.root.get_by_role("searchbox"), explorer.root.locator(".find span")
    search.fill("duration")
    expect(place).to_contain_text("1/")
    for key in ("Enter", "Enter", "Shift+Enter"):
        search.press(key)
    expect(place).to_contain_text("2/")
    expect(lab.page.locator(".jp-Cell")).to_have_count(1)

    before, last = place.inner_text(), lab.python("ex.find('duration')[-1]")
    explorer.edit(lambda: lab.python(f"ex.prune({last})"))
    expect(place).not_to_have_text(before)
    expect(place).to_contain_text("2/")


def test_an_input_method_composes_undisturbed(lab, late_kernel):
    lab.run(LONG_NAMES)
    explorer = Explorer(lab.page)
    search, place = explorer.root.get_by_role("searchbox"), explorer.root.locator(".find span")
    browser = lab.page.context.new_cdp_session(lab.page)

    def compose(letters):
        end = len(letters)
        state = {"text": letters, "selectionStart": end, "selectionEnd": end}
        browser.send("Input.imeSetComposition", state)

    def give_to_input_method(key):
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        browser.send("Input.dispatchKeyEvent", event)

    explorer.button("Help").click()
    search.focus()
    compose("shou")
    compose("shou'ru")
    browser.send("Input.insertText", {"text": "收入"})
    expect(place).to_contain_text("1/")
    found = place.inner_text()

    compose("ren")
    give_to_input_method("Enter")
    explorer.edit(lambda: lab.python("ex.reveal_test()"))
    expect(search).to_have_value("收入ren")
    expect(place).to_have_text(found)
    give_to_input_method("Escape")
    expect(explorer.panel).to_be_visible()


def test_clicks_ahead_of_a_late_kernel_all_count_once(lab, explorer, late_kernel):
    explorer.button("Prune foreign_worker").dblclick()
    explorer.button("Prune amount").click()
    explorer.button("Prune dependents").click()
    expect(explorer.button("Restore dependents")).to_be_visible()
    assert n_edits(lab) == 3
    assert explorer.score == f"{lab.python('ex.score'):.1%}"


def test_a_late_answer_about_another_node_is_not_shown(explorer, late_kernel):
    explorer.inspect("foreign_worker")
    explorer.node("amount").locator("b").click()
    explorer.node("dependents").locator("b").click()
    expect(explorer.panel).to_contain_text("checking_account = 200 or more")
    expect(explorer.panel).not_to_contain_text("under 200")
