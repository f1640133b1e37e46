"""When the ear settles on an answer. The network's marks are scripted, so that each case is sure to arise."""

import numpy as np
import pytest

from companion.hearing.ear import Ear
from companion.hearing.encoder import Stretch, Window
from companion.hearing.guess import Guess
from companion.messages.effects import Listen
from companion.messages.inputs import Heard
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, silence
from tests.rig.voices import in_a_room, spoken


class Telling:
    """An engine that says which way it was asked to read."""

    def expect(self, listen):
        pass

    def hear(self, speech):
        return Guess({}, "the answer" if speech.is_an_answer else "all of it")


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
        (ear := Ear(Telling())).listen(Listen(answers=True))
        sound = in_a_room(np.concatenate([before, word]))
        return [news for block in blocks(sound) for news in ear.feed(*block) if isinstance(news, Heard)]

    return listen


@pytest.mark.parametrize("text", ["correctly", "wilderness", "differently"])
def test_a_word_is_heard_out_however_sure_the_network_is_of_its_first_part(reports, text):
    (heard,) = reports(silence(0), word := spoken(text), chance=0.99)
    assert heard.at == pytest.approx(1 + len(word) / RATE, abs=0.1)


def test_an_unsure_answer_at_the_end_of_a_remark_is_reported_after_the_remark_has_been_read(reports):
    heard = reports(spoken("look at that one there"), spoken("window"), chance=0.6)
    assert [each.transcript for each in heard] == ["all of it", "the answer"]
