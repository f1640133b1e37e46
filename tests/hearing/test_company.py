"""An answer among other people's talk."""

import numpy as np
import pytest

from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.hearing.pitch import semitones
from companion.hearing.speakers import Speakers
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.rehearsal.judge import Trial, blocks, judge
from companion.support.audio import RATE, silence
from companion.support.errors import UserError
from companion.support.models import SPEAKERS_MODEL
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
def test_a_new_voice_is_picked_out_of_the_talk(moonshine, speakers, company):
    heard = [passed(moonshine, company(spoken(word, "slt"), spoken(REMARK, "rms"))) for word in WORDS]
    assert len(set(heard) & set(WORDS)) >= len(WORDS) / 2


@pytest.mark.parametrize("company", [after_a_remark, before_a_remark])
def test_its_pitch_will_do_without_the_speakers_model(moonshine, company):
    assert not Speakers().is_installed
    assert passed(moonshine, company(spoken("window", "slt"), spoken(REMARK, "rms"))) == "window"


def test_a_damaged_speakers_model_is_named(moonshine, home):
    (folder := home / "models" / SPEAKERS_MODEL.name).mkdir(parents=True)
    (folder / "model.onnx").write_text("half a download")
    with pytest.raises(UserError, match="companion fetch speakers"):
        Ear(moonshine)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
def test_the_talkers_own_words_are_not(moonshine, speakers, voice):
    talk = ["somebody should really get up and close that window", "morning is the best part of the day, I always say"]
    assert [passed(moonshine, spoken(sentence, voice)) for sentence in talk] == [None, None]


def test_the_host_is_told_to_doubt_until_such_an_answer_has_been_reported(moonshine):
    ear, doubts = Ear(moonshine), []
    ear.listen(Listen(answers=True))
    sound = in_a_room(before_a_remark(spoken("window", "slt"), spoken(REMARK, "rms")))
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


def test_a_hesitation_and_a_pause_are_not_talk(moonshine):
    assert passed(moonshine, np.concatenate([spoken("um"), silence(0.5), spoken("window")])) == "window"


def test_a_remark_that_starts_like_an_answer_is_none(moonshine):
    assert {passed(moonshine, spoken("I said that again", voice)) for voice in FLITE} == {None}


@pytest.mark.parametrize("hertz", [90, 140, 220, 380])
def test_pitch(hertz):
    voice = sum(np.sin(2 * np.pi * hertz * n * np.arange(8000) / RATE) / n for n in range(1, 8))
    assert np.median(semitones(voice)) == pytest.approx(12 * np.log2(hertz), abs=0.3)
    assert len(semitones(silence(0.5))) == 0
