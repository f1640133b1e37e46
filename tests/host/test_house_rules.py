from dataclasses import replace

import pytest

from companion.family.stats import family_records
from companion.games.dynamite import EXPLOSION
from companion.games.options import Board, Deck, Strength
from companion.messages.effects import Remember
from companion.messages.inputs import RuleChosen, Seated, Typed
from companion.words.deck import load_deck
from companion.words.puzzle import Face, Puzzle, Reason
from tests.rig.table import TICK, Table

TWO = ["Ann", "Bob"]


def play_out(table):
    while not table.game.winner:
        table.press()
        table.wait(130)


def test_every_rule_is_off_at_first_and_can_be_set_by_voice_or_button():
    table = Table()
    assert [rule.current for rule in table.view.rules] == ["All cards", "All", "Usual", *["Off"] * 8, "Normal", "Off"]
    for rule in table.view.rules:
        table.say("house rules", rule.label, rule.choices[1])
        assert (table.last("rule")["rule"], table.last("rule")["choice"]) == (rule.label, rule.choices[1])
        table.say(*["no"] * (1 + (rule.id == "child")))
        for answer in ("House rules", rule.label, rule.choices[-1], *["That's it"] * (1 + (rule.id == "child"))):
            table.choose(answer)
    assert all(rule.current == rule.choices[-1] for rule in table.view.rules)


def test_the_decks_go_from_easy_to_hard():
    ease = {card.letters: -place for place, card in enumerate(load_deck())}

    def dealt(deck):
        play_out(table := Table("bomb", TWO, deck=deck))
        return [ease[round["card"]] for round in table.events("fuse_lit")]

    assert min(dealt(Deck.EASY)) > max(dealt(Deck.NORMAL)) > min(dealt(Deck.NORMAL)) > max(dealt(Deck.HARD))


def test_a_small_deck_of_our_own_goes_round_again():
    play_out(table := Table("bomb", TWO, cards=4, deck=Deck.OWN, own_deck=("OO", "ING")))
    assert sorted(round["card"] for round in table.events("fuse_lit")) == ["ING", "ING", "OO", "OO"]


def test_every_holder_gets_the_shortest_turn():
    table = Table("bomb", TWO, shortest_turn=5)
    table.light(fuse=10)
    table.say("brick", at=9)
    table.wait_until(13.9)
    assert table.game.losers == ()
    table.wait(0.2)
    assert table.game.losers == ("Bob",)


def test_the_fuse_burns_slowly_for_the_child_and_nothing_shows_it():
    def round_with(child):
        table = Table("bomb", TWO, child=child)
        table.light(fuse=10)
        table.say("brick", at=4)
        table.say("price", at=8)
        table.wait_until(11.9)
        return table

    helped = round_with("bob")
    assert (helped.game.losers, round_with("").game.losers) == ((), ("Ann",))
    helped.wait(0.2)
    assert helped.lines == round_with("").lines


def test_with_lives_players_drop_out_until_one_is_left():
    table = Table("bomb", [*TWO, "Cy"], lives=2, cards=1, brief=True)
    for passes in (1, 0):
        table.lose_a_round(passes)
    assert "Bob is out." in table.lines
    assert (table.game.starter, table.view.game.score) == ("Cy", {"Ann": 2, "Bob": 0, "Cy": 2})
    for passes in (1, 2):
        table.lose_a_round(passes)
    assert table.last("won")["winner"] == "Cy"


def test_one_person_plays_the_robot_and_it_is_quicker_when_sharp(lexicon):
    def robot_takes(strength):
        table = Table(robot=strength)
        table.say("pass the bomb", "just me", "red")
        table.light(card="RIC", die=TICK, fuse=60)
        table.say("brick", at=1)
        table.say("trick", at=1.5)
        while table.holder == "Robot":
            table.wait(0.1)
        assert (len(table.words), table.lines[-2]) == (2, f"{table.words[1].title()}!")
        assert Puzzle(lexicon, "RIC", Face.TICK, ["brick"]).written(table.words[1]) is Reason.OK
        return table.now - table.lit_at

    assert robot_takes(Strength.SHARP) < robot_takes(Strength.FAIR) < robot_takes(Strength.GENTLE)


def test_the_robot_can_be_caught_and_is_still_the_robot_after_a_power_cut():
    table = Table("bomb", ["Ann"], robot=Strength.GENTLE)
    table.light(fuse=4)
    table.say("brick")
    table.wait(5)
    again = table.restarted()
    again.press()
    again.light(fuse=30)
    again.wait(10)
    assert (again.cards, again.holder) == ({"Ann": 0, "Robot": 1}, "Ann")


def test_the_robot_wins_dynamite_more_often_as_it_gets_sharper():
    def wins(strength):
        tables = [Table("dynamite", ["Ann"], seed=n, robot=strength, board=Board.NO_BOARD) for n in range(80)]
        for table in tables:
            play_out(table)
        return sum(table.game.winner == "Robot" for table in tables)

    assert wins(Strength.GENTLE) < wins(Strength.SHARP)


