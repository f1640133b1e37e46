"""When the ear settles on an answer. The network's marks are scripted, so that each case is sure to arise."""

import numpy as np
import pytest

from companion.hearing.ear import Ear
from companion.hearing.echo import OwnVoice
from companion.hearing.encoder import WINDOW, Stretch, Window
from companion.hearing.guess import Guess
from companion.messages.effects import Listen
from companion.messages.inputs import Heard
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, silence
from companion.understanding.referee import PROBABLY_TALK
from tests.rig.voices import in_a_room, spoken


class Telling:
    """An engine that says which way it was asked to read."""

    def expect(self, listen):
        pass

    def hear(self, speech):
        return Guess({}, "the answer" if speech.is_an_answer else "all of it")


def heard_in(sound, engine):
    (ear := Ear(engine)).listen(Listen(answers=True))
    return [news for block in blocks(sound) for news in ear.feed(*block) if isinstance(news, Heard)]


@pytest.fixture
def reports(monkeypatch):
    def listen(before, word, chance):
        """The network marks as much of the word as it has heard."""
        began = 1 + len(before) / RATE

        def answers(window):
            heard_to = window.began + len(window.sound) / RATE
            if heard_to > began + 0.2:
                yield Stretch(began, min(heard_to - 0.03, began + len(word) / RATE), chance)

        monkeypatch.setattr(Window, "answers", answers)
        return heard_in(in_a_room(np.concatenate([before, word])), Telling())

    return listen


@pytest.mark.parametrize("text", ["correctly", "wilderness", "differently"])
def test_a_word_is_heard_out_however_sure_the_network_is_of_its_first_part(reports, text):
    (heard,) = reports(silence(0), word := spoken(text), chance=0.99)
    assert heard.at == pytest.approx(1 + len(word) / RATE, abs=0.1)


def test_an_unsure_answer_at_the_end_of_a_remark_is_reported_after_the_remark_has_been_read(reports):
    heard = reports(spoken("look at that one there"), spoken("window"), chance=0.6)
    assert [each.transcript for each in heard] == ["all of it", "the answer"]


@pytest.mark.parametrize("pause", [0.03, 0.1, 0.15])
def test_the_network_is_never_asked_for_an_answer_in_more_sound_than_it_was_trained_on(monkeypatch, pause):
    def answers(window):
        """It marks the word only when it has heard what follows, and nothing in a longer window."""
        if len(window.sound) <= WINDOW and window.began + len(window.sound) / RATE > word.ended + 0.18:
            yield word

    sound = np.concatenate([spoken("look at that big one over there by the door"), silence(pause), spoken("window")])
    word = Stretch(1 + (len(sound) - len(spoken("window"))) / RATE, 1 + len(sound) / RATE, chance=0.9)
    monkeypatch.setattr(Window, "answers", answers)
    assert [each.transcript for each in heard_in(in_a_room(sound), Telling())] == ["the answer"]


class Hearing(Telling):
    def __init__(self, transcript):
        self._transcript = transcript

    def hear(self, speech):
        return Guess({"window": 1.0}, self._transcript)


def test_a_word_that_the_network_misses_is_not_taken_for_talk_when_it_is_said_again(monkeypatch):
    monkeypatch.setattr(Window, "answers", lambda window: [])
    twice = np.concatenate([spoken("window"), silence(1.5), spoken("window")])
    heard = heard_in(in_a_room(twice), Hearing("window"))
    assert [each.candidates for each in heard] == [{"window": 1.0}] * 2
    assert all(0 < each.doubt <= PROBABLY_TALK for each in heard)


def test_talk_over_the_boxs_voice_is_no_more_an_answer_than_other_talk(monkeypatch):
    monkeypatch.setattr(Window, "answers", lambda window: [])
    monkeypatch.setattr(OwnVoice, "could_be_heard", lambda *span: True)
    monkeypatch.setattr(OwnVoice, "remove", lambda self, sound, start: sound)
    (heard,) = heard_in(in_a_room(spoken("when do we go")), Hearing("when do we go"))
    assert (heard.over_own_voice, heard.candidates) == (True, {})
