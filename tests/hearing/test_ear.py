"""Real engines, on synthetic voices."""

import csv
import tracemalloc
from functools import partial
from random import Random

import numpy as np
import pytest

from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.hearing.encoder import Speech
from companion.hearing.guess import Guess
from companion.hearing.moonshine.vocabulary import rejoined
from companion.hearing.ticks import without_ticks
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.rehearsal import phrase_check
from companion.rehearsal.judge import Trial, blocks, judge
from companion.support.audio import RATE, read_sound, silence
from companion.words.puzzle import Face
from tests.rig.shared import shared
from tests.rig.voices import FLITE, in_a_room, spoken


def accepted(engine, sound, card, die="ticktack", said=()):
    return judge(Trial(None, card, Face(die), said), in_a_room(sound), Ear(engine), Options()).get("word")


@pytest.mark.parametrize("voice", FLITE)
def test_a_word_passes_only_where_it_is_good(engine, voice):
    word = spoken("morning", voice)
    assert accepted(engine, word, "OR") == "morning"
    assert accepted(engine, word, "OR", said=["morning"]) is None
    assert accepted(engine, word, "MO", "tick") is None
    assert accepted(engine, word, "ST") is None


@pytest.mark.parametrize("said", ["um, window", "window! window!"])
def test_hesitation_and_echo_still_pass(moonshine, said):
    assert sum(accepted(moonshine, spoken(said, voice), "IN") is not None for voice in FLITE) >= 3


@pytest.mark.parametrize(("word", "card"), [("anyone", "AN"), ("horizon", "OR"), ("everybody", "ER")])
def test_a_long_word_that_sounds_like_a_phrase_is_still_one_word(moonshine, word, card):
    assert [accepted(moonshine, spoken(word, voice), card) for voice in FLITE] == [word] * len(FLITE)


@pytest.mark.parametrize(
    ("scene", "said", "intent"),
    [
        ("which-game", "pass the bomb", "play-bomb"),  # one encoder has "passed a bun"
        ("dynamite-report", "it's a two", "rolled:2"),  # and the other, "institute"
        ("paused", "what's the score", "score"),  # or "what's slower"
    ],
)
def test_a_request_that_one_encoder_mishears_is_understood_whenever_it_starts(moonshine, scene, said, intent):
    sounds = [np.pad(spoken(said), (RATE + late, RATE)) for late in range(0, 512, 128)]
    assert {phrase_check.hear(scene, sound, Ear(moonshine))["intent"] for sound in sounds} == {intent}


def test_a_sentence_played_backwards_is_marked_as_garbled(moonshine):
    moonshine.expect(Listen())
    sounds = [spoken("could you read out the scores for us", voice) for voice in FLITE]
    assert not any(moonshine.hear(Speech(sound)).is_garbled for sound in sounds)
    assert sum(moonshine.hear(Speech(sound[::-1].copy())).is_garbled for sound in sounds) >= 3


def test_a_sentence_does_not_pass(engine):
    assert {accepted(engine, spoken("I can't think of one", voice), "TH") for voice in FLITE} == {None}


@pytest.mark.slow
def test_short_talk_passes_one_time_in_twenty_at_most(moonshine):
    talk = {"your turn": "UR", "hurry up": "UR", "come on": "OM", "I don't know": "KN", "oh no": "NO"}
    calls = [accepted(moonshine, spoken(said, voice), card) for said, card in talk.items() for voice in FLITE]
    assert calls.count(None) >= 19, calls


@pytest.mark.slow
def test_two_plain_words_seldom_pass_as_one_that_sounds_like_them(moonshine):
    talk = {"take it": "KE", "be quiet": "BE", "try again": "TR"}
    calls = [accepted(moonshine, spoken(said, voice), card) for said, card in talk.items() for voice in FLITE]
    assert calls.count(None) >= 9, calls


class Unsure:
    """An engine that hears the same blur in everything."""

    def expect(self, listen):
        pass

    def hear(self, speech):
        return Guess({"warning": 0.68, "window": 0.29, "waiting": 0.03})


