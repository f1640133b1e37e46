"""The allow-list, and the choice of words from it."""

import re
import subprocess

import pytest

from companion.english.bomb import LETTER_WORDS
from companion.words.categories import load_categories
from companion.words.deck import load_deck
from companion.words.puzzle import Face, Puzzle, Reason
from companion.words.spelling import letters
from companion.words.suggestions import OFFERED_FILE, load_offered, offered_words

UNFIT = "death cancer crippled cleavage swastika gypsy hospital ugly gun sword beer poker church election toilet stupid"

GRAPES = ["grape", "grapefruit", "grapevine", "grapes"]  # which nobody hears as anything else


def sounds(words, voice):
    """Each word's phonemes without stress, with a space on either side of each."""
    command = ["espeak-ng", "-q", "-x", "--sep= ", "-v", voice]
    said = subprocess.run(command, input=".\n".join(words), text=True, capture_output=True, check=True).stdout
    bare = (" ".join(re.sub("[',%=;]", "", line).split()) for line in said.splitlines())
    return {word: f" {sound} " for word, sound in zip(words, bare, strict=True)}


def test_the_list_has_3000_different_words_and_none_twice(lexicon):
    entries = [lexicon.entry(letters(word)) for word in load_offered()]
    assert len({min(entry.roots or (entry.word, *entry.twins)) for entry in entries}) >= 3000
    assert len(re.sub("#.*", "", OFFERED_FILE.read_text()).split()) == len(entries)


def test_every_word_is_known_and_clean_in_every_spelling(lexicon):
    words = list(map(letters, load_offered()))
    assert [word for word in words if word not in lexicon or lexicon.entry(word).is_name] == []
    assert [word for word in words if any(lexicon.entry(each).is_rude for each in lexicon.spellings(word))] == []
    assert set(words) & set(UNFIT.split()) == set()


@pytest.mark.parametrize("voice", ["en-us", "en-gb"])
@pytest.mark.slow
def test_no_word_holds_the_sound_of_a_rude_one(lexicon, voice):
    rude = set(sounds([entry.word for entry in lexicon if entry.is_rude], voice).values())
    offered = sounds(list(load_offered()), voice)
    assert [word for word, sound in offered.items() if any(each in sound for each in rude)] == GRAPES


def test_the_letter_words_are_on_the_list():
    assert {word for words in LETTER_WORDS.values() for word in words} <= load_offered().keys()


def test_every_card_has_five_good_words_under_every_face(lexicon):
    for card in load_deck():
        for face in Face:
            puzzle = Puzzle(lexicon, card.letters, face)
            assert [puzzle.written(word) for word in offered_words(puzzle, 5)] == [Reason.OK] * 5, (card.letters, face)


def test_vivid_words_come_first_and_not_by_the_alphabet(lexicon):
    words = offered_words(Puzzle(lexicon, "ON", Face.TICKTACK), 1000)
    assert words.index("dragon") < words.index("wonderful") < words.index("information")
    assert len({word[0] for word in words[:8]}) > 3


def test_a_word_that_is_used_up_is_not_offered(lexicon):
    first, *rest = offered_words(Puzzle(lexicon, "RA", Face.TICK), 8)
    assert offered_words(Puzzle(lexicon, "RA", Face.TICK, [first]), 7) == rest


def test_a_card_with_only_unfit_answers_is_offered_nothing(lexicon):
    assert offered_words(Puzzle(lexicon, "URDE", Face.TICKTACK), 8) == []


def test_the_command_prints_the_whole_list(cli):
    status, output, _ = cli("words", "--offered")
    for_categories = {word for category in load_categories().values() for word in category.offered}
    assert (status, sorted(output.splitlines())) == (0, sorted(load_offered().keys() | for_categories))
