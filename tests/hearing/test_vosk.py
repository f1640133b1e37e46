import shutil

import pytest

from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.hearing.vosk_engine import Grammar, VoskEngine
from companion.messages.effects import Listen
from companion.rehearsal.judge import Trial, judge
from companion.words.puzzle import Face
from tests.rig.shared import vosk_model
from tests.rig.voices import FLITE, in_a_room, spoken


def test_a_change_of_scene_builds_only_its_own_few_phrases(vosk, monkeypatch):
    sizes, build = [], Grammar.__init__
    monkeypatch.setattr(Grammar, "__init__", lambda *given: sizes.append(len(given[-1])) or build(*given))
    for phrases in ({"yes", "no"}, {"play again"}, {"play again"}):
        vosk.expect(Listen(frozenset(phrases)))
    assert sizes == [2, 1]


@pytest.mark.slow
@pytest.mark.parametrize("word", ["morning", "window"])
def test_with_the_published_models_narrow_beams(lexicon, home, word):
    settings = shutil.copytree(vosk_model(), home / "model", copy_function=shutil.copyfile) / "conf" / "model.conf"
    narrow = settings.read_text().replace("--beam=13.0", "--beam=10.0").replace("-beam=4.0", "-beam=2.0")
    assert {"--beam=10.0", "--lattice-beam=2.0"} < set(narrow.split())
    settings.write_text(narrow)
    ear = Ear(VoskEngine(home / "model", lexicon))

    def heard(card):
        trial = Trial(None, card, Face.TICKTACK)
        return [judge(trial, in_a_room(spoken(word, voice)), ear, Options()).get("word") for voice in FLITE]

    assert heard("IN").count(word) >= 3
    assert set(heard("ST")) == {None}
