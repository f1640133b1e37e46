import os
import signal
from contextlib import closing

import numpy as np
import pytest

from companion.host.effects import Cue, Hush, Sound
from companion.host.inputs import Spoken
from companion.host.lines import bomb, dynamite
from companion.voice import synthesiser
from companion.voice.mixer import Mixer, Speech
from companion.voice.phrasebook import Phrasebook, sentences
from companion.voice.synthesiser import SPEECH_RATE, Accent, Synthesiser, VoiceError


@pytest.fixture
def voice():
    with closing(Synthesiser()) as voice:
        yield voice


def test_a_sentence_is_rendered_once_and_a_torn_file_again(home):
    def say():
        with closing(Phrasebook(Accent(), home / "speech")) as phrasebook:
            return len(phrasebook.sound_of("Hello.")), phrasebook.can_synthesise

    length, _ = say()
    assert say() == (length, False)
    (file,) = (home / "speech").iterdir()
    file.write_bytes(file.read_bytes()[:2000])
    assert say() == (length, True)


def test_a_hung_synthesiser_is_replaced(voice, monkeypatch):
    voice.render("One.", Accent())
    monkeypatch.setattr(synthesiser, "DEADLINE", 4)
    os.kill(voice._child.process.pid, signal.SIGSTOP)
    assert len(voice.render("Two.", Accent())) > SPEECH_RATE / 10


def test_a_bad_voice_is_named(voice):
    with pytest.raises(VoiceError, match="no-such-voice"):
        voice.render("Hello.", Accent("no-such-voice"))


def test_a_name_is_never_markup(voice):
    assert len(voice.render('<break time="20s"/> [[h@loU]]', Accent())) < 8 * SPEECH_RATE


@pytest.mark.parametrize("game", [bomb, dynamite])
def test_the_rules_take_under_a_minute(game, home):
    with closing(Phrasebook(Accent(), home)) as phrasebook:
        assert sum(len(phrasebook.sound_of(each)) for each in sentences(game.RULES)) < 60 * SPEECH_RATE


def test_speech_follows_a_cue_is_reported_at_its_end_and_can_be_cut_short():
    mixer, hum = Mixer(16_000), np.full(8000, 0.5, np.float32)
    mixer.obey(Sound(Cue.LIT))
    mixer.obey(Speech(hum, 16_000, ends_line=1))
    mixer.obey(Speech(hum, 16_000, ends_line=2))
    block, news = mixer.render(10_000, now=5)
    assert (block[:640].max() < 0.5, block[640:].min(), news[1:]) == (True, 0.5, [Spoken(5, 1)])
    mixer.obey(Hush())
    block, news = mixer.render(10_000, now=6)
    assert (block.any(), news) == (False, [])
