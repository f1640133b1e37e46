"""Rude words are in ROT13."""

import codecs
import json

import pytest

from companion.understanding.referee import Ruling, rule
from companion.validation import values
from companion.words import rudeness
from companion.words.lexicon import MASK
from companion.words.puzzle import Face, Puzzle, Reason
from companion.words.spelling import letters

DERIVED = """
    fuvggvrfg fuvggvre fuvgsnprq fyhggvre ovgpuvarff ohyyfuvggre artebrf onfgneqvfr cbeabtencul jnaxvrfg gjnggvfu
    penccvarff cvffvre jnaxrerq snttvat qvpxsnpr qvpxjnq xabournq ohzubyr nffjvcr qhzonffrf sngnff ohyypenc
    fuvgtvooba ubylfuvg gheqohetre shpxjvggrel phzfyhg cevpxvfu gvggvrf fcnmmvat wnpxnffrel
"""
INNOCENT = """
    pricked pricking prickly cocked cocky cockpit peacock Scunthorpe assassin class spicy spices titter shiitake
    cocktail raccoon analyse cumin Dickens shaggy scrapheap saltwater snigger damning retardant mishit buttery
    pussycat debugger sauerkraut swanky feckless cockchafer flatwater
"""
NAMES = """
    Dick Fanny Dickie Yoshito Matsushita Kinoshita Hancock Cockburn Cummings Cassandra Hassan Titus Nigel Harshit
    Kshitij Vanshit Shital Nwankwo Atwater Slutsky Pissarro Arsenio Porntip Fagin Babitch Fukuda Pervin Shakuntala
"""


def rot13(text):
    return codecs.decode(text, "rot13")


def test_inflections_and_compounds_are_rude_whether_or_not_the_lexicon_has_them(lexicon):
    words = rot13(DERIVED).split()
    assert {word in lexicon for word in words} == {True, False}
    assert [rot13(word) for word in words if lexicon.for_display(word) != MASK] == []


@pytest.mark.parametrize(
    "typed", ["FUVG", "Fuíg", "ohyy-fuvg", "f u v g", "Bu fuvg!", "fuvgf", "nff'f", "lbh nff", "fu1g", "fuvvvg", "s*px"]
)
def test_no_way_of_typing_shows_a_rude_word(cli, typed):
    _, output, _ = cli("check", "--card", "IT", "--die", "ticktack", "--json", rot13(typed))
    assert json.loads(output)["shown"] == MASK


def test_innocent_words_are_shown(lexicon):
    words = [*INNOCENT.split(), "blue tit", "blue-tits", "pussy willow", "cock-a-doodle-doo"]
    assert [word for word in words if letters(lexicon.for_display(word)) != letters(word)] == []


@pytest.mark.parametrize("name", NAMES.split())
def test_real_names_are_allowed(name):
    assert values.name(name) == name


def test_a_familys_own_words_do_not_unmask_a_rude_one(lexicon):
    rude = rot13("fuvgtvooba")
    own = lexicon.with_words([rude, "zrick"])
    assert (own.for_display(rude), own.for_display("zrick")) == (MASK, "zrick")


def test_the_lexicon_was_built_from_todays_list(lexicon):
    def is_ordinary(word):
        return word in lexicon and not lexicon.entry(word).is_name

    def is_rude(entry):
        return any(rudeness.is_rude(word, is_ordinary) for word in (entry.word, *entry.twins))

    assert [rot13(entry.word) for entry in lexicon if entry.is_rude != is_rude(entry)] == []


def test_no_innocent_word_is_taken_for_its_rude_sound_alike(lexicon):
    clean = (entry for entry in lexicon if entry.sound_alikes and not entry.is_rude)
    pairs = [(entry.word, alike) for entry in clean for alike in entry.sound_alikes if lexicon.entry(alike).is_rude]
    assert pairs
    for word, rude in pairs:
        for card in (rude[at : at + 2] for at in range(len(rude) - 1)):
            assert not lexicon.entry(Puzzle(lexicon, card, Face.TICKTACK).spoken(word)[1]).is_rude


def test_a_rude_word_gets_no_benefit_of_the_doubt(lexicon):
    puzzle, rude = Puzzle(lexicon, "IT", Face.TICKTACK), rot13("fuvg")
    assert rule({"ship": 0.9, "sit": 0.1}, puzzle) == Ruling(Reason.OK, "sit")
    assert rule({"ship": 0.9, rude: 0.1}, puzzle) == Ruling(Reason.MISSING_LETTERS, "ship")
    assert rule({"ship": 0.1, rude: 0.9}, puzzle) == Ruling(Reason.OK, rude)


def test_a_sound_that_may_be_either_is_the_innocent_word(lexicon):
    puzzle = Puzzle(lexicon, "AM", Face.TICKTACK)
    assert rule({rot13("qnza"): 0.8, "dam": 0.2}, puzzle) == Ruling(Reason.OK, "dam")


def test_sexual_violence_is_masked_but_not_what_is_spelled_like_it(lexicon):
    assert {lexicon.for_display(word) for word in codecs.decode("encr encvat encvfgf", "rot13").split()} == {MASK}
    assert MASK not in map(
        lexicon.for_display, ("grape", "scraping", "therapist", "rapeseed", "rapid", "rapper", "torpedo")
    )
