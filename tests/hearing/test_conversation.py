import numpy as np
import pytest

from companion.hearing.conversation import Conversation
from companion.hearing.endpoints import CHUNK_SECONDS
from companion.understanding.referee import rule
from companion.words.puzzle import Face, Puzzle


def chance_after(seconds, level=1, began=9.4, chance=0.9):
    """Of a word whose peak is 1, after talk that ended at second 9."""
    conversation = Conversation()
    for at in np.arange(9 - seconds, 9, CHUNK_SECONDS):
        conversation.note(at, level)
    return conversation.chance_in_context(chance, began, peak=1)


def test_talk_makes_a_lone_word_less_likely_to_be_an_answer():
    assert chance_after(0) == pytest.approx(0.9)
    assert chance_after(0) > chance_after(0.3) > chance_after(0.6) > chance_after(3) > chance_after(6)


def test_talk_that_is_faint_or_long_past_does_not():
    assert chance_after(5, level=0.1) == chance_after(5, began=30) == pytest.approx(0.9)


def test_a_lull_makes_up_for_a_remark_but_not_for_a_long_conversation():
    assert chance_after(2, began=9.2) == pytest.approx(chance_after(2, began=9.4))
    assert chance_after(2, began=9.4) < chance_after(2, began=10) < chance_after(2, began=12) == pytest.approx(0.9)
    assert chance_after(7, began=10.5) < 0.1


@pytest.mark.parametrize(("seconds", "passes"), [(1, True), (2.5, True), (6, False)])
def test_a_plain_answer_passes_after_a_remark_and_gets_a_tone_in_a_long_conversation(lexicon, seconds, passes):
    doubt = 1 - chance_after(seconds, chance=0.97)
    ruling = rule({"brick": 0.9}, Puzzle(lexicon, "RIC", Face.TICKTACK, ()), doubt=doubt)
    assert (ruling.word, ruling.accepted) == ("brick", passes)


def test_a_blur_in_a_long_conversation_gets_no_call(lexicon):
    doubt = 1 - chance_after(6, chance=0.97)
    assert rule({"brick": 0.3, "break": 0.3}, Puzzle(lexicon, "RIC", Face.TICKTACK, ()), doubt=doubt) is None
