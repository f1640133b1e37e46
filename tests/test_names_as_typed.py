# ruff: noqa: RUF001 - the letters of other scripts are meant
import pytest

from companion.family.stats import family_records
from companion.messages.inputs import Heard
from companion.settings.file import load
from companion.understanding.names import names_said, strangers_in
from companion.validation import values
from companion.words.spelling import letters
from tests.rig.table import Table


@pytest.fixture
def settings(home):
    def read(players, child='""'):
        (path := home / "settings.toml").write_text(f"[table]\nplayers = {players}\n[house]\nchild = {child}\n")
        found, mistakes = load(path)
        assert mistakes == []
        return found

    return read


@pytest.mark.parametrize(
    "pair", ["मीना मोना", "はな ばな", "ハル パル", "ரவி ராவி", "রিনা রানা", "มานี มีนา", "ปู ปู่", "Таїса Таіса"]
)
def test_names_that_differ_in_a_mark_are_two_people(lexicon, pair):
    first, second = values.players(pair.split())
    table = Table("bomb", [second, first], cards=1)
    table.lose_a_round()
    assert [(each["name"], each["won"]) for each in family_records(table.store, lexicon)["players"]] == [
        (first, 1),
        (second, 0),
    ]


@pytest.mark.parametrize("pair", ["Zoë ZOE", "Μαρία ΜΑΡΙΑ", "Алёна Алена", "عُمَر عمر", "שָׂרָה שרה", "ﾊﾞﾅ バナ", "Ann❤️ Ann"])
def test_marks_that_writers_leave_out_make_no_difference(pair):
    first, second = pair.split()
    assert letters(first) == letters(second)


@pytest.mark.parametrize("name", ["मीना", "ரவி", "มานี"])
def test_a_typed_name_keeps_its_vowel_signs(lexicon, name):
    assert names_said(Heard(1, 1, {}, typed=name, transcript=name), [], lexicon) == {name: 1}
    assert strangers_in(f"{name} is joining", lexicon) == [name]


@pytest.mark.parametrize("name", ["山田\u3000太郎", "علی\u200cرضا", "Mary\xa0Jane"])
def test_a_name_may_hold_another_keyboards_space(name):
    assert letters(values.name(name)) == letters(name)


@pytest.mark.parametrize(
    "players",
    [
        '"Ann; Bob; Cy"', '["Ann, Bob, Cy"]', '["Ann; Bob; Cy"]', '"Ann, Bob and Cy"', '"Ann, Bob, and Cy"',
        '"Ann & Bob & Cy"', '"Ann、Bob、Cy"', '"1. Ann, 2. Bob, 3. Cy"', '"""\nAnn\nBob\nCy\n"""',
    ],
)  # fmt: skip
def test_players_in_one_piece_of_text(settings, players):
    found = settings(players)
    assert (found.options.players, found.warnings) == (("Ann", "Bob", "Cy"), ())


@pytest.mark.parametrize(("players", "name"), [('["Ann, Bob", "Cy"]', "Ann, Bob"), ('"Ann Bob Cy"', "Ann Bob Cy")])
def test_a_name_that_may_be_several_is_warned_of(settings, players, name):
    found = settings(players)
    assert found.options.players[0] == name
    assert f"line 2: '{name}' is seated as one player" in found.warnings[0]


@pytest.mark.parametrize(
    "child", ['"Alexander and Christopher"', '"Alexander; Christopher"', '["Alexander & Christopher"]']
)
def test_several_children_are_helped(settings, child):
    options = settings('["Alexander", "Christopher", "Cy"]', child).options
    assert list(map(options.helps, options.players)) == [True, True, False]


@pytest.mark.parametrize("players", ['["Mum and Dad", "Mum"]', '"Mum and Dad, Mum"'])
def test_a_team_is_one_player(settings, players):
    options = settings(players, child='"Mum and Dad"').options
    assert {player: options.helps(player) for player in options.players} == {"Mum and Dad": True, "Mum": False}