def test_undo_takes_back_the_robots_turn_too():
    table = Table("dynamite", ["Ann"], robot=Strength.FAIR, board=Board.WE_ROLL)
    table.luck.rolls, table.luck.sides = [EXPLOSION], [0]
    table.say("two")
    table.wait(10)
    assert table.last("blast")["side"] == 0
    table.say("undo that")
    table.wait(10)
    assert (table.game.roller.player, table.game.bridges, len(table.events("blast"))) == ("Ann", set(), 1)


def test_a_word_that_the_table_allowed_can_be_remembered():
    table = Table("bomb", TWO, use_own_words=True)
    table.light(fuse=10)
    table.say("zrick")
    table.press()
    table.wait(10)
    table.say("yes")
    assert Remember("zrick") in table.effects
    table.light()
    table.say("zrick")
    assert (table.words, table.listening.own_words) == (["zrick"], {"zrick"})


@pytest.mark.parametrize(
    "spelling", [["r i c"], ["romeo", "i for island", "charlie"], ["r i p", "no", "r i c"]], ids=" / ".join
)
def test_a_printed_card_is_spelled_and_confirmed(spelling):
    table = Table("bomb", TWO, deck=Deck.PRINTED)
    table.press()
    table.say(*spelling)
    assert table.last("asked")["question"].endswith("C, for camel. Is that right?")
    table.say("yes", "tick tack")
    table.wait(2)
    assert table.last("fuse_lit") == {"event": "fuse_lit", "card": "RIC", "die": "ticktack", "holder": "Ann"}


def test_a_printed_card_can_be_typed_or_left_to_the_box():
    table = Table("bomb", TWO, deck=Deck.PRINTED, fuse=(5, 5))
    table.press()
    for text in ("qqq", "12345", "é!", "Ж", "E E", "yes", "bomb"):
        table.clock.send(Typed(table.now, text))
    table.wait(2)
    assert (table.last("fuse_lit")["card"], table.last("fuse_lit")["die"]) == ("EE", "bomb")
    table.wait(10)
    table.press()
    table.press()
    table.wait(2)
    assert len(table.events("fuse_lit")) == 2


def test_after_the_bang_it_offers_a_word_that_would_have_worked(table, lexicon):
    table.light(card="RIC", die=TICK, fuse=20)
    table.say("price")
    table.wait(20)
    word = table.last("suggested")["word"]
    assert word in table.lines[-1]
    assert Puzzle(lexicon, "RIC", Face.TICK, ["price"]).written(word) is Reason.OK


def test_awards_and_records_count_only_words_that_stood():
    table = Table("bomb", TWO, cards=1)
    table.light(fuse=30)
    for at, said in [(3, "limerick"), (4.5, "brick"), (5, "electricity"), (7, "pass it back"), (9, "word fails")]:
        table.say(said, at=at)
    table.wait(30)
    assert "electricity" not in table.lines[-2]
    assert "Bob had the quickest answer, in 2 seconds." in table.lines[-2]
    records = family_records(table.store, table.stage.lexicon)
    assert records["players"][0] == {"name": "Bob", "played": 1, "won": 1, "words": 1}
    table.say("undo that")
    assert table.saved.play.words == ()


def test_the_screen_seats_players_and_sets_rules():
    table = Table()
    table.clock.send(Seated(table.now, ("Zoë", "Bob")))
    for rule, choice in (("lives", "2"), ("lives", "a million"), ("nonsense", "on")):
        table.clock.send(RuleChosen(table.now, rule, choice))
    for intent in ("play-bomb", "stands", "yes", "name:bob"):
        table.tap(intent)
    assert table.view.game.score == {"Bob": 2, "Zoë": 2}


def test_undo_gets_past_the_robot_to_the_last_persons_word():
    table = Table("bomb", ["Ann"], robot=Strength.SHARP)
    table.light()
    table.say("brick")
    table.wait(5)
    table.say("undo that")
    assert (table.holder, table.words) == ("Ann", [])


def test_house_rules_survive_a_power_cut_even_after_a_slip_of_the_thumb():
    house = {"deck": Deck.PRINTED, "child": "Bob", "shortest_turn": 3, "use_own_words": True}
    again = Table("bomb", TWO, **house).restarted()
    for answer in ("No", "Our last game"):
        again.choose(answer)
    assert {rule: getattr(again.stage.options, rule) for rule in house} == house


def test_the_shortest_turn_holds_after_a_vote():
    table = Table("bomb", TWO, shortest_turn=5)
    table.light(fuse=10)
    for at, said in [(3, "brick"), (5, "pass it back"), (9, "word stands")]:
        table.say(said, at=at)
    table.wait_until(13.9)
    assert (table.game.losers, table.holder) == ((), "Bob")


