"""The box checks itself in the virtual room, whose microphone has a real volume control."""

import pytest

from tests.rig.box import LiveBox
from tests.rig.voices import spoken
from tests.rig.waiting import wait_until

pytestmark = pytest.mark.slow


def test_it_sets_a_microphone_that_was_turned_down_and_puts_that_back_after_a_power_cut(room, brisk):
    room.set_microphone_level(25)
    with LiveBox("--headless", wired=True) as box:
        box.expect("waiting")
        box.press()
        while (event := box.next("asked", "checked"))["event"] == "asked":
            box.expect("quiet")
            room.play(0.5 * spoken("banana"))
    assert (event["button"], event["microphone"]) == (True, True)
    level = room.microphone_level
    assert level > 50
    room.set_microphone_level(25)
    with LiveBox("--headless") as box:
        assert box.expect("asked")["question"].startswith("Which game?")
        wait_until(lambda: room.microphone_level == level)
