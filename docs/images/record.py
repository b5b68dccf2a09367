"""Record explorer.png and pruning.gif from a real JupyterLab: `python -m docs.images.record`."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.explorer import EXAMPLE, Explorer
from tests.browser.hosts import Jupyter, chromium

HERE = Path(__file__).parent

# A screenshot leaves out the mouse, so the page draws one.
POINTER = """() => {
    document.body.insertAdjacentHTML("beforeend", `<svg id="pointer" width="18" height="24"
        style="position: fixed; z-index: 9999; pointer-events: none">
        <path d="M1 1v17l4.5-4 3 7 3-1.3-3-6.7h6z" stroke="white" stroke-width="1.3"/></svg>`);
    addEventListener("pointermove", ({ x, y }) =>
        Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` }), true);
}"""
# The explorer animates by this clock. Holding it lets a slow screenshot catch each frame.
HOLD_CLOCK = "() => { window.held = performance.now(); performance.now = () => held }"


class Film:
    def __init__(self, explorer):
        self.explorer, self.page = explorer, explorer.page
        self.frames, self.durations = [], []
        self.page.evaluate(POINTER)
        self.at = middle(explorer.stage) + np.array([330, 170])
        self.page.mouse.move(*self.at)

    def shoot(self, milliseconds):
        self.frames.append(Image.open(io.BytesIO(self.explorer.root.screenshot(scale="css"))))
        self.durations.append(milliseconds)

    def press(self, button, reading=1500):
        """Move to a button, wait while its preview is read, and click."""
        start, self.at = self.at, middle(button)
        for share in (1 - np.cos(np.linspace(0, np.pi, 11)[1:])) / 2:
            self.page.mouse.move(*start + share * (self.at - start))
            self.shoot(40)
        self.shoot(reading)
        self.page.evaluate(HOLD_CLOCK)
        self.explorer.edit(lambda: self.page.mouse.click(*self.at))
        for _ in range(6):
            self.page.evaluate("held += 35")
            self.shoot(40)
        self.page.evaluate("delete performance.now")
        self.shoot(1500)

    def save(self, path):
        """With one palette for all frames, only what moves is stored."""
        width, height = self.frames[0].size
        strip = Image.fromarray(np.vstack([frame.convert("RGB") for frame in self.frames]))
        strip = strip.quantize(255, dither=Image.Dither.NONE)
        tops = range(0, strip.height, height)
        first, *rest = (strip.crop((0, top, width, top + height)) for top in tops)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def opened(notebook):
    notebook.page.set_viewport_size({"width": 1040, "height": 1000})
    notebook.page.evaluate("localStorage.clear()")
    notebook.run(EXAMPLE)
    return Explorer(notebook.page)


def photograph(explorer):
    explorer.edit(lambda: explorer.choose("Auto-prune", "Reduced-error"))
    explorer.inspect("amount")
    explorer.page.set_viewport_size({"width": 1340, "height": 1000})
    explorer.panel.locator(".content").evaluate("(content) => content.scrollTo(0, 90)")
    explorer.button("Prune foreign_worker").hover()
    explorer.page.wait_for_timeout(500)
    explorer.root.screenshot(path=HERE / "explorer.png")


def film(explorer):
    film = Film(explorer)
    film.shoot(1200)
    film.press(explorer.button("Prune foreign_worker"))
    film.press(explorer.button("Undo"), reading=300)
    film.press(explorer.button("Prune amount"))
    film.save(HERE / "pruning.gif")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Jupyter.started(Path(folder)) as jupyter,
    ):
        notebook = jupyter.open(browser.new_page(device_scale_factor=2), "recording")
        photograph(opened(notebook))
        film(opened(notebook))
        notebook.close()


if __name__ == "__main__":
    main()
