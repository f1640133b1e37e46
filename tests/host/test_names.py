"""Who is playing, by voice."""

from dataclasses import replace

import pytest

from companion.english import common
from companion.english.names import SPELL_IT
from companion.messages.inputs import Typed
from companion.messages.records import Memory
from companion.words.lexicon import MASK
from tests.rig.table import Table, known


def asked_who_is_youngest(count="three", names=()):
    (table := Table(saved=known(*names))).say("pass the bomb", count)
    return table


def test_the_box_goes_round_the_table_and_reads_each_name_back():
    table = asked_who_is_youngest()
    table.say("I'm Priya", "yes", "Grandpa", "yes", "my name is Kofi", "yes")
    assert table.game.players == ("Priya", "Grandpa", "Kofi")
    assert [line for line in table.lines if line.endswith("Is that right?")] == [
        f"{name}. Is that right?" for name in table.game.players
    ]


def test_a_wrong_name_is_put_right_or_spelt():
    table = asked_who_is_youngest("two")
    table.say("Maria", "no, Priya", "yes")
    table.say("Sean", "spell it", "S, I, A, N", "that's it", "yes")
    assert table.game.players == ("Priya", "Sian")


def test_a_correction_that_is_misheard_as_the_same_name_does_not_confirm_it():
    table = asked_who_is_youngest()
    table.hear({"jane": 0.9, "jayden": 0.02}, transcript="Jane")
    table.hear({"jane": 0.2}, transcript="No, Jane.")
    assert table.lines[-1] == "Jayden. Is that right?"


def test_a_name_that_the_ear_holds_to_outweighs_a_transcript_that_cuts_it_in_two():
    table = asked_who_is_youngest()
    table.hear({"andrew": 0.95}, transcript="And Drew.")
    assert table.lines[-1] == "Andrew. Is that right?"


def test_a_long_remark_that_opens_with_a_sound_like_a_name_gives_none():
    (table := asked_who_is_youngest()).hear({"bart": 0.4}, transcript="By the way, we are out of milk again.")
    assert "Bart. Is that right?" not in table.lines


def test_a_name_that_only_the_lexicon_has_is_weighed_with_the_listed_ones():
    table = asked_who_is_youngest()
    table.hear({"norbert": 0.7, "robert": 0.2}, transcript="Nor but")
    assert table.lines[-1] == "Norbert. Is that right?"


def test_a_name_that_was_denied_is_not_offered_again():
    table = asked_who_is_youngest()
    for _ in range(2):
        table.hear({"anna": 0.6, "hannah": 0.3}, transcript="Anna")
        table.say("no")
    assert [line for line in table.lines if "right?" in line] == ["Anna. Is that right?", "Hannah. Is that right?"]


def test_a_known_name_is_preferred_and_keeps_its_spelling():
    table = asked_who_is_youngest("two", names=["Jon", "Hannah"])
    table.hear({"anna": 0.6, "hannah": 0.3}, transcript="Anna")
    table.say("John")
    assert table.game.players == ("Hannah", "Jon")


def test_a_colour_still_does():
    table = asked_who_is_youngest()
    table.say("blue")
    assert table.game.players == ("Blue", "Green", "Red")


def test_people_come_and_go_by_name():
    table = Table("bomb", ["Ann", "Bob", "Cy"])
    table.say("Sam wants to play", "yes", "Bob is going to bed")
    assert set(table.game.players) == {"Ann", "Cy", "Sam"}


def test_a_newcomer_is_asked_their_name(table):
    table.say("can I play too", "Noor", "yes")
    assert "Noor" in table.game.players


def test_one_absentee_leaves_the_others_their_names():
    (yesterday := Table("bomb", ["Ann", "Bob", "Cy"], cards=1)).lose_a_round()
    table = Table(saved=[*yesterday.store[:-1], replace(yesterday.saved, is_abandoned=True)])
    table.say("pass the bomb", "Bob isn't playing", "yes")
    assert table.game.players == ("Ann", "Cy")


def test_a_game_with_its_players_given_asks_nothing():
    assert Table("bomb", ["Ann", "Bob"], memory=Memory()).events("asked") == []


def test_a_newcomer_does_not_become_a_known_player_unasked():
    table = asked_who_is_youngest("two", names=["Dan", "Ann"])
    table.hear({"stan": 0.98, "dan": 0.02}, transcript="Stan")
    assert table.lines[-1].startswith("Dan. Is that right?")
    table.say("no", "Stan", "yes", "Ann")
    assert table.game.players == ("Stan", "Ann")


