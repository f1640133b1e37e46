"""Dynamite with no board."""

import re
from statistics import mean

import pytest

from companion.games.dynamite import EXPLOSION
from companion.games.options import Board, Strength
from companion.messages.effects import Cue
from tests.rig.evenings import play_dynamite
from tests.rig.table import Table


@pytest.fixture
def table():
    """Ann starts on the red tower, and Bob on the green. The box keeps to its first wording."""
    return Table("dynamite", ["Ann", "Bob"], board=Board.NO_BOARD, brief=True)


def roll(table, *numbers):
    """What is said of the last."""
    table.luck.rolls = list(numbers)
    for _ in numbers:
        before = len(table.lines)
        table.press()
    return table.lines[before]


def plunge(table, side):
    table.luck.sides = [side]
    table.press()
    return table.lines[-2]


def test_a_move_tells_where_you_are_and_how_the_race_stands(table):
    assert roll(table, 2) == "2! The red bridge! You take the lead!"
    assert roll(table, 1) == "1! The green bridge! Ann is winning."
    assert roll(table, 1) == "1! Near the blue tower!"
    assert roll(table, 3) == "3! Safe on the yellow tower! You take the lead!"


def test_the_distance_is_told_in_full_until_it_has_been_learnt(table):
    assert roll(table, 1, 2, 1) == "1! The red bridge! 12 more to get home."
    assert roll(table, 3, 3) == "3! The blue bridge! 6 to go."


def test_the_way_home_is_what_must_still_be_rolled(table):
    assert roll(table, 3, 3, 3, 3, 2) == "2! Whoosh! The yellow bridge! Nearly home!"
    assert table.lines[-1].endswith("Roll 2 or 3 to win!")
    table.say("where am I")
    assert (
        table.lines[-1]
        == "Bob is on the yellow bridge, and needs 2 more. Ann is on the yellow bridge, and needs 2 more."
    )


def test_a_blast_that_breaks_the_way_home_says_so(table):
    roll(table, 3, 3, 3, 3, 2, EXPLOSION)
    assert plunge(table, side=1) == "That was the way home for Bob!"


def test_an_explosion_warns_a_leader_who_is_on_a_bridge_and_tells_their_fate(table):
    assert roll(table, 2, EXPLOSION).endswith("Hold tight, Ann!")
    assert plunge(table, side=1) == "Missed! Phew!"
    assert table.cues[-3:] == [Cue.DIE, Cue.PLUNGER, Cue.BANG]
    roll(table, EXPLOSION)
    assert plunge(table, side=0) == "Swim to the red tower, Ann!"
    assert table.cues[-3:] == [Cue.PLUNGER, Cue.BANG, Cue.PLANKS]


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_is_brief_and_varied_and_needs_no_pieces(seed):
    table = play_dynamite(Board.NO_BOARD, seed, robot=Strength.FAIR if seed > 3 else Strength.OFF)
    won_at = next(at for at, line in enumerate(table.lines) if re.search(r"wins?! [WG]|winner", line))
    story, throws = table.lines[1:won_at], table.game.rolls
    assert not re.search(r"piece|hole|\bside", " ".join(story))
    assert len(" ".join(story).split()) / throws < 10
    assert mean(story.count(line) for line in story if "!" in line) < 3


def test_its_rules_need_no_pieces_either(table):
    table.say("the rules")
    assert "first one home wins" in table.lines[-1]
    assert not re.search("piece|hole", table.lines[-1])
