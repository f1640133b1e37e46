"""Who is playing, by voice."""

from companion.host.memory import Memory
from tests.rig.table import Table


def asked_who_is_youngest(count="three", **known):
    (table := Table(memory=Memory(wants_lessons=False, **known))).say("pass the bomb", count)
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
    table = Table(saved={**yesterday.saved, "over": True})
    table.say("pass the bomb", "Bob isn't playing", "yes")
    assert table.game.players == ("Ann", "Cy")


def test_a_game_with_its_players_given_asks_nothing():
    assert Table("bomb", ["Ann", "Bob"], memory=Memory()).events("asked") == []
