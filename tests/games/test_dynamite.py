from random import Random

from hypothesis import given
from hypothesis import strategies as st

from companion.games.dynamite import DIE, EXPLOSION, Dynamite, Token

NAMES = ("Ann", "Bob", "Cy", "Di")
games = st.builds(lambda n, towers: Dynamite.new(NAMES[:n], towers[:n]), st.integers(2, 4), st.permutations(range(4)))
rolls = st.integers(1, 3) | st.tuples(st.integers(0, 3), st.sets(st.integers(0, 15)))


def board(bridges, ann=0, bob=0):
    return Dynamite((Token("Ann", 0, ann), Token("Bob", 2, bob)), frozenset(bridges))


def walked(game, number):
    """The rulebook, one step at a time, as a check on the game's arithmetic."""
    token, bridges = game.roller, set(game.bridges)
    progress = token.progress
    while progress < 16:
        slot = (4 * token.home + progress) % 16
        if slot not in bridges:
            if number == 0:
                break
            bridges.add(slot)
            number -= 1
        progress += 1
    return progress, bridges


@given(games, st.lists(rolls, min_size=10, max_size=80))
def test_invariants(game, script):
    for roll in script:
        if game.winner:
            assert game.build(1) is game.blast(0) is game
            break
        before = game
        if isinstance(roll, int):
            game = game.build(roll)
            assert (game.token(before.roller.player).progress, game.bridges) == walked(before, roll)
            assert sum(a != b for a, b in zip(before.tokens, game.tokens, strict=True)) == 1
        else:
            side, lucky = roll
            game = game.blast(side, {slot for slot in lucky & game.bridges if slot // 4 == side})
            assert game.bridges == {slot for slot in before.bridges if slot // 4 != side or slot in lucky}
            for was, token in zip(before.tokens, game.tokens, strict=True):
                stays = was.slot is None or was.slot in game.bridges
                assert token == was if stays else (token.slot, token.tower) == (None, was.tower)
            assert game.winner is None
        assert all(token.slot is None or token.slot in game.bridges for token in game.tokens)


@given(games, st.integers())
def test_every_game_ends(game, seed):
    random = Random(seed)
    for _ in range(2000):
        roll = random.choice(DIE)
        game = game.blast(random.randrange(4)) if roll == EXPLOSION else game.build(roll)
        if game.winner:
            break
    assert game.winner in game.players


def test_filling_a_gap_carries_you_over_the_bridge_beyond_and_the_surplus_goes_there():
    game = board({1, 2, 3, 4}).build(2)
    assert (game.token("Ann").slot, game.bridges) == (5, {0, 1, 2, 3, 4, 5})


def test_the_last_slot_of_a_side_puts_you_on_the_tower_where_you_are_safe():
    game = board({0}, ann=1).build(3).blast(0)
    assert (game.token("Ann").slot, game.token("Ann").tower) == (None, 1)


def test_tokens_share_a_piece_and_fall_together():
    game = board({0, 1}, ann=2, bob=10).blast(0, survivors={0})
    assert [(token.slot, token.tower) for token in game.tokens] == [(None, 0), (None, 0)]


def test_nothing_is_built_past_your_own_tower():
    game = board({12, 13, 14}, ann=15).build(3)
    assert (game.winner, game.bridges) == ("Ann", {12, 13, 14, 15})


def test_a_path_that_others_finished_still_needs_a_number():
    game = board(range(8, 16), ann=9)
    assert game.winner is game.blast(0).winner is None
    assert game.build(1).winner == "Ann"


def test_a_piece_that_is_not_there_cannot_survive():
    assert (game := board({0})).blast(0, survivors={1}) is game
