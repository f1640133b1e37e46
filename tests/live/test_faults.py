import glob
import os
import signal

import pytest

from tests.rig.box import LiveBox
from tests.rig.games import a_game, fill
from tests.rig.voices import spoken

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("brisk")]

GAME = ("bomb", "--players", "Ann,Bob")


def light(box, fuse=60):
    box.expect("waiting")
    box.deal_next("IN", "ticktack", fuse)
    box.type()
    box.expect("fuse_lit")


def assert_it_hears_again(room, box):
    box.expect("fuse_relit")
    room.play_in_a_lull(spoken("window"))
    assert box.expect("accepted")["word"] == "window"
    assert box.events("bang") == []


def test_devices_that_are_absent_at_boot_are_picked_up(room):
    room.unplug()
    with LiveBox(*GAME, "--mic", "mic", "--speaker", "speaker", wired=True) as box:
        box.expect("waiting")
        room.plug_in()
        back = {box.expect("device", working=True)["device"] for _ in range(2)}
        assert back == {"microphone", "speaker"}
        box.deal_next("IN", "ticktack", 60)
        box.type()
        box.expect("fuse_lit")
        room.play_in_a_lull(spoken("window"))
        box.expect("accepted", word="window")


@pytest.mark.parametrize(("device", "process"), [("microphone", "capture"), ("speaker", "playback")])
def test_a_stalled_device_holds_the_fuse_and_is_reopened(room, device, process):
    with LiveBox(*GAME, wired=True) as box:
        light(box)
        os.kill(*box.children(process), signal.SIGSTOP)
        box.expect("device", device=device, working=False)
        assert_it_hears_again(room, box)


@pytest.mark.parametrize("fate", [signal.SIGABRT, signal.SIGSTOP], ids=["crashed", "hung"])
def test_a_failed_recogniser_is_restarted(room, fate):
    with LiveBox(*GAME, wired=True) as box:
        light(box)
        os.kill(*box.children("hearing.worker"), fate)
        box.expect("device", device="recogniser", working=False)
        assert_it_hears_again(room, box)


def test_a_recogniser_that_falls_behind_still_hears_the_answer(room):
    with LiveBox(*GAME, wired=True) as box:
        light(box)
        (recogniser,) = box.children("hearing.worker")
        room.wait_for_a_lull()
        os.kill(recogniser, signal.SIGSTOP)
        room.play(spoken("window"))
        room.wait_for_a_lull(2)
        os.kill(recogniser, signal.SIGCONT)
        box.expect("accepted", word="window")


def test_a_jump_of_the_wall_clock_does_not_touch_the_fuse(home):
    clock = home / "clock"
    clock.write_text("+0")
    faked = {
        "LD_PRELOAD": glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0],  # noqa: PTH207
        "FAKETIME_TIMESTAMP_FILE": str(clock),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    with LiveBox(*GAME, "--fuse", "600-600", environment=faked) as box:
        box.expect("waiting")
        box.type()
        box.expect("fuse_lit")
        for jump, holder in (("+400d", "Bob"), ("-400d", "Ann")):
            clock.write_text(jump)
            assert box.next("bang", "asleep", patience=1.5) is None
            box.type()
            box.expect("accepted", holder=holder)


def test_with_nowhere_to_save_it_warns_and_plays_on(home):
    (home / "state").write_text("a file where the folder should be")
    with LiveBox(*GAME, "--cards", 1, "--fuse", "1-1") as box:
        box.expect("device", device="storage", working=False)
        box.type()
        box.expect("won")


def test_a_muted_microphone_holds_the_fuse(room):
    with LiveBox(*GAME, "--fuse", "600-600") as box:
        box.expect("waiting")
        box.type()
        box.expect("fuse_lit")
        assert box.next("device", patience=5) is None  # between its ticks, this room is all zeros
        room.mute(True)
        box.expect("device", device="microphone", working=False)
        box.expect("paused")
        room.mute(False)
        room.play(spoken("hello"))
        box.expect("fuse_relit")


def test_a_mute_early_in_a_short_round_costs_nobody_the_round(room):
    """The bang shows it, and the round is called off; unless it has had time to hear the fizz, and holds the fuse."""
    with LiveBox(*GAME, wired=True) as box:
        light(box, fuse=4)
        room.mute(True)
        box.expect("device", device="microphone", working=False)
        assert box.next("called_off", "paused", "bang")["event"] != "bang"
        assert box.events("bang") == []


def test_damaged_games_are_mentioned_once_and_the_fault_clears(home):
    fill(folder := home / "state" / "companion", [a_game(number) for number in range(5)])
    store = folder / "games.sqlite"
    store.write_bytes(store.read_bytes().replace(b"limerick", b"limerock", 1))
    for expected in ([False, True], []):
        with LiveBox() as box:
            box.expect("waiting")
            assert [event["working"] for event in box.events("device") if event["device"] == "saved games"] == expected
