"""Firefox, driven by Selenium, since Playwright needs a build of its own."""

import contextlib
import shutil

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

_PATIENCE_SECONDS = 60


def is_installed():
    return bool(shutil.which("firefox") and shutil.which("geckodriver"))


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    # Offline: no proxy, and no name is looked up.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_script_timeout(_PATIENCE_SECONDS)
        driver.set_window_size(1150, 1100)
        yield Page(driver)


class Page:
    """As much of Playwright's page as `Notebook` uses, and ways to find things."""

    def __init__(self, driver):
        self.driver = driver

    def goto(self, address):
        self.driver.get(address)

    def evaluate(self, script, argument=None):
        """The value of an expression, or of a function called with the argument."""
        call = f"const it = ({script}); return typeof it === 'function' ? it(arguments[0]) : it"
        return self.driver.execute_script(call, argument)

    def wait_for_function(self, script, timeout):
        self.until(lambda: self.evaluate(script), timeout / 1000)

    def until(self, condition, seconds=_PATIENCE_SECONDS):
        return WebDriverWait(self.driver, seconds, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", f".nbc45 {selector}"))

    def text(self, selector):
        script = "(selector) => document.querySelector(selector)?.textContent ?? ''"
        return self.evaluate(script, f".nbc45 {selector}")

    def actions(self):
        return webdriver.ActionChains(self.driver, duration=0)
