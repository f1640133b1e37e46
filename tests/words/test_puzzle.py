import pytest

from companion.english.talk import core, is_phrasal_verb, sole_word
from companion.games.options import Strictness
from companion.messages.inputs import Heard
from companion.understanding.referee import Attempt, Ruling, WordSlot, rule
from companion.words.puzzle import Face, Puzzle, Reason


@pytest.fixture
def puzzle(lexicon):
    return lambda card, die="ticktack", *said, **how: Puzzle(lexicon, card, Face(die), said, **how)


@pytest.mark.parametrize(
    ("card", "die", "word", "reason"),
    [
        *(("ANT", "ticktack", word, "ok") for word in ("pant", "scanty", "antelope")),
        *(("ANT", "ticktack", word, "missing-letters") for word in ("aunt", "quaint", "adventure", "")),
        ("ANT", "ticktack", "ant", "alone"),
        ("ANT", "tick", "antelope", "at-start"),
        ("ANT", "bomb", "pant", "at-end"),
        ("ON", "tick", "onion", "ok"),
        ("ON", "bomb", "onion", "ok"),
        ("APE", "tick", "Canapé", "ok"),
        ("ECR", "tick", "ice-cream", "ok"),
        ("NT", "tick", "don\N{RIGHT SINGLE QUOTATION MARK}t", "ok"),
        ("ANT", "tick", "blantorx", "unknown-word"),
    ],
)
def test_a_written_word(puzzle, card, die, word, reason):
    assert puzzle(card, die).written(word).value == reason


@pytest.mark.parametrize(("card", "said", "word"), [("OL", "colour", "color"), ("ENT", "center", "Centre")])
def test_two_spellings_are_one_word(puzzle, card, said, word):
    assert puzzle(card, "ticktack", said).written(word) is Reason.REPEATED


def test_a_sound_is_good_if_any_spelling_is_and_is_then_used_up(puzzle):
    assert puzzle("KNI").spoken("night") == (Reason.OK, "knight")
    assert puzzle("IGH", "tick", "knight").spoken("night")[0] is Reason.REPEATED


@pytest.mark.parametrize(
    ("card", "first", "second", "is_derivative"),
    [
        *(("LA", "play", word, True) for word in ("plays", "played", "playing")),
        *(("LA", "play", word, False) for word in ("replay", "display")),
        ("LA", "playing", "played", True),
        ("R", "ran", "run", True),
        ("M", "mice", "mouse", True),
        ("OR", "corn", "corner", False),
        ("IN", "sing", "single", False),
    ],
)
def test_derivatives_work_both_ways_and_only_in_the_harder_game(puzzle, card, first, second, is_derivative):
    for said, word in ((first, second), (second, first)):
        reason = puzzle(card, "ticktack", said, no_derivatives=True).written(word)
        assert reason is (Reason.DERIVATIVE if is_derivative else Reason.OK)
        assert puzzle(card, "ticktack", said).written(word) is Reason.OK


def test_a_good_word_need_not_be_the_likeliest_unless_the_table_is_strict(puzzle):
    heard = {"break": 0.85, "brick": 0.15}
    assert rule(heard, puzzle("RIC")).word == "brick"
    assert not rule(heard, puzzle("RIC"), Strictness.STRICT).accepted


def test_in_a_noisy_room_a_good_word_far_behind_a_clear_one_is_asked_for_again(puzzle):
    torn = {"break": 0.97, "brick": 0.03}
    assert rule(torn, puzzle("RIC"), noise=0.003).word == "brick"
    assert rule(torn, puzzle("RIC"), noise=0.15).reason is None
    assert said_twice(torn, torn, puzzle("RIC")).word == "brick"
    assert rule(torn, puzzle("RIC"), Strictness.KIND, noise=0.15).word == "brick"
    assert rule({"break": 0.999, "brick": 0.001}, puzzle("RIC")).reason is Reason.MISSING_LETTERS


def test_the_same_share_is_enough_in_a_blur(puzzle):
    blur = {"break": 0.35, "brink": 0.32, "bring": 0.3, "brick": 0.03}
    assert rule(blur, puzzle("RIC"), noise=0.06).word == "brick"


def test_of_two_spellings_of_one_sound_the_commoner_is_shown(puzzle):
    assert rule({"mourning": 0.6, "morning": 0.4}, puzzle("IN")).word == "morning"
    assert rule({"mourning": 0.6, "morning": 0.4}, puzzle("UR")).word == "mourning"


def test_a_repeat_does_not_pass_as_its_rhyme(puzzle):
    assert rule({"brick": 0.7, "prick": 0.3}, puzzle("RIC", "tick", "brick")).reason is Reason.REPEATED


def test_talk_gets_no_ruling_and_a_blur_is_not_heard(puzzle):
    assert rule({"hurry": 0.0001}, puzzle("UR")) is None
    assert rule({"cat": 0.4, "cap": 0.3, "cut": 0.3}, puzzle("RIC")).reason is None


def test_two_unclear_sayings_pass_only_what_both_allow(puzzle):
    first = {"brink": 0.5, "bring": 0.497, "brick": 0.003}
    assert said_twice(first, {"break": 0.5, "brick": 0.003}, puzzle("RIC")).word == "brick"
    assert said_twice(first, {"break": 0.5, "trick": 0.003}, puzzle("RIC")).reason is None


@pytest.mark.parametrize("said", ["Um, brick", "brick! Brick!", "er... um, brick please"])
def test_hesitation_and_echo_are_not_part_of_an_answer(said):
    assert core(said) == "brick"


@pytest.mark.parametrize("said", ["Quiet, please!", "Oh, bother.", "wait, wait", "slow down", "sit down", "look out"])
def test_exclamations_and_orders_hold_no_answer(lexicon, said):
    assert sole_word(core(said), lexicon) is None


@pytest.mark.parametrize("said", ["to me", "do it", "for me", "was her", "in here", "as well"])
def test_talk_is_not_the_word_that_its_letters_happen_to_spell(lexicon, said):
    assert said.replace(" ", "") in lexicon
    assert sole_word(said, lexicon) is None


def test_and_leads_up_to_an_answer_but_not_to_a_remark(lexicon):
    assert [sole_word(said, lexicon) for said in ("and brick", "and then", "and you")] == ["brick", None, None]


def test_a_compound_is_an_answer(lexicon, puzzle):
    assert [sole_word(said, lexicon) for said in ("ice cream", "a lookout")] == ["ice cream", "lookout"]
    assert puzzle("OK").written("look out") is Reason.OK


def test_no_word_is_written_as_an_order(lexicon):
    assert list(filter(is_phrasal_verb, lexicon.written_forms())) == []


def said_twice(first, second, puzzle):
    unclear = Attempt(Ruling(None, ""), began=0.5, at=1, can_interrupt=False, candidates=first)
    return WordSlot(puzzle, refused=unclear).read(Heard(3, 2.5, second), puzzle.lexicon).ruling
