import pytest

from companion.english.family import OFFER_A_FAIR_CONTEST
from companion.messages.records import Memory
from tests.rig.contest import wins_of
from tests.rig.table import Table

KNOWS_THE_GAME = Memory(lessons=frozenset({"bomb:*", "any:too-young"}))


def rosie_loses(table, games):
    for _ in range(games):
        table.lose_a_round()
        table.say("play again")


def test_it_is_offered_once_when_someone_keeps_losing_and_then_lasts():
    table = Table("bomb", ["Rosie", "Mum"], cards=1, memory=KNOWS_THE_GAME)
    rosie_loses(table, 2)
    assert table.view.question == ""
    rosie_loses(table, 1)
    assert table.view.question == OFFER_A_FAIR_CONTEST
    table.say("yes")
    assert table.restarted().stage.options.fair


def test_a_no_is_not_asked_again():
    table = Table("bomb", ["Rosie", "Mum"], cards=1, memory=KNOWS_THE_GAME)
    rosie_loses(table, 3)
    table.say("no")
    rosie_loses(table, 2)
    assert [event["question"] for event in table.events("asked")].count(OFFER_A_FAIR_CONTEST) == 1


@pytest.mark.parametrize("digression", [["what's the score"], ["wait", "carry on"], ["house rules", "never mind"]])
def test_the_offer_outlasts_a_digression(digression):
    table = Table("bomb", ["Rosie", "Mum"], cards=1, memory=KNOWS_THE_GAME)
    rosie_loses(table, 3)
    table.say(*digression, "yes")
    assert table.stage.options.fair


def test_an_offer_that_is_not_answered_returns_with_the_next_game():
    table = Table("bomb", ["Rosie", "Mum"], cards=1, memory=KNOWS_THE_GAME)
    rosie_loses(table, 3)
    table.say("ready")
    table.wait(70)
    (next_day := table.restarted()).say("pass the bomb", "yes")
    assert next_day.view.question == OFFER_A_FAIR_CONTEST


def test_a_no_outlasts_a_power_cut():
    table = Table("bomb", ["Rosie", "Mum"], cards=1, memory=KNOWS_THE_GAME)
    rosie_loses(table, 3)
    table.say("no")
    (next_day := table.restarted()).say("no", "pass the bomb", "yes")
    assert (bool(next_day.events("started")), next_day.view.question) == (True, "")


@pytest.mark.slow
def test_the_slowest_player_wins_only_in_a_fair_contest():
    seconds = {"Ann": 2, "Bob": 4, "Rosie": 9}
    assert wins_of(seconds, 10)["Rosie"] == 0
    assert min(wins_of(seconds, 45, fair=True).values()) >= 9
