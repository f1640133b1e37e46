"""A short, seeded run of scripts/stress.py."""

from itertools import islice
from random import Random

import pytest

from companion.games.options import Board
from scripts import stress
from tests.rig.box import LiveBox
from tests.rig.players import play_aloud
from tests.rig.table import Table

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("trial", "amount"), [(stress.random_games, 100), (stress.kills, 8), (stress.unplugs, 2)])
def test_it_survives(trial, amount):
    assert trial(amount, Random(1)).startswith(str(amount))


def test_the_players_of_a_soak_can_pass_the_bomb(room):
    """The soak itself takes ten minutes to tell a leak from caches filling, so it is run by hand."""
    with LiveBox("bomb", "--players", "Ann,Bob", wired=True) as box:
        box.deal_next("IN", "ticktack", 600)
        assert any(box.events("accepted") for _ in islice(play_aloud(room, box, Random(1)), 10))


@pytest.mark.parametrize("game", ["bomb", "dynamite"])
def test_the_check_notices_a_lost_result(game):
    table = Table(game, stress.PLAYERS, board=Board.BOX_ROLLS)
    stale = table.saved
    table.lose_a_round()
    announced = table.events("bang") + table.events("rolled")
    stress.check_nothing_lost(None, announced, stress.restored(table.saved))
    with pytest.raises(AssertionError):
        stress.check_nothing_lost(None, announced, stress.restored(stale))
