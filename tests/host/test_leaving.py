"""Leaving is not losing: every way of stopping keeps the game, its rules and what can be undone."""

from random import Random

import pytest

from companion.english import common
from companion.games.dynamite import EXPLOSION
from companion.games.options import Board, Deck, Strictness
from companion.host.table.house_rules import rule_ids
from companion.messages.effects import Save
from companion.messages.events import Quit
from companion.messages.inputs import RuleChosen
from companion.messages.records import Memory
from tests.rig.seeds import for_seeds
from tests.rig.table import Table

PLAYERS = ("Ann", "Bob", "Cy")
ONE_LOST = {"Ann": 1, "Bob": 0, "Cy": 0}
WAYS_TO_STOP = (
    "switch off", "save and quit", "save it and turn off", "time for bed", "we're done", "I quit", "stop playing",
    "let's play something else", "let's play dynamite instead", "good night", "stop for now",
    "save and end the game", "quit the game for now", "end the game for tonight", "quit the game but keep it",
)  # fmt: skip


@pytest.fixture
def table():
    table = Table("bomb", PLAYERS)
    table.lose_a_round()
    return table


@pytest.mark.parametrize("said", WAYS_TO_STOP)
@pytest.mark.parametrize("before", [[], ["save the game"], ["ready"]], ids=["between rounds", "saved", "mid-fuse"])
def test_every_way_to_stop_keeps_the_game(table, before, said):
    table.say(*before, said, "yes")
    assert (len(table.events("stopped")), table.events("quit")) == (1, [])
    tomorrow = table.restarted()
    tomorrow.say("yes")
    assert tomorrow.cards == ONE_LOST


def test_the_button_alone_stops_for_now_and_comes_back(table):
    table.hold()
    for choice in ("Stop for now", "Yes", "Our last game"):
        table.choose(choice)
    assert table.last("resumed")["cards"] == ONE_LOST


@pytest.mark.parametrize("said", ["time for bed", "abandon the game", "start again"])
def test_a_drastic_request_does_not_confirm_itself(table, said):
    table.say(said, said, said)
    assert table.events("stopped") + table.events("quit") == []


@pytest.mark.parametrize("said", ["time for bed", "abandon the game", "start again"])
def test_a_drastic_question_lapses(table, said):
    table.say(said)
    table.wait(15)
    table.say("yes")
    assert table.events("stopped") + table.events("quit") == []


@pytest.mark.parametrize("said", ["I quit", "abandon the game"])
@pytest.mark.parametrize("presses", [1, 2, 3])
def test_presses_meant_as_passes_end_nothing_and_the_fuse_then_waits(table, said, presses):
    table.light(fuse=10)
    table.say(said)
    for _ in range(presses):
        table.press()
    table.wait(120)
    assert (table.events("stopped") + table.events("quit"), table.view.question) == ([], common.PAUSED)
    assert table.cards == ONE_LOST


@pytest.mark.parametrize("after_a_restart", [False, True])
def test_undo_brings_back_an_abandoned_game(table, after_a_restart):
    table.say("abandon the game", "yes")
    assert table.saved.is_abandoned
    table = table.restarted() if after_a_restart else table
    table.say("undo")
    assert (table.cards, table.saved.is_abandoned, len(table.saved_games)) == (ONE_LOST, False, 1)


def test_a_game_can_be_started_over_from_a_paused_round(table):
    table.light()
    table.say("pause game", "start over", "yes")
    assert not any(table.cards.values())
    table.say("undo")
    assert table.cards == ONE_LOST


@pytest.mark.parametrize("after_a_restart", [False, True])
def test_undo_brings_back_a_game_that_was_started_again(table, after_a_restart):
    table.say("start again", "yes")
    if after_a_restart:
        table = table.restarted()
        table.say("yes")
    assert not any(table.cards.values())
    table.say("undo")
    assert table.cards == ONE_LOST
    assert [game.is_abandoned for game in table.saved_games] == [True, False]


@pytest.mark.parametrize("after_a_restart", [False, True])
def test_each_kind_of_game_waits_until_it_is_chosen(table, after_a_restart):
    table.say("play dynamite instead", "yes", "same players", "no board", "roll")
    board = table.game
    if after_a_restart:
        table = table.restarted()
        table.say("no")
    else:
        table.say("stop for now", "yes")
    table.say("pass the bomb", "yes")
    assert table.cards == ONE_LOST
    table = table.restarted("dynamite")
    table.say("yes")
    assert (table.game, len(table.saved_games)) == (board, 2)


