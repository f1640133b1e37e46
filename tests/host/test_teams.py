"""Sharing a token in Dynamite."""

import pytest

from companion.family.stats import family_records
from companion.games.options import Board
from tests.rig.table import Table, known

FIVE = ["Rosie", "Tom", "Mum", "Dad", "Gran"]


def dynamite(players=FIVE):
    return Table("dynamite", players, board=Board.NO_BOARD)


def teams(table):
    return [set(side) for side in table.game.sides if len(side) > 1]


def test_the_table_chooses_its_team_and_they_take_turns_to_roll():
    (table := dynamite()).say("Rosie and Mum are a team")
    assert teams(table) == [{"Rosie", "Mum"}]
    table.luck.always["roll"] = 1
    for _ in range(9):
        table.press()
    assert [event["player"] for event in table.events("rolled")][::4] == ["Rosie", "Mum", "Rosie"]


def test_it_can_be_said_while_the_game_is_being_set_up():
    (table := Table(saved=known(*FIVE))).say("dynamite", "five", *FIVE, "Tom is playing with Gran", "no board")
    assert teams(table) == [{"Tom", "Gran"}]


@pytest.mark.parametrize("count", range(2, 13))
def test_any_number_share_four_tokens_evenly(count):
    table = Table()
    for label in ("Dynamite", f"{count} players", "Red", "No board"):
        table.choose(label)
    sizes = list(map(len, table.game.sides))
    assert (len(sizes), sum(sizes)) == (min(count, 4), count)
    assert max(sizes) - min(sizes) <= 1


def test_two_small_children_are_not_left_to_each_other():
    (table := Table("bomb", FIVE)).say("Rosie can't read", "Tom can't read", "stop for now", "yes")
    table.say("dynamite", "yes", "no board")
    assert teams(table) == [{"Rosie", "Gran"}]


def test_the_button_alone_makes_a_team():
    (table := dynamite()).hold()
    for label in ("Make a team", "Dad", "Gran"):
        table.choose(label)
    assert teams(table) == [{"Dad", "Gran"}]


def test_a_team_outlasts_a_power_cut_and_both_get_the_win(lexicon):
    (table := dynamite()).say("Rosie and Mum are a team")
    table.luck.rolls += [1]
    table.press()
    (table := table.restarted()).say("yes")
    while not table.game.winner:
        table.luck.always.update(roll=3 if table.game.roller.partners else 0, side=2)
        table.luck.always["side"] = (table.game.token("Rosie").tower + 3) % 4
        table.press()
    wins = {row["name"]: row["won"] for row in family_records(table.store, lexicon)["players"]}
    assert wins == {"Rosie": 1, "Mum": 1, "Tom": 0, "Dad": 0, "Gran": 0}
    assert {event["player"] for event in table.events("awarded")} == set(FIVE)


def test_a_latecomer_joins_a_team_and_a_token_outlasts_its_captain():
    table = dynamite(FIVE[:4])
    table.luck.rolls += [2]
    table.press()
    table.say("Gran wants to play", "yes", "Rosie is going to bed")
    if table.view.question:
        table.say("yes")
    assert table.places["Gran"] == "bridge 1"


def test_teams_wait_once_the_die_has_been_rolled():
    (table := dynamite(FIVE[:4])).press()
    table.say("Rosie and Mum are a team")
    assert teams(table) == []
    assert "next game" in table.lines[-1]


def test_teams_do_not_change_who_sits_where():
    (table := dynamite()).say("Rosie and Dad are a team")
    assert table.stage.last_players == table.restarted().stage.last_players == FIVE


def test_the_displays_name_whoever_is_to_roll():
    (table := dynamite()).say("Rosie and Mum are a team")
    table.luck.always["roll"] = 1
    for _ in range(4):
        table.press()
    assert (table.view.game.turn, table.view.game.tokens[0].team) == ("Mum", ("Rosie", "Mum"))


def test_two_names_are_a_team_only_when_the_box_has_asked_for_one():
    (table := Table("dynamite", ["Rosie", "Mum", "Tom"], board=Board.NO_BOARD)).say("Rosie and Mum")
    assert table.game.sides == (("Rosie",), ("Mum",), ("Tom",))
    table.say("make a team", "Rosie and Mum")
    assert table.game.sides == (("Rosie", "Mum"), ("Tom",))