def test_a_known_name_that_was_taken_back_is_not_preferred_again():
    table = asked_who_is_youngest("two", names=["Jon", "Hannah"])
    for reply in ("no", "yes"):
        table.hear({"anna": 0.6, "hannah": 0.3}, transcript="Anna")
        table.say(reply)
    table.say("Jon")
    assert table.game.players == ("Anna", "Jon")


def test_neither_a_refused_name_nor_talk_outvotes_the_answer():
    table = asked_who_is_youngest()
    table.say("Robot", "Robot")
    for _ in range(2):
        table.hear({"martin": 1.0}, transcript="Martin", doubt=0.5)
    table.say("Priya")
    assert table.lines[-1] == "Priya. Is that right?"


@pytest.mark.parametrize("name", ["Mr. Bean", "So-yeon", "Sam A", "Do Yeon", "Zoë"])
def test_a_typed_name_is_taken_as_written(name):
    table = asked_who_is_youngest("two")
    for typed in (name, "my name is Ann"):
        table.wait(2)
        table.clock.send(Typed(table.now, typed))
    assert table.game.players == (name, "Ann")


def test_a_rude_word_is_not_spelt_back_but_may_begin_a_name():
    table = asked_who_is_youngest("two")
    table.say("spell it", "S, H, I, T")
    assert (table.view.question, table.lines[-1]) == (MASK, SPELL_IT)
    table.say("never mind", "spell it", "A, S, S", "A, D", "that's it")
    assert table.lines[-1] == "Assad. Is that right?"


def test_the_count_can_be_corrected_at_the_first_name():
    (table := asked_who_is_youngest("two")).say("no three", "red")
    assert table.game.players == ("Red", "Blue", "Green")


@pytest.mark.parametrize("text", ["six", "back"])
def test_an_age_or_a_way_out_is_no_name(text):
    (table := asked_who_is_youngest()).say("Priya", text)
    assert f"{text.title()}. Is that right?" not in table.lines


@pytest.mark.parametrize(("text", "name"), [("my little sister Mia", "Mia"), ("little Tom", "Tom")])
def test_a_name_is_found_after_who_they_are(text, name):
    (table := asked_who_is_youngest()).say(text)
    assert table.lines[-1] == f"{name}. Is that right?"


def test_someone_who_plays_alone_is_asked_their_name():
    (table := asked_who_is_youngest("just me")).say("my name is Rosie", "yes")
    assert table.game.players == ("Rosie", "Robot")


def test_by_button_someone_who_plays_alone_is_asked_nothing_more():
    table = Table()
    table.choose("Pass the Bomb")
    table.choose("1 player")
    assert table.game.players == ("Red", "Robot")


@pytest.mark.parametrize("text", ["Rosie and Jack want to play", "can Rosie and Jack join in", "add Rosie and Jack"])
def test_two_newcomers_are_read_back_in_turn(table, text):
    table.say(text, "yes", "yes")
    assert [each["question"] for each in table.events("asked")] == ["Rosie. Is that right?", "Jack. Is that right?"]
    assert set(table.game.players) == {"Ann", "Bob", "Rosie", "Jack"}


def test_only_as_many_newcomers_join_as_there_is_room_for():
    (table := Table("bomb", common.SEAT_COLOURS[:11])).say("Rosie and Jack want to play", "yes", "yes")
    assert table.game.players[11:] == ("Rosie",)
    assert common.CANNOT_JOIN in table.lines


@pytest.mark.parametrize("name", ["Siân", "O'Neil", "Маша", "小明"])
def test_a_newcomer_is_typed_in_any_script(table, name):
    table.clock.send(Typed(table.now, f"{name} wants to play"))
    assert name in table.game.players


def test_a_newcomer_keeps_their_title(table):
    table.say("can Uncle Pete play", "yes")
    assert "Uncle Pete" in table.game.players


def test_a_name_is_put_right_when_the_next_is_asked_for():
    (table := Table()).say("pass the bomb", "two", "I'm Dave", "yes", "no it's David", "yes", "Priya", "yes")
    assert table.game.players == ("David", "Priya")


@pytest.mark.parametrize("before", [(), ("no it's Dave",)])
def test_a_name_that_sounds_like_no_replaces_nobody(before):
    (table := Table()).say("pass the bomb", "two", "I'm Dave", "yes", *before)
    table.hear({"nora": 0.9}, transcript="No, Ra.")
    table.say("yes")
    assert table.game.players == ("Dave", "Nora")


@pytest.mark.parametrize(("text", "name"), [("that's her brother Tom", "Tom"), ("Lily is, she's six", "Lily")])
def test_a_name_is_taken_without_what_is_said_about_it(text, name):
    (table := Table()).say("pass the bomb", "two", text)
    assert table.last("asked")["question"] == f"{name}. Is that right?"
