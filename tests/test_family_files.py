import pytest

from companion.errors import UserError
from companion.settings.family import read_deck, read_words, remember_word


def test_words_are_read_as_people_write_them_and_added_to(home):
    (home / "words.txt").write_text("# ours\r\nGrümpkin\r\n\r\n1. Snuggle-bug, wibble  # Dad's\r\n", "utf-16")
    remember_word(home, "zrick")
    assert read_words(home) == {"grumpkin", "snugglebug", "wibble", "zrick"}
    assert "# Dad's" in (home / "words.txt").read_text()


def test_our_own_deck_can_start_from_the_printed_list(home, cli):
    (home / "deck.txt").write_text(cli("deck")[1] + "oo, Ing\n")
    assert (len(read_deck(home)), read_deck(home)[-2:]) == (112, ("OO", "ING"))


@pytest.mark.parametrize(("line", "cause"), [("QQQ", "no common answer"), ("R I C", "no spaces"), ("A1", "letters")])
def test_a_bad_card_is_named_with_its_line(home, line, cause):
    (home / "deck.txt").write_text(f"ING\n{line}\n")
    with pytest.raises(UserError, match=f"deck.txt, line 2: .*{cause}"):
        read_deck(home)
