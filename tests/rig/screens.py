"""A television and a phone in Chromium, round a host on a virtual clock. SCREENSHOTS names a folder for pictures."""

import os
import queue
from dataclasses import replace
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAYOUT = (Path(__file__).parents[1] / "screen/layout.js").read_text()
SMALLEST_TEXT = {"television": 15, "phone": 8}  # pixels
SPY = """
const Source = EventSource;
window.EventSource = function (url) {
  const source = new Source(url);
  source.addEventListener("message", ({ data }) => (window.latest = JSON.parse(data)));
  return source;
};
"""
SHOWING = "window.latest && [latest.turn, latest.question, latest.captions.at(-1)]"


def wait(page, is_ready):
    for _ in range(1000):
        if is_ready():
            return
        page.wait_for_timeout(20)
    raise TimeoutError


def tap(page, name):
    """In the dialog that is open, if one is."""
    page.locator("dialog[open], main:not(:has(~ dialog[open]))").get_by_role("button", name=name, exact=True).click()


def look(page, name):
    kind = "television" if page.viewport_size["width"] > 1000 else "phone"
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{kind}.png")
    faults = page.evaluate(LAYOUT, SMALLEST_TEXT[kind])
    assert not faults, f"{name}, on the {kind}: {faults}"


def check_accessibility(page):
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


class Screens:
    def __init__(self, table, open_screen, device, title):
        self.table, self._title, self._shown, self._taps = table, title, 0, queue.SimpleQueue()
        self._screen = open_screen(self._taps.put)
        self.television, self.phone = (device(television=each, code=self._screen.door.code) for each in (True, False))
        for page in (self.television, self.phone):
            page.wait_for_selector("#table")
            page.add_init_script(SPY)
            page.reload()

    def catch_up(self, *, piecemeal=False):
        """Piecemeal, the phone draws each effect before the next is sent, as a quick one may."""
        for effect in self.table.effects[self._shown :]:
            self._screen.apply(effect)
            if piecemeal:
                self.phone.wait_for_timeout(100)
        self._shown, view = len(self.table.effects), self.table.view
        wanted = [view.turn, view.question, self.table.lines[-1]]
        for page in (self.television, self.phone):
            wait(page, lambda page=page: page.evaluate(SHOWING) == wanted)
            expect(page.locator("#picture > *")).not_to_have_count(0)
            page.evaluate("async () => latest.game && (await import(`./${latest.kind}.js`), await 0, 0)")

    def look(self, scene, *, with_axe=False):
        self.catch_up()
        for page in (self.television, self.phone):
            look(page, f"{self._title}-{scene}")
            if with_axe:
                check_accessibility(page)

    def tap(self, *names):
        """On the phone. The last must reach the box."""
        self.table.wait(2)
        self.catch_up()
        for name in names:
            tap(self.phone, name)
        self._deliver()

    def type(self, text):
        self.catch_up()
        self.phone.locator("#word").fill(text)
        self.tap("Say it")

    def _deliver(self):
        wait(self.phone, lambda: not self._taps.empty())
        self.table.clock.send(replace(self._taps.get(), at=self.table.now))
        self.catch_up()
