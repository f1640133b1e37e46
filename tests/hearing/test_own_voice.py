"""The real voice and ear in one room, on a virtual clock."""

from contextlib import closing
from functools import partial
from itertools import cycle

import numpy as np
import pytest

from companion.games.options import Deck, Options
from companion.hearing.ear import Ear
from companion.host.dialogue.luck import Rigged
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages.events import Event
from companion.messages.inputs import Press
from companion.rehearsal.simulated_room import SimulatedRoom
from companion.sentences.classifier import load_classifier
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import Voice
from companion.words.puzzle import Face
from tests.rig.voices import spoken

pytestmark = pytest.mark.slow


@pytest.fixture
def evening(lexicon):
    effects, speech_cache = [], SpeechCache(Voice())

    def begin(engine, game=None, players=(), card="EE", echo_delay=0.1, **options):
        stage = Stage(lexicon, load_classifier(), Options(**options), luck := Rigged())
        luck.always.update(card=card, face=Face.TICKTACK, fuse=300)
        opening = partial(Lobby(stage).open, game, players)
        studio = SimulatedRoom(Host(stage, opening), Ear(engine), speech_cache, [effects.append], echo_delay=echo_delay)
        studio.loop.start()
        studio.wait_for_the_box()
        return studio, lambda name: [
            e.as_json() for e in effects if isinstance(e, Event) and e.as_json()["event"] == name
        ]

    with closing(speech_cache):
        yield begin


def press(studio):
    studio.loop.send(Press(studio.loop.now))
    studio.wait_for_the_box()
    studio.wait(1)


def test_names_that_answer_the_card_never_pass_the_bomb(evening, engine):
    studio, events = evening(engine, "bomb", ["Green", "Queenie", "Lee", "Kathleen"])
    for _ in range(9):
        press(studio)
    assert [event["by"] for event in events("accepted")] == ["button"] * 8
    assert events("refused") == []


@pytest.mark.parametrize("delay", [0.7, 1.3, 2.0, 2.9])
def test_a_late_speaker_never_passes_the_bomb_and_players_still_do(evening, moonshine, delay):
    studio, events = evening(moonshine, "bomb", ["Erica", "Patrick"], card="RIC", echo_delay=delay)
    for _ in range(5):
        press(studio)
    studio.speak(spoken("cricket"))
    studio.wait(6)
    assert [event["by"] for event in events("accepted")] == [*["button"] * 4, "word"]
    assert events("refused") == []


def test_the_fuse_is_lit_when_a_late_speaker_has_read_the_card(evening, moonshine):
    studio, events = evening(moonshine, "bomb", ["Ann", "Bob"], echo_delay=2)
    studio.loop.send(Press(studio.loop.now))
    while not events("fuse_lit"):
        studio.wait(0.032)
    studio.tape.clear()
    studio.wait(1.5)
    assert abs(np.concatenate(studio.tape[10:])).max() < 0.01


def test_the_box_does_not_answer_its_own_questions(evening, engine):
    studio, events = evening(engine)
    for _ in range(5):
        press(studio)
    assert (len(events("asked")), events("command")) == (1, [])


def test_the_next_answer_is_heard_over_the_chirp_and_the_name(evening, moonshine):
    studio, events = evening(moonshine, "bomb", ["Green", "Yellow"], card="IN")
    press(studio)
    words = ["window", "morning", "finger", "printer", "dinosaur", "pumpkin"]
    words += ["winter", "kingdom", "dolphin", "engine", "spinach", "mountain"]
    for word, voice, gap in zip(words, cycle(["rms", "slt", "awb"]), cycle([0.3, 0.45, 0.6, 0.9])):
        studio.speak(spoken(word, voice))
        studio.wait(gap)
    studio.wait(1)
    assert len(words) - 2 <= len(events("accepted")) <= len(words)  # a voice over another is not always heard


def tell(studio, *phrases):
    for phrase in phrases:
        studio.speak(spoken(phrase))
        studio.wait(0.6)
        studio.wait_for_the_box()
        studio.wait(1)


def gets_a_reply(studio):
    for _ in range(30):
        studio.wait(0.1)
        if studio.loop.host.stage.speech.is_speaking:
            return True
    return False


def insist(studio, *phrases):
    """As a player would: hear out the reply, and if there is none, say it once more in another voice."""
    for phrase in phrases:
        for voice in ("rms", "slt"):
            studio.speak(spoken(phrase, voice))
            if gets_a_reply(studio):
                break
        studio.wait_for_the_box()
        studio.wait(1)


def test_a_printed_card_is_spelled_aloud(evening, moonshine):
    studio, events = evening(moonshine, "bomb", ["Ann", "Bob"], deck=Deck.PRINTED)
    press(studio)
    insist(studio, "seven", "T for table", "R for river", "yes", "not at the end")
    assert [(event["card"], event["die"]) for event in events("fuse_lit")] == [("STR", "bomb")]


def test_the_familys_own_words_are_heard(evening, moonshine):
    house = {"use_own_words": True, "own_words": frozenset({"flumpington"})}
    studio, events = evening(moonshine, "bomb", ["Ann", "Bob"], card="L", **house)
    press(studio)
    tell(studio, "flumpington")
    assert [event["word"] for event in events("accepted")] == ["flumpington"]


def test_the_robot_does_not_answer_its_own_word(evening, moonshine):
    studio, events = evening(moonshine, "bomb", ["Ann"], card="IN")
    press(studio)
    for word in ("window", "morning", "printer"):
        tell(studio, word)
        studio.wait(9)
    assert [event["by"] for event in events("accepted")] == ["word", "robot"] * 3
    assert events("refused") == []
