"""What the ear leaves undone so as to keep up. These count its work, and time nothing."""

import numpy as np
import pytest

from companion.hearing.ear import Ear
from companion.hearing.guess import Guess
from companion.hearing.tape import Tape
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.messages.sound import Played
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, silence
from tests.rig.voices import in_a_room, spoken


class Counting:
    def __init__(self):
        self.clips = 0

    def expect(self, listen):
        pass

    def hear(self, speech):
        self.clips += 1
        return Guess({"window": 1.0})


def listen_to(sound, *, behind=0, fuse_is_burning=True, from_the_box=False):
    ear, news = Ear(engine := Counting()), []
    ear.listen(Listen(answers=True))
    ear.fuse_is_burning = fuse_is_burning
    for block, ends_at in blocks(in_a_room(sound)):
        # The room has a second's lead, and the speaker is given its sound a little before it is heard.
        start = round((ends_at - 1 + 0.1) * RATE)
        if from_the_box and start >= 0 and (played := sound[start : start + len(block)]).any():
            ear.played(Played(ends_at, played, RATE))
        news += ear.feed(block, ends_at, behind)
    return news, engine.clips


def answers(news):
    return [each for each in news if isinstance(each, Heard)]


def with_a_pause():
    return np.concatenate([spoken("takes"), silence(0.16), spoken("the card")])


def test_a_late_ear_gives_an_answer_its_true_time():
    (on_time,), (late,) = (answers(listen_to(spoken("window"), behind=behind)[0]) for behind in (0, 3))
    assert late.at == pytest.approx(on_time.at, abs=0.1)


@pytest.fixture
def looks(monkeypatch):
    """When each was taken."""
    times, window = [], Tape.window
    monkeypatch.setattr(Tape, "window", lambda tape, chunks, now: times.append(now) or window(tape, chunks, now))
    return times


def test_a_late_ear_looks_at_a_phrase_only_once_it_is_over(looks):
    listen_to(with_a_pause(), behind=3)
    assert len(looks) == 1
    listen_to(with_a_pause(), behind=0)
    assert len(looks) > 3


def test_a_busy_ear_takes_fewer_looks_and_still_finds_an_answer_in_talk(looks):
    word = spoken("window")
    sound = np.concatenate([word, silence(0.12), spoken("I was only going to say that we should all go out", "slt")])
    listen_to(sound)
    usual = len(looks)
    looks.clear()
    news, _ = listen_to(sound, behind=0.4)
    assert len(looks) < 0.7 * usual
    assert answers(news)[0].at == pytest.approx(1 + len(word) / RATE, abs=0.15)


def test_an_ear_that_stays_busy_takes_its_second_look_and_lets_the_bang_come():
    sound = np.concatenate([spoken("I was only going to say that", "slt"), silence(0.4), spoken("window")])
    news, _ = listen_to(sound, behind=0.4)
    ended = 1 + len(sound) / RATE
    assert answers(news)[-1].at == pytest.approx(ended, abs=0.15)
    assert news[-1].at > ended + 0.7


@pytest.mark.parametrize(("behind", "clips"), [(0.5, 1), (3, 0)])
def test_with_no_fuse_burning_a_late_ear_skips_speech_to_catch_up(behind, clips):
    news, decoded = listen_to(spoken("window"), behind=behind, fuse_is_burning=False)
    assert (decoded, len(answers(news))) == (clips, clips)
    assert news[-1].at > 1 + len(spoken("window")) / RATE


def test_the_boxs_own_sentence_is_taken_out_once_and_not_at_every_pause(removals):
    news, _ = listen_to(with_a_pause(), from_the_box=True)
    assert (len(removals), answers(news)) == (1, [])


def test_the_end_of_a_skipped_sentence_is_doubted():
    ear, sentence = Ear(engine := Counting()), spoken("I was only going to say")
    ear.listen(Listen(frozenset({"window"})))
    caught_up_at = 1 + len(sentence) / RATE + 0.65
    sound = in_a_room(np.concatenate([sentence, silence(0.6), spoken("window")]))
    news = [each for block, at in blocks(sound) for each in ear.feed(block, at, 3 if at < caught_up_at else 0)]
    (heard,) = answers(news)
    assert engine.clips == 1
    assert heard.doubt > 0


def test_talk_that_outlasts_the_boxs_voice_does_not_hold_up_the_bang():
    ear, talk = Ear(Counting()), np.tile(spoken("and on and on and on we go all along"), 3)
    ear.listen(Listen(answers=True))
    ear.played(Played(1.2, spoken("Bob"), RATE))
    lags = [
        at - news.at
        for block, at in blocks(in_a_room(talk))
        for news in ear.feed(block, at)
        if isinstance(news, HeardUpTo) and at > 2.5
    ]
    assert max(lags) < 0.5
