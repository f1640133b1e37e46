"""A muted microphone is a fault. A speakerphone that gates a quiet room to zeros is not."""

import numpy as np
import pytest

from companion.devices.soundcard.sounds import fizz, notes, tick
from companion.hearing.ear import Ear
from companion.hearing.engine import Guess
from companion.hearing.worker import LiveEar
from companion.messages.effects import Listen, Ticking
from companion.messages.inputs import DeviceChanged, HeardUpTo
from companion.messages.sound import Played
from companion.messages.tunes import TICK, TICK_PERIOD
from companion.support.audio import RATE, silence
from tests.rig.microphone import captured
from tests.rig.voices import spoken


class Deaf:
    def expect(self, listen):
        pass

    def hear(self, speech):
        return Guess({})


class Microphone:
    def __init__(self):
        self.now, self.changes, self.doubted_since, self._ear = 0.0, [], None, LiveEar(Ear(Deaf()))
        self.tell(Listen(answers=True))

    def tell(self, message):
        for news in self._ear.take(message, self.now):
            if isinstance(news, DeviceChanged):
                self.changes.append(news)
            elif isinstance(news, HeardUpTo):
                self.doubted_since = news.doubted_since

    def hears(self, *sounds, rate=RATE):
        for block in captured(np.concatenate(sounds), rate, self.now):
            self.now = block.ends_at
            self.tell(block)

    def box_speaks(self, *, is_heard, text="Boom! Ann takes the card, and that makes two."):
        line = spoken(text, "en-us")
        for at in range(0, len(line), 320):
            self.tell(Played(self.now + at / RATE, line[at : at + 320], RATE))
        self.hears(silence(0.1), line * is_heard, silence(1))

    @property
    def faults(self):
        return [change.at for change in self.changes if not change.working]


@pytest.fixture
def microphone():
    return Microphone()


def hiss(seconds):
    return np.random.default_rng(0).normal(0, 1e-3, round(seconds * RATE))


def ticks(count):
    return np.tile(notes([TICK, (0, TICK_PERIOD - TICK[1])], RATE), count)


@pytest.mark.parametrize("level", [0, 0.02, 1, -1])
def test_a_hissing_microphone_that_goes_flat_is_a_fault_from_that_moment(microphone, level):
    microphone.hears(hiss(3), np.full(2 * RATE, level))
    assert microphone.faults == [pytest.approx(3, abs=0.1)]
    microphone.hears(hiss(0.2))
    assert microphone.changes[-1].working


def test_one_stuck_at_full_scale_from_the_start_is_a_fault(microphone):
    microphone.hears(np.ones(2 * RATE))
    assert microphone.faults == [0]


def test_a_short_dropout_is_not(microphone):
    microphone.hears(hiss(3), silence(0.5), hiss(1))
    assert microphone.faults == []


@pytest.mark.parametrize("hears_the_box", [False, True])
def test_a_gated_speakerphone_is_never_a_fault(microphone, hears_the_box):
    microphone.box_speaks(is_heard=hears_the_box)
    for words in ("window", "I really cannot think of a single one, can you, it is far too hard for me"):
        microphone.tell(Ticking(on=True))
        microphone.hears(silence(8), spoken(words), hiss(1), silence(60))  # the gate shuts a second after the voice
        microphone.tell(Ticking(on=False))
        microphone.box_speaks(is_heard=hears_the_box)
    assert microphone.faults == []


def test_a_gated_one_that_heard_the_box_and_no_longer_does_is_muted(microphone):
    microphone.box_speaks(is_heard=True)
    muted_at = microphone.now
    microphone.hears(silence(10))
    assert (microphone.faults, microphone.doubted_since < muted_at) == ([], True)
    microphone.box_speaks(is_heard=False)
    assert microphone.faults == [pytest.approx(muted_at - 1, abs=0.1)]


def test_one_whose_echo_canceller_settles_is_doubted_only_once(microphone):
    microphone.box_speaks(is_heard=True)
    for _ in range(3):
        microphone.box_speaks(is_heard=False)
        microphone.hears(spoken("hello"), silence(2))
    assert len(microphone.faults) == 1


def test_a_gated_one_that_heard_the_ticks_and_no_longer_does_is_muted(microphone):
    microphone.tell(Ticking(on=True))
    microphone.hears(ticks(8))
    microphone.tell(Ticking(on=False))
    microphone.hears(silence(20))
    microphone.tell(Ticking(on=True))
    microphone.hears(silence(0.5), ticks(4))
    assert microphone.faults == []
    microphone.hears(silence(2))
    assert len(microphone.faults) == 1


def test_one_muted_from_the_start_is_found_by_the_first_bang_or_a_long_silent_fuse(microphone):
    microphone.box_speaks(is_heard=False)
    microphone.tell(Ticking(on=True))
    microphone.hears(silence(10))
    assert microphone.faults == []
    microphone.box_speaks(is_heard=False)
    (other := Microphone()).hears(silence(40))
    assert other.faults == []  # the family may not have sat down
    other.tell(Ticking(on=True))
    other.hears(silence(13))
    assert microphone.faults == other.faults == [0]


def test_one_that_misses_the_box_but_then_hears_a_player_has_only_settled(microphone):
    microphone.box_speaks(is_heard=True)
    microphone.box_speaks(is_heard=False, text="Bob.")
    microphone.hears(spoken("window"), silence(5))
    microphone.box_speaks(is_heard=False)
    assert microphone.faults == []


def burning_fuse(seconds):
    return sum(np.resize(loop(48_000), seconds * 48_000) for loop in (tick, fizz))


def test_one_that_heard_the_fizz_and_no_longer_does_is_muted(microphone):
    microphone.tell(Ticking(on=True))
    microphone.hears(silence(1, 48_000), burning_fuse(4), silence(2, 48_000), rate=48_000)
    assert microphone.faults == [pytest.approx(5, abs=0.1)]


def test_a_gate_that_shuts_when_the_fizz_ends_is_no_fault(microphone):
    microphone.tell(Ticking(on=True))
    microphone.hears(burning_fuse(12), rate=48_000)
    microphone.tell(Ticking(on=False))
    microphone.hears(silence(5, 48_000), rate=48_000)
    assert microphone.faults == []
