import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.settings.keys import KEYS
from tests.rig.box import LiveBox
from tests.rig.owner import Owner, fields, joined
from tests.rig.waiting import wait_until

pytestmark = pytest.mark.slow

READS = ("overview", "lists/words", "parts", "level", "backup")
WRITES = ("setting", "name", "sample", "lists/words", "lists/words/preview", "buzzer", "button", "restore", "lock")
ZIP = {"Content-Type": "application/zip"}


def box_with_screens(port, *flags, **how):
    return LiveBox(*flags, "--screen", f"0.0.0.0:{port}", **how)


def test_a_guest_can_play_but_only_the_phone_that_was_allowed_can_do_more(port):
    def statuses(phone):
        reads = {phone.ask(f"/owner/{path}").status for path in READS}
        return reads | {phone.ask(f"/owner/{path}", {}).status for path in WRITES}

    with box_with_screens(port) as box:
        guest, owner = joined(box, port), joined(box, port).unlock(box)
        assert (statuses(Owner(port)), statuses(guest)) == ({401}, {403})
        assert owner.ask("/owner/backup", Origin="http://other.example").status == 403
        assert owner.json("lock", {}) == {}
        assert statuses(owner) == {403}


def test_settings_and_lists_apply_to_the_game_in_hand_and_are_there_after_a_restart(port, brisk):
    brisk.write_text('# Ours\n[bomb]\nfuse = "300-300"  # Gran likes “long” ones\n')
    with box_with_screens(port, "bomb", "--players", "Ann,Bob", "--cards", 3) as box:
        owner = joined(box, port).unlock(box)
        assert {key.name for key in KEYS} - fields(owner.json("overview")).keys() == {"hearing.model", "voice.say"}
        assert "no cards yet" in owner.refusal("setting", {"key": "house.deck", "value": "own"})
        version = owner.json("lists/cards")["version"]
        owner.json("lists/cards", {"text": "oo\n", "version": version})
        assert "has changed" in owner.refusal("lists/cards", {"text": "ee", "version": version})
        owner.set("house.deck", "own")
        owner.set("bomb.fuse", "1 to 1")
        box.expect("rule", id="deck", value="own")
        box.type("ready")
        box.expect("fuse_lit", card="OO")
        box.expect("bang")
    assert brisk.read_text().startswith('# Ours\n[bomb]\nfuse = "1-1"  # Gran likes “long” ones\n')
    with box_with_screens(port) as box:
        box.expect("screen")
        assert owner.ask("/owner/overview").status == 403
        assert fields(owner.unlock(box).json("overview"))["bomb.fuse"]["value"] == "1-1"
        assert owner.set("bomb.fuse", None)["value"] == "10-60"


def test_what_would_not_work_is_refused_and_not_written(port, brisk):
    before = brisk.read_text()
    with box_with_screens(port, wired=True) as box:
        owner = joined(box, port).unlock(box)
        for key, value, reason in [
            ("voice.name", "piper", "is missing"),
            ("hearing.engine", "vosk", "model"),
            ("screen.address", "203.0.113.9:8080", "Cannot assign"),
            ("pins.light", "17", "three different pins"),
        ]:
            assert reason in owner.refusal("setting", {"key": key, "value": value})
        assert brisk.read_text() == before
        box.type("dynamite")
        box.expect("asked", question="How many players?")


def test_a_joined_phone_follows_the_screens_to_another_port(port):
    with box_with_screens(port) as box, socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        owner, other_port = joined(box, port).unlock(box), reserved.getsockname()[1]
        assert owner.set("screen.address", str(other_port))["value"] == f"0.0.0.0:{other_port}"
        assert box.expect("screen")["address"].endswith(f":{other_port}/")
        owner.port = other_port
        assert owner.ask("/records").status == 200


def test_the_button_s_pin_moves_only_if_a_press_comes_on_it(port, brisk):
    with box_with_screens(port, wired=True) as box, ThreadPoolExecutor(1) as apart:
        owner = joined(box, port).unlock(box)
        refusal = apart.submit(owner.refusal, "setting", {"key": "pins.button", "value": "22"})
        box.expect("asked", question="Press my button, to show that it works.")
        box.expect("waiting")
        box.type("/hold")
        assert "where it was" in refusal.result()
        box.expect("waiting")
        box.press()
        box.expect("offered")
        owner.json("buzzer", {})
        beeps = len(box.buzzer)
        wait_until(lambda: len(box.buzzer) > beeps)
    assert "pins" not in brisk.read_text()


def test_the_check_page_follows_the_room_and_the_devices_can_be_changed(room, port, brisk):
    def faulty():
        return [part["part"] for part in owner.json("parts")["parts"] if part["cure"]]

    with box_with_screens(port, "bomb", "--players", "Ann,Bob") as box:
        owner = joined(box, port).unlock(box)
        assert ["mic", "mic"] in fields(owner.json("overview"))["hearing.microphone"]["choices"]
        owner.set("hearing.microphone", "mic")
        owner.set("voice.speaker", "speaker")
        wait_until(lambda: sum("settings name it" in part["text"] for part in owner.json("parts")["parts"]) == 2)
        assert box.events("device") == []
        owner.set("voice.name", "en-gb")
        room.wait_for_a_lull(1)
        wait_until(lambda: owner.json("level")["decibels"] < -60)
        owner.json("sample", {"name": "Ann"})
        wait_until(lambda: owner.json("level")["decibels"] > -30)
        texts = [part["text"] for part in owner.json("parts")["parts"]]
        assert {"mic, because the settings name it", "Robotic, English, because it was asked for by name"} <= set(texts)
        assert faulty() == []
        room.unplug()
        wait_until(lambda: faulty() == ["Microphone", "Speaker"])
        assert any("no microphone" in fault for fault in owner.json("parts")["faults"])
        room.plug_in()


def test_a_family_moves_to_a_new_box(port, home):
    with box_with_screens(port, "bomb", "--players", "Zoë,Bob", "--cards", 3, "--fuse", "1-1") as box:
        owner = joined(box, port).unlock(box)
        owner.set("voice.volume", "3")
        owner.json("lists/words", {"text": "snuggleduck", "version": owner.json("lists/words")["version"]})
        box.type("ready")
        cards = box.expect("bang")["cards"]
        backup = owner.ask("/owner/backup").read()
    elsewhere = {"XDG_STATE_HOME": str(home / "new/state"), "XDG_CONFIG_HOME": str(home / "new/config")}
    with box_with_screens(port, environment=elsewhere) as box:
        owner = joined(box, port).unlock(box)
        assert "not a whole backup" in owner.refusal("restore", backup[:-30], **ZIP)
        assert "limit of 32 MB" in owner.refusal("restore", b"", **ZIP, **{"Content-Length": "32000001"})
        assert json.load(owner.ask("/owner/restore", backup, **ZIP)) == {"people": 2, "games": 1, "note": ""}
        box.expect("asked", question="Shall we carry on with our game of Pass the Bomb?")
        box.type("yes")
        assert box.expect("resumed")["cards"] == cards
        box.expect("quiet")
        assert fields(owner.json("overview"))["voice.volume"]["value"] == "3"
        assert owner.json("lists/words")["groups"] == [{"title": "", "entries": ["snuggleduck"]}]
