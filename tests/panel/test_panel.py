import queue
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.devices.panel.gestures import Edge, Gestures
from companion.devices.panel.gpio import BuzzerKind, Panel, Pins
from companion.devices.panel.keyboard import input_for
from companion.messages.effects import Cue, Listen, Sound
from companion.messages.inputs import ButtonDown, DeviceChanged, Hold, Press, Typed
from companion.messages.tunes import TUNES
from tests.rig.waiting import wait_until


def gestures(*edges, until=100):
    """Edges go down, up, down... at these seconds."""
    reader = Gestures()
    inputs = [each for n, at in enumerate(edges) for each in reader.edge(Edge(at, down=n % 2 == 0))]
    return [each for each in inputs + reader.advance(until) if not isinstance(each, ButtonDown)]


def test_a_tap_is_a_press_and_a_long_one_is_only_a_hold():
    assert gestures(1, 1.03, 2, 4) == [Press(1), Hold(2)]


def test_a_bouncing_contact_is_one_gesture():
    assert gestures(1, 1.005, 1.01, 1.1, 1.12, 1.13) == [Press(1)]
    assert gestures(1, 1.5, 1.52, 2) == [Hold(1)]


def test_a_stuck_button_holds_once_is_reported_and_recovers():
    hold, stuck, freed, press = gestures(1, 50, 60, 60.1)
    assert (hold, stuck.working, freed.working, press) == (Hold(1), False, True, Press(60))


def test_a_button_found_down_at_power_on_is_no_gesture():
    reader = Gestures()
    inputs = reader.edge(Edge(0, down=True, at_power_on=True)) + reader.advance(20)
    assert [type(each) for each in inputs] == [DeviceChanged]


def test_the_keyboard():
    assert [input_for(line, 1) for line in ("\r", "/HOLD", " brick ")] == [Press(1), Hold(1), Typed(1, "brick")]


def test_a_one_pitch_buzzer_can_tell_every_cue_apart():
    rhythms = {tuple((bool(pitch), length) for pitch, length in tune) for tune in TUNES.values()}
    assert len(rhythms) == len(Cue)


@pytest.mark.parametrize(("kind", "on"), [(BuzzerKind.ACTIVE, 1), (BuzzerKind.PASSIVE, 0.5)])
def test_the_panel_on_mock_pins(kind, on):
    factory, edges = MockFactory(pin_class=MockPWMPin), queue.SimpleQueue()
    buzzer = factory.pin(18)
    with closing(Panel(Pins(buzzer_kind=kind), factory, edges.put)) as panel:
        factory.pin(17).drive_low()
        assert edges.get(timeout=10).down
        panel.apply(Listen(answers=True))
        assert factory.pin(27).state
        panel.apply(Sound(Cue.WRONG))
        wait_until(lambda: buzzer.state)
        assert (buzzer.state, buzzer.frequency) == (on, 330 if kind is BuzzerKind.PASSIVE else None)
    assert not buzzer.state