HOUSE = {"deck": Deck.EASY, "cards": 1, "shortest_turn": 3, "child": "Bob", "no_derivatives": True}


@pytest.fixture
def resumed():
    table = Table("bomb", TWO, **HOUSE).restarted()
    table.say("yes")
    return table


def test_a_resumed_game_shows_its_own_rules_and_keeps_them_for_a_rematch(resumed):
    shown = {rule.id: rule.current for rule in resumed.view.rules}
    assert [shown[rule] for rule in HOUSE] == ["Easy", "1 card", "3 seconds", "Bob", "On"]
    resumed.lose_a_round()
    resumed.say("play again")
    assert replace(resumed.saved, id="") == replace(Table("bomb", TWO, **HOUSE).saved, id="")


def test_a_resumed_games_rules_do_not_leak_into_a_new_one(resumed):
    resumed.say("quit the game", "yes", "pass the bomb", "yes")
    assert replace(resumed.saved, id="") == replace(Table("bomb", TWO).saved, id="")


def test_rules_are_set_by_id_too():
    table = Table()
    table.clock.send(RuleChosen(table.now, "deck", "easy"))
    assert table.last("rule") == {"event": "rule", "rule": "The deck", "choice": "Easy", "id": "deck", "value": "easy"}


def test_undo_in_the_robots_turn_takes_back_only_the_last_thing_done():
    table = Table("dynamite", ["Ann"], robot=Strength.FAIR, board=Board.WE_ROLL, instant_voice=False)
    table.say("two", "add a player", "someone new", "undo that")
    assert (table.game.players, table.game.bridges) == (("Ann", "Robot"), {0, 1})


def test_a_restart_does_not_make_a_shortening_or_a_stand_in_robot_into_a_rule():
    table = Table("bomb", ["Ann"])
    table.say("add a player", "someone new", "shorten the game", "one more")
    again = table.restarted()
    again.press()
    play_out(again)
    again.say("play again")
    assert (again.game.cards, again.game.players) == (13, ("Ann", "Red"))


@pytest.mark.parametrize(
    ("answer", "is_on"), [("turn it on", True), ("yes", True), ("turn it off", False), ("no", False)]
)
def test_a_rule_is_switched_in_everyday_words(answer, is_on):
    (table := Table("bomb", TWO, mixed=not is_on)).say("house rules", "mixed game", answer)
    assert (table.stage.options.mixed, table.events("volume")) == (is_on, [])


@pytest.mark.parametrize("text", ["stop helping Ann", "no more helping hand for Ann", "take away Ann's helping hand"])
def test_one_player_gives_up_a_helping_hand(text):
    (table := Table("bomb", TWO, child="Ann, Bob")).say(text)
    assert table.stage.options.child == "Bob"


def test_the_box_is_brief_when_it_is_told_that_it_talks_too_much():
    (table := Table("bomb", TWO)).say("stop talking so much")
    assert table.stage.options.brief


def test_a_helping_hand_is_offered_to_those_who_are_playing():
    table = Table("bomb", ["Ann", "Bob", "Cy"])
    table.say("Bob is going to bed", "Sam wants to play", "yes", "house rules", "helping hand")
    assert table.last("asked")["choices"] == ["Off", "Ann", "Cy", "Sam", "Never mind"]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("dynamite", ["The robot", "Keep it brief"]),
        (
            "categories",
            [
                "The categories",
                "Game length",
                "Lives",
                "Shortest turn",
                "Helping hand",
                "Fair contest",
                "The robot",
                "Hearing",
                "Keep it brief",
            ],
        ),
    ],
)
def test_a_game_offers_only_its_own_rules(game, rules):
    table = Table(game, TWO)
    table.clock.send(RuleChosen(table.now, "deck", "easy"))
    table.say("house rules")
    assert table.last("asked")["choices"][:-1] == [rule.label for rule in table.view.rules] == rules
    assert table.events("rule") == []


@pytest.mark.parametrize(
    ("said", "rule", "value"),
    [
        ("can you make it fairer", "fair", "on"),
        ("let's have a fair contest", "fair", "on"),
        ("turn the mixed game on", "mixed", "on"),
        ("turn off lives", "lives", "off"),
        ("can we play without the robot", "robot", "off"),
    ],
)
def test_some_rules_can_be_asked_for_by_name(said, rule, value):
    (table := Table("bomb", ["Ann", "Bob"], lives=2, robot=Strength.FAIR)).say(said)
    assert [(each["id"], each["value"]) for each in table.events("rule")] == [(rule, value)]


def test_it_says_which_rules_are_on():
    (table := Table()).say("which house rules are on")
    assert "We have no house rules on." in table.lines
    table.say("turn on lives", "two", "that's it", "what rules are we using")
    assert "Lives: 2 lives." in table.lines[-2:]
