import re

import pytest

from companion.errors import UserError
from companion.options import Deck
from companion.settings.family import read_deck, read_words, remember_word
from companion.words.puzzle import Face
from tests.rig.table import BOMB, TICK, Table


def test_words_are_read_as_people_write_them_and_added_to(home):
    (home / "words.txt").write_text("# ours\r\nGrümpkin\r\n\r\n1. Snuggle-bug, wibble  # Dad's\r\n", "utf-16")
    remember_word(home, "zrick")
    assert read_words(home) == {"grumpkin", "snugglebug", "wibble", "zrick"}
    assert "# Dad's" in (home / "words.txt").read_text()


def test_our_own_deck_can_start_from_the_printed_list(home, cli):
    (home / "deck.txt").write_text(cli("deck")[1] + "qu, Ong\n")
    assert (len(read_deck(home)), read_deck(home)[-2:]) == (112, ("QU", "ONG"))


@pytest.mark.parametrize(("line", "cause"), [("QQQ", "no common answer"), ("R I C", "no spaces"), ("A1", "letters")])
def test_a_bad_card_is_skipped_and_named_with_its_line(home, line, cause):
    (home / "deck.txt").write_text(f"ING\n{line}\nOO\n")
    warnings = []
    assert read_deck(home, warnings.append) == ("ING", "OO")
    (warning,) = warnings
    assert re.search(f"deck.txt: skipping line 2: .*{cause}", warning)


@pytest.mark.parametrize("deck", ["ANT\nQQQ\nZZX\n", "QQQ\n"])
def test_bad_entries_and_an_absent_child_stop_nothing(home, cli, deck):
    (home / "deck.txt").write_text(deck)
    (home / "words.txt").write_text("x\nwibble\n")
    (home / "mine.toml").write_text('[table]\nplayers = ["Ann", "Bob"]\n[house]\ndeck = "own"\nchild = "Zoe"')
    status, _, warnings = cli("settings", "--settings", home / "mine.toml")
    assert (status, warnings.count("skipping"), warnings.count("Zoe")) == (0, 2, 1)


@pytest.mark.parametrize(("card", "never"), [("BEF", TICK), ("ITY", BOMB)])
def test_a_card_is_dealt_with_the_faces_that_allow_it(home, card, never):
    (home / "deck.txt").write_text(card)
    table = Table("bomb", ["Ann", "Bob"], cards=30, deck=Deck.OWN, own_deck=read_deck(home))
    for _ in range(30):
        table.press()
        table.wait(70)
    assert {Face(event["die"]) for event in table.events("fuse_lit")} == set(Face) - {never}


def test_a_list_past_its_limit_is_refused(home):
    (home / "deck.txt").write_text("\n".join(f"A{number}" for number in range(100_000)))
    with pytest.raises(UserError, match="limit of 500"):
        read_deck(home)
