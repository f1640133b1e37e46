"""The settings page in Chromium, on a live box. SCREENSHOTS names a folder for pictures."""

import os

import pytest
from playwright.sync_api import expect

from tests.rig.box import LiveBox
from tests.rig.owner import code_of, press_when_asked
from tests.rig.screens import check_accessibility, tap

pytestmark = pytest.mark.slow


def look(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/settings-{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check_accessibility(page)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_parent_sets_the_box_up_from_a_phone(device, port, brisk):
    with LiveBox("bomb", "--players", "Rosie,<b>Mum</b>", "--screen", f"0.0.0.0:{port}") as box:
        page = device(code=code_of(box))
        tap(page, "Menu")
        page.goto(page.get_by_role("link", name="Settings").evaluate("link => link.href"))
        expect(page.get_by_text("Are you at the box?")).to_be_visible()
        look(page, "locked")
        click(page, "Ask the box")
        press_when_asked(box, box.type)

        page.get_by_text("Games with a fuse").click()
        fuse = page.locator('[data-key="bomb.fuse"]')
        fuse.get_by_label("The fuse").fill("60-10")
        fuse.get_by_role("button", name="Save").click()
        expect(fuse.get_by_role("status")).to_contain_text("shortest first")
        expect(fuse.get_by_label("The fuse")).to_have_value("60-10")
        page.locator("summary", has_text="The voice").click()
        page.get_by_label("Keep it brief").select_option("On")
        box.expect("rule", id="brief", value="on")
        look(page, "settings")
        page.locator('[data-key="voice.speed"]').get_by_role("button", name="Back to the default: 150").click()
        expect(page.get_by_label("Speed")).to_have_value("150")

        click(page, "Names")
        expect(page.get_by_label("<b>Mum</b>")).to_be_visible()
        page.get_by_label("Rosie").fill("Rozzy")
        page.get_by_label("Rosie").press("Enter")
        expect(page.locator("#names").get_by_text("Saved.")).to_be_visible()
        assert 'Rosie = "Rozzy"' in brisk.read_text()
        look(page, "names")

        click(page, "Lists")
        page.get_by_label("Our categories").fill("stray\nOur pets: Biscuit, a goldfish, Mr Whiskers")
        expect(page.locator("#categories li")).to_have_text(["Biscuit", "goldfish", "Mr Whiskers"])
        page.locator("#categories").get_by_role("button", name="Save").click()
        expect(page.locator("#categories").get_by_role("status")).to_have_text("Saved.")
        look(page, "lists")

        click(page, "Check")
        expect(page.locator("#parts li").first).to_contain_text("Plug it in")
        click(page, "Test the button")
        press_when_asked(box, box.type)
        expect(page.get_by_text("The button works.")).to_be_visible()
        look(page, "check")

        click(page, "Backup")
        with page.expect_download() as download:
            click(page, "Download a backup")
        page.get_by_label("zip file").set_input_files(brisk)
        click(page, "Replace the family")
        expect(page.locator("#restore-result")).to_contain_text("not a whole backup")
        page.get_by_label("zip file").set_input_files(download.value.path())
        click(page, "Replace the family")
        expect(page.locator("#restore-result")).to_have_text("Restored 2 people and 1 game.")
        expect(page.get_by_role("link", name="before-restore-1.zip")).to_be_visible()
        look(page, "backup")

        click(page, "Lock")
        expect(page.get_by_text("Are you at the box?")).to_be_visible()
