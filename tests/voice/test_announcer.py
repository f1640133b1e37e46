import queue
import threading

import numpy as np
import pytest

from companion.english.box import NOW_THEN
from companion.messages.effects import Prepare, Say
from companion.messages.inputs import Device, DeviceChanged, Spoken
from companion.voice import announcer as announcing
from companion.voice.announcer import Announcer
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import Synthesiser, Voice, VoiceError
from tests.rig.box import PATIENCE
from tests.rig.waiting import wait_until


def started(home, news):
    announcer = Announcer(SpeechCache(Voice(), home / "speech"), "", news.put)
    announcer.start()
    assert news.get(timeout=PATIENCE).working
    return announcer


def test_a_kept_line_does_not_wait_for_one_being_rendered_ahead(room, home, monkeypatch):
    news, is_busy, may_finish = queue.SimpleQueue(), threading.Event(), threading.Event()

    def render(_, text, accent):
        if text == "Slow.":
            is_busy.set()
            may_finish.wait()
        return np.full(2000, 0.1, np.float32)

    monkeypatch.setattr(Synthesiser, "render", render)
    announcer = started(home, news)
    try:
        announcer.apply(Prepare(("Ann.", "Slow.")))
        assert is_busy.wait(PATIENCE)
        announcer.apply(Say("Ann.", 1))
        assert isinstance(news.get(timeout=PATIENCE), Spoken)
    finally:
        may_finish.set()
        announcer.stop()


def test_a_line_that_cannot_be_rendered_is_reported_and_holds_nothing_up(room, home, monkeypatch):
    def fail(*_):
        raise VoiceError("it hung")

    monkeypatch.setattr(Synthesiser, "render", fail)
    announcer = started(home, news := queue.SimpleQueue())
    try:
        announcer.apply(Say("One. Two.", 1))
        fault, spoken = news.get(timeout=PATIENCE), news.get(timeout=PATIENCE)
        assert (fault, spoken) == (DeviceChanged(fault.at, Device.VOICE, False), Spoken(spoken.at, 1))
    finally:
        announcer.stop()


@pytest.mark.parametrize(("is_slow", "expected"), [(True, [NOW_THEN, "One.", "Two."]), (False, ["One.", "Two."])])
def test_a_line_that_is_slow_to_make_opens_with_words_that_are_ready(room, home, monkeypatch, is_slow, expected):
    lengths, played = {NOW_THEN: 1000, "One.": 2000, "Two.": 3000}, []

    def render(_, text, accent):
        if text == "One." and is_slow:
            wait_until(lambda: played)
        return np.full(lengths[text], 0.1, np.float32)

    monkeypatch.setattr(Synthesiser, "render", render)
    monkeypatch.setattr(announcing, "PATIENCE", 0.01 if is_slow else PATIENCE)
    speech_cache = SpeechCache(Voice(), home / "speech")
    speech_cache.prepare(NOW_THEN)
    announcer = started(home, news := queue.SimpleQueue())
    send, overheard = announcer.speaker.send, []
    announcer.overhear = overheard.append
    monkeypatch.setattr(announcer.speaker, "send", lambda speech: (played.append(speech), send(speech)))
    try:
        announcer.apply(Say("One. Two.", 1))
        assert isinstance(news.get(timeout=PATIENCE), Spoken)
    finally:
        announcer.stop()
    assert [len(speech.sound) for speech in played[:-1]] == [len(speech_cache.sound_of(text)) for text in expected]
    assert (Say(NOW_THEN, 1) in [each for each in overheard if isinstance(each, Say)]) == is_slow
