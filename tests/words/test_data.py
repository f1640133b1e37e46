import codecs

import pytest

from companion.words.deck import load_deck, playable_faces
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Face
from scripts.words.build_deck import common_answers, known_to_a_child


@pytest.mark.parametrize(
    "word", ["colour", "color", "london", "sarah", "lego", "pokemon", "selfie", "bruschetta", "coiffure", "canape"]
)
def test_the_lexicon_has_everyday_words_of_every_kind(lexicon, word):
    assert word in lexicon


@pytest.mark.parametrize(
    "word", ["maths", "uber", "mcdonalds", "messi", "paddington", "charizard", "diplodocus", "poo", "hobbits"]
)
def test_it_has_what_families_say(lexicon, word):
    assert word in lexicon


def test_an_added_word_has_its_sound_and_its_root(lexicon):
    assert "wee" in lexicon.spellings("wii")
    assert "lockdown" in lexicon.family("lockdowns")


@pytest.mark.parametrize("mumble", ["um", "uh", "er", "hmm", "th", "ing", "ahh", "haha", "st", "ugh", "b"])
def test_it_has_no_fragments(lexicon, mumble):
    assert mumble not in lexicon


def test_the_deck_is_110_cards_from_easy_to_hard_with_25_answers_under_every_face(lexicon):
    common = [entry for entry in lexicon if entry.is_common]
    fewest, known = [], []
    for card in load_deck():
        holding = [entry for entry in common if card.letters.lower() in entry.word]
        assert card.answers == {face: common_answers(holding, card.letters, face) for face in Face}
        assert len(card.letters) in (2, 3)
        known.append(known_to_a_child(holding, card.letters))
        fewest.append(min(card.answers.values()))
    assert len({card.letters for card in load_deck()}) == 110
    assert min(fewest) >= 25
    assert known == sorted(known, reverse=True)


def test_the_cards_are_syllables_or_familiar_blends():
    cards = {card.letters for card in load_deck()}
    assert {"ING", "ER", "CH", "OO", "RIC", "ANT"} <= cards
    assert {card for card in cards if not set(card) & set("AEIOU")} <= {"BL", "CH", "PL", "SH", "ST", "STR", "TH", "TR"}


def test_a_card_is_playable_under_the_faces_that_a_common_clean_word_answers():
    rows = ["abba\t4.0", "quit\t4.0", "buzz\t4.0", "xenon\t2.0", "oslo\t4.0\tn", "coarse\t4.0\tr"]
    faces = {card: playable_faces(card, Lexicon(rows)) for card in ("BB", "QU", "ZZ", "EN", "SL", "OA", "QUIT", "AQ")}
    assert {card: found for card, found in faces.items() if found} == {
        "BB": tuple(Face),
        "QU": (Face.TICKTACK, Face.BOMB),
        "ZZ": (Face.TICK, Face.TICKTACK),
    }


@pytest.mark.parametrize("card", ["IGR", "URDE", "OLITIC"])
def test_a_card_is_playable_though_the_box_has_nothing_to_offer(lexicon, card):
    assert playable_faces(card, lexicon) == tuple(Face)


@pytest.mark.parametrize("spelling", [codecs.decode("avter", "rot13"), "colourectal", "edoema", "eneid", "pandoura"])
def test_it_has_no_invented_spellings(lexicon, spelling):
    assert spelling not in lexicon


@pytest.mark.parametrize("pair", ["notre/noter", "filter/philtre", "tranquilly/tranquility", "pummel/pummelled"])
def test_different_words_are_not_twins(lexicon, pair):
    one, other = pair.split("/")
    assert other not in lexicon.entry(one).twins


@pytest.mark.parametrize("pair", ["centre/center", "pummelled/pummeled", "apnoea/apnea", "snowploughs/snowplows"])
def test_true_twins_know_each_other(lexicon, pair):
    uk, us = pair.split("/")
    assert (lexicon.entry(uk).twins, lexicon.entry(us).twins) == ((us,), (uk,))
