"""A short, seeded run of scripts/stress.py."""

from random import Random

import pytest

from companion.games.options import Board
from scripts import stress
from tests.rig.table import Table

pytestmark = pytest.mark.slow


# Memory rises for the first few minutes while caches fill, so a shorter soak cannot tell that from a leak.
@pytest.mark.parametrize(
    ("trial", "amount"), [(stress.random_games, 100), (stress.kills, 8), (stress.unplugs, 2), (stress.soak, 10)]
)
def test_it_survives(trial, amount):
    assert trial(amount, Random(1)).startswith(str(amount))


@pytest.mark.parametrize("game", ["bomb", "dynamite"])
def test_the_check_notices_a_lost_result(game):
    table = Table(game, stress.PLAYERS, board=Board.BOX_ROLLS)
    stale = table.saved
    table.lose_a_round()
    announced = table.events("bang") + table.events("rolled")
    stress.check_nothing_lost(None, announced, stress.restored(table.saved))
    with pytest.raises(AssertionError):
        stress.check_nothing_lost(None, announced, stress.restored(stale))