@pytest.mark.parametrize(("hiss", "passing"), [(0.0005, {"AR", "DO", "AI"}), (0.02, {"AR", "DO"})])
def test_the_noisier_the_room_the_plainer_a_word_must_be(lexicon, hiss, passing):
    word = np.pad(spoken("warning"), RATE)
    sound = (word + np.random.default_rng(0).normal(0, hiss, len(word))).astype(np.float32)
    verdict = partial(judge, ear=Ear(Unsure()), rules=Options())
    trials = [Trial(None, card, Face.TICKTACK) for card in ("AR", "DO", "AI")]
    assert {trial.card for trial in trials if verdict(trial, sound)["accepted"]} == passing


def test_a_word_is_reported_once_and_dated_from_when_it_was_finished_and_the_bang_is_told_to_wait(moonshine):
    ear, word = Ear(moonshine), spoken("window")
    ear.listen(Listen(answers=True))
    news = [each for block in blocks(in_a_room(word)) for each in ear.feed(*block)]
    (heard,) = (each for each in news if isinstance(each, Heard))
    assert heard.at == pytest.approx(1 + len(word) / RATE, abs=0.12)
    assert max(each.at for each in news[: news.index(heard)] if isinstance(each, HeardUpTo)) <= heard.at


def test_a_request_is_not_heard_again_as_an_answer_when_the_round_goes_on(moonshine):
    ear, heard = Ear(moonshine), []
    ear.listen(Listen(frozenset({"continue"})))
    for block in blocks(in_a_room(np.concatenate([spoken("continue"), silence(0.6), spoken("window")]))):
        for news in ear.feed(*block):
            if isinstance(news, Heard):
                heard.append(news.best_text)
                ear.listen(Listen(answers=True))
    assert heard == ["continue", "window"]


@pytest.mark.slow
def test_unbroken_speech_fills_no_buffer(moonshine):
    ear, talk = Ear(moonshine), np.tile(spoken("and on and on and on we go all along"), 40)
    ear.listen(Listen(answers=True))
    held = []
    tracemalloc.start()
    for block in blocks(talk):
        list(ear.feed(*block))
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[-1] - held[len(held) // 3] < talk.nbytes / 20


def test_a_box_that_is_not_listening_hears_nothing(moonshine):
    ear = Ear(moonshine)
    ear.listen(Listen())
    assert [news for block in blocks(in_a_room(spoken("window"))) for news in ear.feed(*block)] == []


@pytest.mark.parametrize("pitch", [1700, 2300, 3100, 4200])
def test_ticks_of_any_pitch_are_taken_out(pitch):
    word, ticks = np.pad(spoken("morning"), 4000), silence(2)
    for start in range(3000, len(word) - 2000, 6000):
        ticks[start : start + 200] = 0.2 * np.sin(2 * np.pi * pitch * np.arange(200) / RATE)
    ticks = ticks[: len(word)]
    assert np.sum((without_ticks(word + ticks) - word) ** 2) < 0.2 * np.sum(ticks**2)


@pytest.mark.slow
def test_a_sample_of_real_voices(moonshine):
    folder = shared("hearing")
    with (folder / "trials.tsv").open() as file:
        trials = [row for row in csv.DictReader(file, delimiter="\t") if row["voices"] in ("clear", "")]
    passed = {}
    for kind, count in {"fair": 80, "unrelated": 30, "repeat": 30, "chatter": 20}.items():
        rows = Random(1).sample([row for row in trials if row["kind"] == kind], count)
        calls = [
            accepted(moonshine, read_sound(folder / r["path"]), r["card"], r["die"], r["said"].split(",")) for r in rows
        ]
        passed[kind] = sum(call is not None for call in calls)
    assert passed.pop("fair") >= 73
    assert max(passed.values()) <= 2


def test_a_long_request_is_read_to_its_end(moonshine):
    sound = spoken("we have not got time for all thirteen cards tonight so could you make the game shorter", "rms")
    assert len(sound) > 4 * RATE
    assert phrase_check.hear("between-rounds", in_a_room(sound), Ear(moonshine))["intent"] == "shorten"


def test_a_word_after_a_long_stillness_is_heard_whole(moonshine):
    assert accepted(moonshine, np.concatenate([silence(6), spoken("morning")]), "OR") == "morning"


@pytest.mark.parametrize(
    ("written", "meant"),
    [("And do that roll.", "undo that roll."), ("And do we roll?", "And do we roll?"), ("And don't", "And don't")],
)
def test_an_undo_that_is_written_as_two_words_is_mended(written, meant):
    assert rejoined(written) == meant