def test_a_game_that_is_passed_over_is_offered_later_and_can_be_abandoned_from_the_offer(table):
    table = table.restarted(cards=1)
    table.say("no", "pass the bomb", "same players")
    table.lose_a_round()
    table.lose_a_round()
    table = table.restarted("bomb")
    assert table.view.question == "Shall we carry on with our game of Pass the Bomb?"
    table.say("abandon it", "yes", "pass the bomb")
    assert table.view.question.startswith("Same players")


@pytest.mark.parametrize(
    ("said", "reply"), [("save the game", common.SAVED), ("play again", common.offer_resume("Pass the Bomb"))]
)
def test_no_new_game_starts_unasked_over_one_that_was_just_kept(table, said, reply):
    table.say("stop for now", "yes", said)
    assert (reply in table.lines[-2:], len(table.saved_games)) == (True, 1)


def test_asking_to_save_a_finished_game_starts_no_other():
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.lose_a_round()
    table.say("save the game")
    assert (table.lines[-2], len(table.events("started"))) == (common.NO_GAME_TO_SAVE, 1)


@pytest.mark.parametrize("said", [["never mind"], ["dynamite", "never mind"]])
def test_a_game_that_was_not_turned_down_at_power_on_is_offered_when_it_is_chosen(table, said):
    table = table.restarted()
    table.say(*said, "pass the bomb", "yes")
    assert table.cards == ONE_LOST


@pytest.mark.parametrize(("day", "winner"), [("2026-01-01", "Ann"), ("2026-01-02", "Bob")])
def test_the_penalty_that_ended_a_game_can_be_changed_after_a_restart_on_the_same_day(day, winner):
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.lose_a_round()
    table = table.restarted(day=day)
    table.say("change the loser", "Bob")
    assert [game.names[game.winner] for game in table.saved_games] == [winner]


def test_rules_changed_after_the_last_move_outlast_a_restart(table):
    table.say("easier cards", "give Cy a helping hand", "save the game")
    for rule, value in {"shortest_turn": "5", "strictness": "kind", "brief": "on", "lives": "2"}.items():
        table.clock.send(RuleChosen(table.now, rule, value))
    rules = table.stage.options
    table = table.restarted()
    table.say("yes")
    assert (table.stage.options, rules.deck, rules.child) == (rules, Deck.EASY, "Cy")
    assert table.last("resumed")["rules"].items() >= {"deck": "easy", "child": "Cy", "shortest_turn": "5"}.items()


def test_a_resumed_game_hears_as_strictly_as_today_s_settings_say_unless_the_table_chose(table):
    table = table.restarted(strictness=Strictness.KIND)
    table.say("yes")
    assert table.stage.options.strictness is Strictness.KIND
    table.clock.send(RuleChosen(table.now, "strictness", "strict"))
    for _ in range(2):
        table = table.restarted(strictness=Strictness.KIND)
        table.say("yes")
        assert table.stage.options.strictness is Strictness.STRICT


def test_the_started_event_gives_the_rules():
    rules = Table("bomb", PLAYERS, deck=Deck.HARD, lives=2).last("started")["rules"]
    assert (rules["deck"], rules["lives"], rules["robot"]) == ("hard", "2", "off")


def test_the_last_penalty_can_be_undone_after_a_restart(table):
    table = table.restarted()
    table.say("yes", "undo")
    assert not any(table.cards.values())


def test_the_last_penalty_can_be_given_to_someone_else_after_a_restart(table):
    table.say("Cy is going to bed")
    table = table.restarted()
    table.say("yes", "change the loser", "Bob")
    assert table.cards == {"Ann": 0, "Bob": 1}


@pytest.mark.parametrize(("day", "tally"), [("2026-01-01", ["Wins today: Bob 2."]), ("2026-01-02", [])])
def test_wins_today_outlast_a_restart_but_not_the_day(day, tally):
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.lose_a_round()
    table = table.restarted("bomb", cards=1, day=day)
    table.say("same players")
    table.lose_a_round()
    assert [line for line in table.lines if "Wins today" in line] == tally


def test_undoing_a_leaving_gives_back_the_explosion_that_they_had_rolled():
    table = Table("dynamite", PLAYERS)
    table.luck.rolls = [EXPLOSION]
    table.say("roll", "Ann is going to bed")
    assert table.view.press == "Roll the die"
    table.say("undo")
    assert (table.game.roller.player, table.view.press) == ("Ann", "Push the plunger")


