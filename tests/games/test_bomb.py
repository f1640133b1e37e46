from hypothesis import given
from hypothesis import strategies as st

from companion.games.bomb import Bomb, Phase

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
names = st.sampled_from(NAMES)
moves = st.one_of(
    st.just(lambda game: game.light()),
    st.just(Bomb.bang),
    st.just(Bomb.pass_back),
    st.sampled_from(["brick", "price", None]).map(lambda word: lambda game: game.pass_on(word)),
    st.booleans().map(lambda stands: lambda game: game.vote(stands=stands)),
)
comings_and_goings = st.one_of(
    names.map(lambda name: lambda game: game.join(name)),
    names.map(lambda name: lambda game: game.leave(name)),
    names.map(lambda name: lambda game: game.lose(name)),
    st.integers(0, 3).map(lambda left: lambda game: game.shorten(left)),
)
games = st.builds(lambda count, cards: Bomb.new(NAMES[:count], cards), st.integers(2, 5), st.integers(1, 6))
games_with_lives = st.builds(lambda game, lives: Bomb.new(game.players, lives=lives), games, st.integers(1, 3))


def lit(players=NAMES[:3], cards=13):
    return Bomb.new(players, cards).light()


def after_losses(*losers, players=NAMES[:3], cards):
    game = Bomb.new(players, cards)
    for loser in losers:
        game = game.lose(loser)
    return game


@given(games | games_with_lives, st.lists(moves | comings_and_goings, min_size=30, max_size=120))
def test_invariants_hold_and_the_game_can_always_be_finished(game, script):
    for move in script:
        game = move(game)
        assert game.starter in game.contenders
        assert set(game.contenders) <= set(game.players)
        if now := game.round:
            assert now.holder in game.contenders
            assert len(set(now.said)) == len(now.said)
            assert not now.challenged or now.holder == now.latest.speaker
    for _ in range(game.cards + 4 * len(NAMES)):
        game = game.light().bang().vote(stands=True)
    assert game.phase is Phase.OVER
    assert game.winner in game.players


@given(games, st.lists(moves, min_size=30, max_size=200))
def test_each_card_is_one_penalty_and_fewest_wins(game, script):
    for move in script:
        game = move(game)
        assert sum(game.score.values()) == min(len(game.losers), game.cards)
        assert game.winner is None or game.score[game.winner] == min(game.score.values())


@given(moves | comings_and_goings)
def test_a_won_game_never_changes(move):
    won = after_losses("Bob", players=NAMES[:2], cards=1)
    assert move(won) is won


def test_the_holder_at_the_bang_takes_the_card_and_starts():
    game = lit().pass_on("brick").pass_on("price").bang()
    assert (game.score, game.starter) == ({"Ann": 0, "Bob": 0, "Cy": 1}, "Cy")


def test_there_is_nothing_to_pass_back_before_a_word_or_after_its_vote():
    assert (game := lit()).pass_back() is game
    assert (game := game.pass_on("brick").pass_back().vote(stands=True)).pass_back() is game


def test_tie_break_losers_drop_out_with_no_card():
    game = after_losses("Bob", players=NAMES[:4], cards=1)
    assert (game.tied, game.starter) == (("Ann", "Cy", "Di"), "Cy")
    game = game.light().pass_on("one").pass_on("only").pass_on("tone").bang()
    assert (game.losers[-1], game.tied, game.starter) == ("Cy", ("Ann", "Di"), "Di")
    game = game.light().bang()
    assert (game.winner, sum(game.score.values())) == ("Ann", 1)


def test_the_last_loser_starts_the_tie_break_if_still_in():
    assert after_losses("Ann", "Bob", players=NAMES[:2], cards=2).starter == "Bob"


def test_neither_joining_late_nor_slipping_out_pays():
    game = after_losses("Ann", "Ann", "Bob", cards=13)
    assert game.join("Di").score["Di"] == 2
    assert game.leave("Ann").join("Ann").score["Ann"] == 2
