"""Greetings, records and awards."""

from itertools import pairwise
from random import Random

import pytest

from companion.english.records import NO_RECORDS
from companion.games.options import Board
from tests.rig.table import Table

TWO = ["Ann", "Bob"]


def game(*words, after=None, players=TWO, last_at=10):
    """One card, which is taken by whoever is next after the words."""
    table = Table("bomb", players, cards=1, saved=after.store if after else ())
    table.light(fuse=30)
    for number, word in enumerate(words, 1):
        table.say(word, at=last_at * number / len(words))
    table.wait_until(35)
    return table


def awards(table):
    return {event["player"]: event["text"] for event in table.events("awarded")}


def test_the_greeting_says_one_true_thing():
    first = game("brick")
    second = game("brick", after=first)
    third = game(after=second)
    fourth = game("brick", after=third)
    assert [table.restarted().lines[0] for table in (first, second, third, fourth)] == [
        "Hello! Ann won last time.",
        "Hello! Ann has won 2 in a row.",
        "Hello! Bob won last time.",
        "Hello! Ann is champion.",
    ]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("who won last time?", "Ann won our last game of Pass the Bomb."),
        ("how many have I won?", "Ann has won 1 game and Bob none yet."),
        ("how many has Ann won?", "Ann has won 1 game out of 1. Ann's longest word is tricycle."),
        (
            "what are the records?",
            "Most wins: Ann, with 1. Longest word: tricycle, by Ann. Most answers in a game: Ann, with 2.",
        ),
    ],
)
def test_questions_about_the_past_are_answered_in_any_scene(asked, answer):
    played = game("tricycle", "brick", "rice")
    mid_round = Table("bomb", TWO, saved=played.store)
    mid_round.light()
    for table in (played, played.restarted(), mid_round):
        table.say(asked)
        assert table.last("command")["intent"] == "records"
        assert answer in table.lines[-2:]


def test_there_are_no_records_at_first():
    (table := Table()).say("what are the records")
    assert NO_RECORDS in table.lines


def test_a_win_that_is_undone_is_no_record():
    (table := game("brick")).say("undo", "who won last time")
    assert table.lines[-1] == NO_RECORDS


def test_awards_are_for_what_happened():
    table = game("brick", "rice", "tricycle", "cricket", "apricot", last_at=29.5)
    assert awards(table) == {"Ann": "Ann gave the most answers: 3.", "Bob": "Bob thought of cricket."}
    again = game("brick", "rice", "tricycle", "cricket", "apricot", last_at=29.5, after=table)
    assert awards(again)["Ann"] == "Ann had the closest escape, with less than a second to spare."


def test_a_personal_best():
    table = game("tricycle", "cricket", "brick", after=game("tricycle", "rice", "brick"))
    assert awards(table)["Bob"] == "A personal best for Bob: the word cricket."


@pytest.mark.parametrize("kind", ["bomb", "categories", "dynamite"])
def test_everyone_always_gets_an_award_and_never_the_same_twice_running(kind):
    random, players, store, given = Random(0), ["Ann", "Bob", "Cy", "Di"], (), []
    for seed in range(5):
        table = Table(kind, players, saved=store, seed=seed, cards=2, board=Board.NO_BOARD)
        while not table.game.winner:
            table.press() if kind == "dynamite" else table.lose_a_round(passes=random.randrange(3))
        store = table.store
        given.append({event["player"]: event["award"] for event in table.events("awarded")})
    assert all(sorted(each) == players for each in given)
    assert all(before[player] != after[player] for before, after in pairwise(given) for player in players)


def test_a_record_is_named_but_not_with_the_loss():
    table = Table("bomb", TWO, saved=game("brick").store)
    table.light(fuse=10)
    table.say("tricycle")
    table.wait(20)
    assert "record" not in " ".join(table.lines)
    table.light()
    assert table.lines[-1].startswith("A record word, Ann!")


def test_a_record_in_the_last_round_is_an_award():
    assert awards(game("tricycle", after=game("brick")))["Ann"] == "Ann set a family record, with the word tricycle."


def test_a_word_that_is_not_for_children_sets_no_record():
    table = game("fratricide", after=game("brick"))
    table.say("what are the records")
    assert "Longest word: brick" in table.lines[-2]
    assert "fratricide" not in " ".join(table.lines)


def test_after_a_tie_break_the_score_says_who_won():
    table = Table("bomb", ["Ann", "Bob"], cards=2)
    table.lose_a_round()
    table.lose_a_round(passes=1)
    table.lose_a_round()
    table.say("what's the score")
    assert "Ann won. Ann and Bob: 1 card." in table.lines[-2:]


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("who won pass the bomb last time", "Ann won our last game of Pass the Bomb."),
        ("do you remember who won Dynamite last time", "We haven't finished a game of Dynamite yet."),
        ("what is the longest word", "Longest word: tricycle, by Ann."),
        ("what's Ann's record", "Ann has won 1 game out of 1. Ann's longest word is tricycle."),
    ],
)
def test_a_question_about_one_game_word_or_person_gets_just_that(asked, told):
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.light(fuse=10)
    table.say("tricycle")
    table.wait(10)
    (next_day := table.restarted()).say(asked)
    assert told in next_day.lines[-2:]