@pytest.mark.parametrize(("answer", "progress"), [("yes", 16), ("no", 0), ("never mind", 14)])
def test_a_token_put_on_its_own_tower_may_have_finished(answer, progress):
    table = Table("dynamite", ["Ann", "Bob"])
    for spot in ("spot:32", "spot:00"):
        table.say("fix the board", "a player", "Ann")
        table.tap(spot)
    table.say(answer)
    assert table.game.token("Ann").progress == progress


def test_a_word_that_ends_as_the_fuse_is_lit_took_as_long_as_it_took_to_say():
    table = Table("bomb", PLAYERS)
    table.light(fuse=10)
    table.say("brick", at=0)
    table.wait(11)
    assert [said.seconds for said in table.saved.play.words] == [0.5]


SAYINGS = (
    *WAYS_TO_STOP, *["yes"] * 8, "no", "no", "save the game", "pass the bomb", "dynamite", "categories", "same players",
    "carry on", "ready", "ready", "roll", "roll", "undo", "wait", "no board", "easier cards", "give Cy a helping hand",
    "abandon the game", "start again",
)  # fmt: skip


def standing(match):
    """A helping hand follows the person, and not the game."""
    return match.summary(), rule_ids(match.options, [rule for rule in match.house_rules if rule != "child"])


def do_anything(table, random):
    move = random.choices(["say", "press", "hold", "rule", "wait"], [24, 4, 1, 2, 3])[0]
    if move == "say":
        table.say(random.choice(SAYINGS))
    elif move == "rule":
        table.clock.send(RuleChosen(table.now, *random.choice([("shortest_turn", "5"), ("strictness", "kind")])))
    elif move == "wait":
        table.wait(random.choice([15, 70, 3600]))
    else:
        getattr(table, move)()


def every_game_on_offer(table):
    for kind in ("bomb", "dynamite", "categories"):
        while (table := table.restarted(kind, strictness=Strictness.NORMAL, brief=False)).view.question.startswith(
            "Shall we carry on"
        ):
            table.say("yes")
            yield standing(table.lobby.match)
            table.say("abandon the game", "yes")


@for_seeds(20)
def test_nothing_but_a_confirmed_abandoning_loses_a_game_or_a_rule(seed):
    random, options = Random(seed), {"stay_on": True, "board": Board.NO_BOARD, "cards": 5}
    options |= {"strictness": Strictness.NORMAL, "brief": False}  # which a resumed game takes from today's settings
    table = Table(random.choice(["bomb", "dynamite"]), PLAYERS, seed=seed, **options)
    as_left = {table.lobby.match.id: standing(table.lobby.match)}  # each game as the table last saw it, by its id
    for step in range(80):
        if random.random() < 0.06:
            table = table.restarted(seed=step, **options)
        question, seen = table.view.question, len(table.effects)
        do_anything(table, random)
        if question in (common.REALLY_ABANDON, common.REALLY_RESTART) and Quit() in table.effects[seen:]:
            del as_left[next(effect.records[-1].id for effect in table.effects[seen:] if isinstance(effect, Save))]
        if table.view.game:
            as_left[table.lobby.match.id] = standing(table.lobby.match)
    unfinished = [game for game in as_left.values() if game[0]["winner"] is None]
    assert sorted(every_game_on_offer(table), key=repr) == sorted(unfinished, key=repr)


def test_one_tap_does_not_switch_the_box_off():
    table = Table()
    table.tap("quit", phone="a")
    assert common.GOODBYE not in table.lines
    table.tap("yes", phone="a")
    assert common.GOODBYE in table.lines


def test_a_rematch_from_the_lobby_keeps_the_rules_but_for_those_changed_since():
    table = Table("bomb", ["Ann", "Bob"], cards=1, shortest_turn=8).restarted()
    table.say("yes")
    table.lose_a_round()
    table.say("no")
    table.clock.send(RuleChosen(table.now, "deck", "easy"))
    table.say("play again")
    rules = table.last("started")["rules"]
    assert (rules["cards"], rules["shortest_turn"], rules["deck"]) == ("1", "8", "easy")


def test_lessons_from_a_round_that_was_stopped_are_not_given_again():
    table = Table("bomb", PLAYERS, memory=Memory())
    table.light()
    table.say("time for bed", "yes")
    assert not table.restarted().stage.family.is_first_time("bomb", "answer")


def test_one_undo_takes_back_two_people_who_joined_together(table):
    table.say("Sam and Lucy want to play", "yes", "yes")
    assert len(table.game.players) == 5
    table.say("undo")
    assert table.game.players == PLAYERS
