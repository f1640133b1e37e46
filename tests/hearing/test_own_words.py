"""The box never takes its own words for an answer."""

import numpy as np
import pytest

from companion.hearing.ear import Ear
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS
from companion.hearing.worker import LiveEar
from companion.messages.effects import Hush, Listen, Say
from companion.messages.events import Quiet
from companion.messages.inputs import Heard
from companion.messages.sound import Played
from companion.support.audio import RATE, silence
from tests.rig.table import Table
from tests.rig.voices import spoken

BOX, SPEAKS_AT, ECHO_DELAY = "en-us", 2.0, 0.1


def track(*sounds):
    """Six seconds, with each sound at its time."""
    mixed = silence(6)
    for at, sound in sounds:
        mixed[round(at * RATE) :][: len(sound)] += sound
    return mixed


def reported(engine, played, room, news=()):
    """The likeliest word of each report, when the box plays one track and the microphone gets the other."""
    ear, words = Ear(engine), []
    ear.listen(Listen(answers=True))
    for each in news:
        list(LiveEar(ear).take(each, 0))
    room = room + np.random.default_rng(0).normal(0, 3e-4, len(room)).astype(np.float32)
    for start in range(0, len(room) - CHUNK, CHUNK):
        if (block := played[start : start + CHUNK]).any():
            ear.played(Played(start / RATE, block, RATE))
        reports = ear.feed(room[start : start + CHUNK], start / RATE + CHUNK_SECONDS)
        words += [report.best_text for report in reports if isinstance(report, Heard)]
    return words


@pytest.mark.parametrize("line", ["Back to Maya.", "Back to Erica."])
def test_an_um_before_the_box_speaks_does_not_let_its_voice_through_as_talk(moonshine, line):
    call, um = spoken(line, BOX), 0.4 * spoken("um", "slt")[: round(0.3 * RATE)]
    room = track((SPEAKS_AT - 0.32, um), (SPEAKS_AT + ECHO_DELAY, call))
    words = reported(moonshine, track((SPEAKS_AT, call)), room)
    assert len(words) <= 1  # the "um", if anything
    assert not any(word in line.lower() for word in " ".join(words).split())


def badly_cancelled(line, word):
    """A word of the line comes back in a form that no filter can take out, as from a rattling speaker."""
    return track((SPEAKS_AT, spoken(line, BOX))), track((SPEAKS_AT + ECHO_DELAY, spoken(word)))


@pytest.mark.parametrize(
    ("line", "word"), [("How about: window?", "window"), ("Auntie Erica.", "erica"), ("Not at the start.", "start")]
)
def test_a_word_of_the_line_being_spoken_is_not_reported(moonshine, line, word):
    assert reported(moonshine, *badly_cancelled(line, word), [Say(line, 1)]) == []


@pytest.mark.parametrize("end", [Quiet(), Hush()])
def test_a_word_of_an_earlier_line_may_be_said_over_the_next(moonshine, end):
    news = [Say("How about: window?", 1), end, Say("Auntie Erica.", 2)]
    assert "window" in reported(moonshine, *badly_cancelled("Auntie Erica.", "window"), news)


def test_a_player_may_repeat_a_clue_at_once(moonshine):
    clue = spoken(line := "How about: window?", BOX)
    heard_until = SPEAKS_AT + ECHO_DELAY + len(clue) / RATE
    room = track((SPEAKS_AT + ECHO_DELAY, clue), (heard_until + 0.3, spoken("window")))
    assert "window" in reported(moonshine, track((SPEAKS_AT, clue)), room, [Say(line, 1)])


@pytest.mark.parametrize("name", ["Auntie Erica", "Erica-Jane"])
def test_no_part_of_the_holders_name_is_judged(name):
    table = Table("bomb", ["Ann", name])
    table.light(card="RIC")
    table.say("brick")
    table.hear({"erica": 0.9}, over_own_voice=True)
    assert (table.holder, table.events("refused")) == (name, [])


@pytest.mark.parametrize("gap", [0.3, 0.35, 0.4, 0.45, 0.5])
@pytest.mark.parametrize("word", ["window", "kingdom"])
def test_an_answer_that_awaits_a_second_look_is_not_lost_when_the_box_speaks(moonshine, word, gap):
    remark, answer = spoken("I was only going to say that", "slt"), spoken(word)
    clue, said = spoken("Here is a clue for you.", BOX), np.concatenate([remark, silence(0.6), answer])
    speaks_at = 0.5 + len(said) / RATE + gap
    room = track((0.5, said), (speaks_at, clue))
    assert reported(moonshine, track((speaks_at - ECHO_DELAY, clue)), room)[-1] == word
