"""An answer among other people's talk."""

import numpy as np
import pytest

from companion.english.talk import is_an_answer_of_several_words
from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.rehearsal.judge import Trial, blocks, judge
from companion.support.audio import RATE, silence
from companion.words.puzzle import Face
from tests.rig.voices import FLITE, in_a_room, spoken

REMARK = "well I really would have thought that you could do better than that"
WORDS = ("window", "morning", "printer", "finger", "dinner", "winter", "ninety", "kingdom", "painting", "singer")


def after_a_remark(word, remark):
    return np.concatenate([remark, silence(0.3), word])


def before_a_remark(word, remark):
    return np.concatenate([word, silence(0.12), remark])


def under_a_remark(word, remark):
    return 0.22 * remark + np.pad(word, (RATE, len(remark) - len(word) - RATE))


def passed(engine, sound):
    return judge(Trial(None, "IN", Face.TICK), in_a_room(sound), Ear(engine), Options()).get("word")


@pytest.mark.parametrize("company", [after_a_remark, before_a_remark, under_a_remark])
def test_a_new_voice_is_picked_out_of_the_talk(moonshine, company):
    heard = [passed(moonshine, company(spoken(word, "slt"), spoken(REMARK, "rms"))) for word in WORDS]
    assert len(set(heard) & set(WORDS)) >= 0.8 * len(WORDS)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
def test_a_remark_casts_no_doubt_on_an_answer_once_the_table_has_fallen_quiet(moonshine, voice):
    def is_trusted(word):
        ear, sound = Ear(moonshine), np.concatenate([spoken(REMARK), silence(3.5), spoken(word, voice)])
        ear.listen(Listen(answers=True))
        news = [each for block, at in blocks(in_a_room(sound)) for each in ear.feed(block, at)]
        return any(each.at > len(sound) / RATE and not each.doubt for each in news if isinstance(each, Heard))

    assert sum(map(is_trusted, WORDS)) >= 0.8 * len(WORDS)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
def test_the_talkers_own_words_are_not(moonshine, voice):
    talk = ["somebody should really get up and close that window", "morning is the best part of the day, I always say"]
    assert [passed(moonshine, spoken(sentence, voice)) for sentence in talk] == [None, None]


def test_the_host_is_told_to_doubt_until_such_an_answer_has_been_reported(moonshine):
    ear, doubts = Ear(moonshine), []
    ear.listen(Listen(answers=True))
    sound = in_a_room(under_a_remark(spoken("window", "slt"), spoken(REMARK, "rms")))
    for news in (each for block, at in blocks(sound) for each in ear.feed(block, at)):
        if isinstance(news, Heard):
            break
        assert isinstance(news, HeardUpTo)
        doubts.append(news)
    passed_over = [report for report in doubts if report.at > news.at]
    assert passed_over
    assert all(report.doubted_since <= news.at for report in passed_over)


@pytest.mark.slow
@pytest.mark.parametrize("saying", ["oh, I know, {}", "I said {}", "let me think, {}"])
def test_a_player_may_lead_up_to_the_answer(moonshine, saying):
    assert [passed(moonshine, spoken(saying.format("window"), voice)) for voice in FLITE].count("window") >= 3


@pytest.mark.slow
def test_a_lead_in_that_sounds_like_one_word_does_not_hide_the_answer(moonshine):
    sayings = [after_a_remark(spoken(f"I've got it, {word}"), spoken("oh!")) for word in WORDS]
    assert len({passed(moonshine, saying) for saying in sayings} & set(WORDS)) >= 0.8 * len(WORDS)


def test_a_hesitation_and_a_pause_are_not_talk(moonshine):
    assert passed(moonshine, np.concatenate([spoken("um"), silence(0.5), spoken("window")])) == "window"


@pytest.mark.parametrize(("opening", "is_doubted"), [("well, let me see", False), ("the kettle is on", True)])
def test_a_reply_is_doubted_after_talk_but_not_after_a_hesitation(moonshine, opening, is_doubted):
    ear, sound = Ear(moonshine), np.concatenate([spoken(opening), silence(0.8), spoken("four players")])
    ear.listen(Listen(frozenset({"four players"})))
    news = [each for block, at in blocks(in_a_room(sound)) for each in ear.feed(block, at) if isinstance(each, Heard)]
    assert (news[-1].best_text, bool(news[-1].doubt)) == ("four players", is_doubted)


def test_a_remark_that_starts_like_an_answer_is_none(moonshine):
    assert {passed(moonshine, spoken("I said that again", voice)) for voice in FLITE} == {None}


@pytest.mark.parametrize(
    ("said", "may_count"),
    [
        ("Well, how about brick?", True),
        ("Um, a brick, I think.", True),
        ("I said brick! Brick!", True),
        ("Well, I lived there once.", False),
        ("Maybe in a minute.", False),
        ("I know.", False),
    ],
)
def test_a_lead_in_must_lead_to_an_answer(lexicon, said, may_count):
    assert is_an_answer_of_several_words(said, lexicon) == may_count
