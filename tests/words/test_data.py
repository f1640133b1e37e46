import codecs

import pytest

from companion.words.deck import common_answers, load_deck
from companion.words.lexicon import MASK
from companion.words.suggestions import offered_words
from companion.words.verdicts import Face, Puzzle, Reason


@pytest.mark.parametrize(
    "word", ["colour", "color", "london", "sarah", "lego", "pokemon", "selfie", "bruschetta", "coiffure", "canape"]
)
def test_the_lexicon_has_everyday_words_of_every_kind(lexicon, word):
    assert word in lexicon


@pytest.mark.parametrize("mumble", ["um", "uh", "er", "hmm", "th", "ing", "ahh", "haha", "st", "ugh", "b"])
def test_it_has_no_fragments(lexicon, mumble):
    assert mumble not in lexicon


def test_rude_words_are_masked_but_only_as_whole_words(lexicon):
    rude = codecs.decode("fuvg", "rot13")
    assert {lexicon.for_display(text) for text in (rude, f"{rude}s", f"Oh {rude.upper()}!")} == {MASK}
    assert lexicon.for_display("class") == "class"


def test_the_deck_is_110_cards_from_easy_to_hard_with_25_answers_under_every_face(lexicon):
    common = [entry for entry in lexicon if entry.is_common]
    fewest = []
    for card in load_deck():
        holding = [entry for entry in common if card.letters.lower() in entry.word]
        assert card.answers == {face: common_answers(holding, card.letters, face) for face in Face}
        assert len(card.letters) in (2, 3)
        fewest.append(min(card.answers.values()))
    assert len({card.letters for card in load_deck()}) == 110
    assert 25 <= min(fewest) < 30
    assert max(fewest) > 1000


def test_the_box_offers_only_clean_words_that_would_pass(lexicon):
    puzzle = Puzzle(lexicon, "RA", Face.TICK, ["dragon"])
    offered = offered_words(puzzle, 500)
    assert offered
    assert all(puzzle.written(word) is Reason.OK and "sex" not in word for word in offered)
