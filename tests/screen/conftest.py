import shutil
import socket

import pytest
from playwright.sync_api import sync_playwright

PHONE, TELEVISION = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}


@pytest.fixture
def port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def device(browser, port):
    """Opens the page on a new phone or television. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(*, television=False, code=""):
        contexts.append(browser.new_context(viewport=TELEVISION if television else PHONE))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.goto(f"http://127.0.0.1:{port}/#{code}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
