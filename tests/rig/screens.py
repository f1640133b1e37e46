"""A television and a phone in Chromium, round a host on a virtual clock. SCREENSHOTS names a folder for pictures."""

import asyncio
import json
import os
import queue
from dataclasses import replace
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

LAYOUT = (Path(__file__).parents[1] / "screen/layout.js").read_text()
SMALLEST_TEXT = {"television": 15, "phone": 8}  # pixels
UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
TWELVE = ["Rosie", "Tom", "Mum", "Dad", "Gran", "Grandpa", "Priya", "Zoë", "Ann", "Christopher", "Cy", "Auntie Sue"]
# Keeps what the page gets and sends, and stops its clock, which then moves only with `pageTime`.
SPY = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (window.latest = JSON.parse(data)));
  }
};
const realFetch = fetch;
window.orders = [];
window.fetch = (path, how) => (path === "do" && orders.push(JSON.parse(how.body)), realFetch(path, how));
window.pageTime = 0;
performance.now = () => pageTime;
"""
DRAWN = "async () => latest.game && (await import(`./${latest.kind}.js`), await 0, 0)"
LOADED = """async () => {
  await Promise.all([document.fonts.ready, ...[...document.querySelectorAll("img[src]")].map((each) => each.decode())]);
  (await import("./fit.js")).fitText();
}"""
TAKES_TAPS = """async (control) => {
  if ("pageTime" in window) pageTime += 2000;
  return (await import("./taps.js")).takesTaps(control);
}"""


def wait(page, is_ready):
    for _ in range(2000):
        if is_ready():
            return
        page.wait_for_timeout(10)
    raise TimeoutError


def control(page, name):
    """In the dialog that is open, if one is."""
    return page.locator("dialog[open], main:not(:has(~ dialog[open]))").get_by_role("button", name=name, exact=True)


def tap(page, name):
    """Once it would not be taken for a slip."""
    button = control(page, name)
    wait(page, lambda: button.evaluate(TAKES_TAPS))
    button.click()


def look(page, name):
    """Checks the layout, and that every picture has loaded."""
    kind = "television" if page.viewport_size["width"] > 1000 else "phone"
    if page.viewport_size == SIDEWAYS:
        name += "-sideways"
    page.evaluate(LOADED)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{kind}.png")
    faults = page.evaluate(LAYOUT, SMALLEST_TEXT[kind])
    assert not faults, f"{name}, on the {kind}: {faults}"


def look_sideways(phone, name):
    phone.set_viewport_size(SIDEWAYS)
    look(phone, name)
    phone.set_viewport_size(UPRIGHT)
    phone.evaluate(LOADED)


def check_accessibility(page):
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


class Screens:
    def __init__(self, table, open_screen, device, title, *, television=True):
        self.table, self._title, self._shown, self._taps = table, title, 0, queue.SimpleQueue()
        self.screen, self._device, self.pages = open_screen(self._taps.put), device, []
        self.television = self.add_page(television=True) if television else None
        self.phone = self.add_page()

    def add_page(self, **how):
        page = self._device(code=self.screen.access.code, script=SPY, **how)
        wait(page, lambda: page.evaluate("'latest' in window"))
        self.pages.append(page)
        return page

    def change_table(self, table):
        self.table, self._shown = table, 0

    def catch_up(self, *, piecemeal=False):
        """Piecemeal, the pages draw each effect before the next is sent, as a quick one may."""
        for effect in self.table.effects[self._shown :]:
            self.screen.apply(effect)
            if piecemeal:
                self._wait_until_drawn()
        self._shown = len(self.table.effects)
        self._wait_until_drawn()

    def _wait_until_drawn(self):
        async def state():
            return json.loads(self.screen._hub.state(""))

        def is_showing(page):
            shown = page.evaluate("latest")
            if shown["vote"]:
                shown["vote"]["mine"] = None
            return shown == asyncio.run_coroutine_threadsafe(state(), self.screen._loop).result()

        for page in self.pages:
            wait(page, lambda page=page: is_showing(page))
            page.evaluate(DRAWN)

    def look(self, scene, *, with_axe=False):
        self.catch_up()
        for page in self.pages:
            look(page, f"{self._title}-{scene}")
            if with_axe:
                check_accessibility(page)
        look_sideways(self.phone, f"{self._title}-{scene}")

    def tap(self, *names):
        """On the phone. The last must reach the box."""
        self.table.wait(2)
        self.catch_up()
        for name in names:
            tap(self.phone, name)
        self.deliver()

    def type(self, text):
        self.catch_up()
        self.phone.locator("#word").fill(text)
        self.tap("Say it")

    def deliver(self):
        """Hand the host a tap, and whatever follows from it, such as the result of a vote."""
        wait(self.phone, lambda: not self._taps.empty())
        while not self._taps.empty():
            self.table.clock.send(replace(self._taps.get(), at=self.table.now))
            self.catch_up()
