"""Teaching once, and what the box finds to say about play."""

import re
from itertools import pairwise

from companion.english import bomb, fuse
from companion.games.options import Board, Strength
from companion.messages.effects import Cue
from companion.messages.records import Memory
from tests.rig.table import TICK, Table


def beginners():
    (table := Table(memory=Memory())).say("pass the bomb", "two", "red", "nobody")
    return table


def times_said(table, text):
    return sum(text in line for line in table.lines)


def test_a_first_game_offers_a_practice_round_that_nobody_loses():
    table = beginners()
    assert table.last("asked")["question"] == fuse.PRACTISE
    table.say("yes please")
    table.wait(40)
    assert Cue.BANG in table.cues
    assert table.cards == {"Red": 0, "Blue": 0}


def test_each_face_and_tone_is_explained_once_in_a_family_s_life():
    (table := beginners()).say("no")
    for _ in range(2):
        table.light(die=TICK)
        table.say("apple")
        table.wait(40)
    (next_day := table.restarted()).say("yes")
    next_day.light(die=TICK)
    next_day.say("apple")
    for lesson in (bomb.FACE_LESSONS[TICK], fuse.TONES[Cue.WRONG], fuse.HOW_TO_PASS):
        assert (times_said(table, lesson), times_said(next_day, lesson)) == (1, 0)


def test_a_lesson_does_not_cost_its_hearer_the_round():
    (table := beginners()).say("no")
    table.light(fuse=10)
    table.say("apple", at=9)
    table.say("brick", at=14)
    assert table.holder == "Blue"


def test_the_button_is_explained_only_to_people_who_are_not_talking():
    talkers, pressers = Table(), Table()
    talkers.say("pass the bomb")
    pressers.choose("Pass the Bomb")
    assert talkers.lines[-1] == "How many players?"
    assert "Hold the button for" in pressers.lines[-1]


def test_no_stock_line_comes_twice_running(table):
    for _ in range(10):
        table.lose_a_round(passes=1)
    losses = [re.sub("Ann|Bob", "", line) for line in table.lines if re.search("[Cc]ard|One for", line)]
    assert len(losses) == 10
    assert all(one != other for one, other in pairwise(losses))


def last_words(table, *words, last_at=10):
    """What the box says after a round of these."""
    table.light(fuse=30)
    for number, word in enumerate(words, 1):
        table.say(word, at=last_at * number / len(words))
    before = len(table.lines)
    table.wait_until(35)
    return " ".join(table.lines[before:])


def test_it_notices_a_word_just_before_the_bang(table):
    said = last_words(table, "brick", last_at=29.5)
    assert any(line.format("Ann") in said for line in fuse.JUST_IN_TIME)


def test_it_notices_a_rally(table):
    words = ["brick", "trick", "price", "rice", "rich", "cricket", "fabric", "lyric", "apricot"]
    said = last_words(table, *words, last_at=25)
    assert any(line.format(9) in said for line in fuse.RALLY)


def test_a_remark_makes_way_for_the_last_card():
    table = Table("bomb", ["Ann", "Bob"], cards=2)
    assert re.fullmatch(r"[^.!]*Bob[^.!]*\. Last card\.", last_words(table, "electricity", last_at=29.5))


def test_a_tie_says_who_is_in_it_and_who_starts_and_the_score_waits_for_the_end():
    table = Table("bomb", ["Ann", "Bob", "Cy", "Di"], cards=1)
    table.lose_a_round(passes=1)
    assert table.lines[-1] == "Tie-break: Cy, Di then Ann."
    table.lose_a_round()
    assert table.lines[-1] == "Di starts."
    table.lose_a_round()
    assert times_said(table, "Ann, Cy and Di: no cards. Bob: 1 card.") == 1


def test_it_keeps_the_evening_s_tally():
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.lose_a_round()
    table.say("yes")
    table.lose_a_round()
    assert times_said(table, "Wins today: Bob 2.") == 1


def test_a_brief_box_says_only_what_is_needed():
    table = Table("bomb", ["Ann", "Bob"], brief=True)
    assert last_words(table, "electricity", last_at=29.5) == "Card to Bob."


def test_only_names_are_said_while_the_fuse_burns(table):
    table.light()
    before = len(table.lines)
    table.say("electricity", "brick", "trick")
    assert table.lines[before:] == ["Bob.", "Ann.", "Bob."]


def test_the_robot_s_moves_are_told_as_its_own():
    table = Table("dynamite", ["Ann"], board=Board.NO_BOARD, robot=Strength.FAIR)
    table.luck.rolls += [1, 2]
    table.press()
    table.wait(5)
    (told,) = (line for line in table.lines if "Robot is on the" in line)
    assert "you" not in told.lower()


def test_the_practice_round_s_example_follows_its_card():
    (table := beginners()).say("yes")
    card = bomb.spelled(table.view.game.card, table.stage.lexicon)
    assert f"{card} You could say: " in table.lines[-1]


def test_a_family_that_talks_and_is_back_hears_only_the_games():
    yesterday = Table("bomb", ["Ann", "Bob"], cards=1)
    yesterday.say("ready")
    yesterday.wait(70)
    table = yesterday.restarted()
    assert table.lines[-1] == "Pass the Bomb, Dynamite or Categories?"
    assert table.last("asked")["question"].startswith("Which game?")
