"""The real box and the real page, in Chromium. Set SCREENSHOTS to a folder to keep pictures of it."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.rig.box import LiveBox

pytestmark = pytest.mark.slow

expect.set_options(timeout=20_000)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say(page, word):
    page.get_by_label("Type a word").fill(word)
    tap(page, "Say it")


def look(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if page.viewport_size["width"] > 1000:
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), "a television cannot scroll"
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_a_game_is_set_up_and_played_from_phones(room, port, device):
    with LiveBox("--screen", port, "--cards", 1, wired=True) as box:
        box.expect("waiting")
        television, ann, bob = device(television=True), device(), device()
        tap(ann, "Players")
        for name in ("Bob", "Cy", "Ann"):
            ann.get_by_label("Name", exact=True).fill(name)
            tap(ann, "Add")
            expect(ann.locator("#seats")).to_contain_text(name)
        for seats in (["Bob", "Ann", "Cy"], ["Ann", "Bob", "Cy"]):
            tap(ann, "Move Ann up")
            expect(ann.locator("#seats span")).to_have_text(seats)
        look(ann, "players")
        tap(ann, "Done")
        ann.locator("#open-rules").click()
        ann.get_by_label("No derivatives").select_option("On")
        box.expect("rule", choice="On")
        look(ann, "rules")
        tap(ann, "Done")
        look(ann, "lobby")
        for answer in ("Pass the Bomb", "Yes", "Ann"):
            tap(ann, answer)

        box.deal_next("RIC", "tick", 25)
        tap(ann, "Press the button")
        box.expect("fuse_lit")
        for word, holder in (("brick", "Bob"), ("limerick", "Cy"), ("apricot", "Ann"), ("price", "Bob")):
            say(ann, word)
            expect(television.locator("#headline")).to_have_text(f"{holder} has the bomb")
        say(bob, "prices")
        expect(bob.locator("#call")).to_contain_text("is a form of a word")
        expect(television.locator("#card")).to_have_text("RIC")
        expect(television.locator("#die .no")).to_have_text("✕start")
        look(television, "bomb-television")
        look(bob, "bomb-phone")

        tap(bob, "Undo")
        expect(television.locator("#words li")).to_have_text(["brick", "limerick", "apricot"])
        say(ann, "tricycle")
        box.expect("accepted", word="tricycle")
        tap(bob, "Pass it back")
        for _ in range(3):
            bob.locator("#fails").click()
        expect(television.locator("#fails")).to_have_text("Word fails (1)")
        look(bob, "vote")
        ann.locator("#fails").click()
        box.expect("voted", stands=False)
        assert box.expect("bang")["loser"] == "Ann"

        tap(ann, "Records")
        expect(ann.locator("#record-list")).to_contain_text("Longest word: limerick, by Bob")
        look(ann, "records")


def test_dynamite_is_drawn_and_names_stay_text(port, device):
    names = "<img src=x onerror=f()>,Bob,Cy"
    with LiveBox("dynamite", "--players", names, "--board", "we-roll", "--screen", port) as box:
        box.expect("waiting")
        television, phone = device(television=True), device()
        for said in ("three", "two", "three", "three", "blue side blew", "one and two stayed"):
            box.type(said)
        blast = box.expect("blast")
        expect(television.locator("#board .blast")).to_have_count(2)
        expect(television.locator("#board .piece")).to_have_count(len(blast["bridges"]))
        expect(television.locator("#board .token")).to_have_count(3)
        expect(phone.locator("#score li").first).to_contain_text("<img src=x onerror=f()>")
        assert phone.locator("img[src=x]").count() == 0
        look(television, "dynamite-television")
        look(phone, "dynamite-phone")


def test_joining_by_code_and_catching_up_after_a_restart(port, device):
    def start():
        box = LiveBox("bomb", "--players", "Ann,Bob", "--screen", f"0.0.0.0:{port}")
        box.expect("waiting")
        return box, "".join(re.search(r"The code is ([\d, ]+)\.", box.errors)[1].split(", "))

    box, code = start()
    with box:
        phone, television = device(), device(television=True, code=code)
        phone.get_by_label("Enter the code").fill("x")
        tap(phone, "Join")
        expect(phone.locator("#notice")).to_contain_text("not the code")
        look(phone, "join")
        phone.get_by_label("Enter the code").fill(code)
        tap(phone, "Join")
        expect(phone.locator("#headline")).to_have_text("Ann to start")
        expect(television.locator("#qr")).to_have_js_property("complete", True)
        expect(television.locator("#join-code")).to_have_text(code)
        look(television, "invitation")
    expect(phone.locator("#notice")).to_contain_text("Looking for the box")
    with LiveBox("dynamite", "--players", "Cy,Di", "--screen", port) as box:
        expect(phone.locator("#headline")).to_have_text("Cy to roll")


def test_a_tap_held_up_by_the_network_does_not_play_the_next_turn(port, device):
    with LiveBox("bomb", "--players", "Ann,Bob,Cy", "--fuse", "600-600", "--screen", port) as box:
        box.expect("waiting")
        box.type()
        box.expect("fuse_lit")
        phone, held = device(), []
        expect(phone.locator("body.ticking")).to_be_visible()
        phone.route("**/do", lambda route: held.append(route), times=1)
        tap(phone, "Press the button")
        box.type()
        expect(phone.locator("#headline")).to_have_text("Bob has the bomb")
        assert box.expect("accepted")["holder"] == "Bob"
        phone.wait_for_timeout(1000)
        held[0].continue_()
        assert box.next("accepted", patience=1.5) is None
        tap(phone, "Press the button")
        box.expect("accepted", holder="Cy")
