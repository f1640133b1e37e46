import pytest

from companion.live.microphone import percent_for
from companion.messages.effects import AdjustMicrophone
from companion.messages.inputs import Loudness, LoudnessChecked, Press
from companion.messages.records import Memory
from tests.rig.table import Table

NEW = {"memory": Memory(), "stay_on": True}
WORDS_A_SECOND = 2.2  # slower than either voice


@pytest.fixture
def box():
    return Table(**NEW)


def level_is(box, loudness):
    assert any(isinstance(effect, AdjustMicrophone) for effect in box.effects)
    box.clock.send(LoudnessChecked(box.now, loudness))


def checks_at_the_next_start(box):
    return "Can you hear me? Press the button." in box.restarted(**NEW).lines


def test_a_new_box_checks_itself_once(box):
    box.press()
    box.say("banana")
    level_is(box, Loudness.TURNED_UP)
    box.say("banana")
    level_is(box, Loudness.GOOD)
    assert box.lines[:-1] == [
        "Hello! I'm ready to play.",
        "Can you hear me? Press the button.",
        "Good.",
        "From your seat, say: banana.",
        "I've turned my microphone up.",
        "Again: banana.",
        "Everything works!",
    ]
    assert box.lines[-1].startswith("Which game?")
    assert not checks_at_the_next_start(box)


def test_in_an_empty_room_it_leaves_the_level_alone_and_tries_again_next_time(box):
    box.wait(30)
    assert box.last("checked") == {"event": "checked", "button": False, "microphone": False}
    assert not any(isinstance(effect, AdjustMicrophone) for effect in box.effects)
    assert checks_at_the_next_start(box)


def test_a_dead_button_is_named_and_a_phone_cannot_stand_in_for_it(box):
    box.clock.send(Press(box.now + 1, phone="a"))
    box.wait(12)
    box.say("banana")
    level_is(box, Loudness.GOOD)
    assert "I felt no press. Check the button's wires." in box.lines
    assert "Everything works!" not in box.lines
    assert checks_at_the_next_start(box)


@pytest.mark.parametrize("misheard", [{"say again": 0.45}, {"say again": 1.0}, {"dynamite": 0.45}])
def test_a_word_that_is_always_misheard_still_ends_it_after_three_tries(box, misheard):
    box.press()
    for _ in range(3):
        box.hear(misheard)
        box.wait(3.1)
        level_is(box, Loudness.GOOD)
    assert box.last("checked")["microphone"] is False
    assert not any(line.startswith("Did you say") for line in box.lines)


def test_at_its_slowest_it_takes_under_a_minute(box):
    box.press(at=11.9)
    for _ in range(3):
        box.wait(5.01)
        level_is(box, Loudness.TURNED_UP)
    assert box.last("checked") == {"event": "checked", "button": True, "microphone": False}
    words = sum(len(line.split()) for line in box.lines[:-1])
    assert box.now + words / WORDS_A_SECOND < 60


def test_the_button_alone_gets_through_it(box):
    for _ in range(7):
        box.press()
    assert box.lines[-1].startswith("Which game?")


def test_a_family_that_wants_to_play_need_not_wait(box):
    box.say("let's play dynamite")
    assert box.last("asked")["question"] == "How many players?"


def test_it_can_be_skipped_and_asked_for_later(box):
    box.say("skip")
    assert not checks_at_the_next_start(box)
    box.say("check yourself")
    assert box.lines[-1] == "Can you hear me? Press the button."


def test_neither_a_terminal_nor_a_family_that_has_played_gets_it():
    played = Table("bomb", ["Ann", "Bob"], **NEW)
    assert not checks_at_the_next_start(played)
    assert "Can you hear me? Press the button." not in Table(memory=Memory()).lines


@pytest.mark.parametrize(
    ("peak", "percent", "is_a_voice", "wanted"),
    [
        (-15, 50, True, 50),
        (-32, 40, True, 80),
        (-50, 90, True, 100),
        (0, 100, True, 40),
        (-100, 0, False, 80),  # silence rescues a microphone that is turned right down
        (-70, 85, False, 85),  # but goes no further
        (-35, 40, False, 40),
    ],
)
def test_where_the_volume_control_goes(peak, percent, is_a_voice, wanted):
    assert percent_for(peak, percent, is_a_voice=is_a_voice) == wanted
