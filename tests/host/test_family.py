"""The box knows each person from one evening to the next."""

import pytest

from companion.english import common
from companion.english import family as lines
from companion.english.fuse import AFTER_THIS_ROUND, PRACTISE
from companion.family.stats import family_records
from companion.games.options import Deck
from companion.messages.effects import Pronounce, Save, Say, SetPace, SetVolume
from companion.messages.inputs import Typed
from companion.messages.records import Memory
from tests.rig.table import Table, known

FAMILY = ["Mum", "Rosie", "Dad"]


def answers_a_category(table, player):
    table.light()
    while table.holder != player:
        table.press()
    return table.view.game.category is not None


def after_a_game(players=FAMILY):
    """The second player has said a word, and the last has won."""
    table = Table("bomb", players, cards=1)
    table.light(fuse=20)
    table.press()
    table.say("tricycle")
    table.press()
    table.wait(30)
    while not table.game.winner:
        table.lose_a_round()
    return table


def stats(table):
    players = family_records(table.store, table.stage.lexicon)["players"]
    return {row["name"]: (row["played"], row["words"]) for row in players}


def meeting(*names):
    table = Table(saved=known(*names), memory=Memory())
    table.say("pass the bomb", f"{len(names)} players", *names)
    return table


@pytest.mark.parametrize("reply", [["Rosie"], ["yes", "Rosie"], ["yes, Rosie is"], ["Rosie can't read"]])
def test_a_new_family_is_asked_once_who_is_too_young(reply):
    table = meeting(*FAMILY)
    assert table.view.question == lines.ANYONE_TOO_YOUNG
    table.say(*reply, "no", "no")
    assert answers_a_category(table, "Rosie")
    (next_day := table.restarted()).say("no", "pass the bomb", "yes")
    assert lines.ANYONE_TOO_YOUNG not in [event["question"] for event in next_day.events("asked")]
    assert answers_a_category(next_day, "Rosie")


def test_the_button_alone_can_say_who_is_too_young():
    table = Table(memory=Memory())
    for label in ("Pass the Bomb", "2 players", "Red", "Yes", "Blue", "No"):
        table.choose(label)
    (next_day := table.restarted()).press()
    assert answers_a_category(next_day, "Blue")


@pytest.mark.parametrize("said", ["Rosie can't read", "go easy on Rosie, she's five", "Rosie is only four"])
def test_one_sentence_makes_a_childs_turn_fair_for_good(said):
    (table := Table("bomb", FAMILY)).say(said)
    (next_day := table.restarted()).say("no", "pass the bomb", "yes")
    assert next_day.last("started")["rules"]["child"] == "Rosie"
    assert answers_a_category(next_day, "Rosie")


@pytest.mark.parametrize("said", ["Rosie can read now", "stop going easy on Rosie"])
def test_it_can_be_taken_back(said):
    (table := Table("bomb", FAMILY)).say("Rosie can't read", said)
    (next_day := table.restarted()).say("yes")
    assert next_day.last("resumed")["rules"]["child"] == "off"
    assert not answers_a_category(next_day, "Rosie")


def who_needs_what(table):
    people = table.restarted().stage.family.people
    return {each.name: "categories" if not each.reads else "time" for each in people if each.is_helped}


@pytest.mark.parametrize(
    ("said", "needs"),
    [
        ("Tom can read, Rosie can't", {"Rosie": "categories"}),
        ("Rosie can't spell yet but Tom can", {"Rosie": "categories"}),
        ("everyone can read except Rosie", {"Rosie": "categories"}),
        ("Rosie's five, Tom's eight", {"Rosie": "categories"}),
        ("Rosie is five and she can't read", {"Rosie": "categories"}),
        ("Rosie and Tom are too young to spell", {"Rosie": "categories", "Tom": "categories"}),
        ("Rosie can't read and nor can Tom", {"Rosie": "categories", "Tom": "categories"}),
        ("neither Rosie nor Tom can read", {"Rosie": "categories", "Tom": "categories"}),
        ("Rosie can't read, and Tom needs more time", {"Rosie": "categories", "Tom": "time"}),
        ("go easy on Mum, Rosie and Tom", {"Mum": "time", "Rosie": "time", "Tom": "time"}),
        ("Tom can swim, Rosie can't", {}),
        ("Tom can read, Rosie can't swim", {}),
        ("can Tom read, or can Rosie", {}),
        ("Rosie and Tom can't read, just kidding", {}),
    ],
)
def test_one_sentence_may_be_about_several_people(said, needs):
    (table := Table("bomb", ["Mum", "Rosie", "Tom"])).say(said)
    assert who_needs_what(table) == needs


def test_saying_that_a_reader_can_read_leaves_his_helping_hand():
    (table := Table("bomb", ["Mum", "Rosie", "Tom"])).say("give Tom a helping hand", "Tom can read, Rosie can't")
    assert who_needs_what(table) == {"Rosie": "categories", "Tom": "time"}


def test_such_a_sentence_is_checked_if_it_may_be_talk():
    (table := Table("bomb", FAMILY)).hear({}, transcript="Dad can read, Rosie can't", doubt=0.5)
    assert (table.view.question, who_needs_what(table)) == ("Did you say: Rosie can't spell?", {})
    table.say("yes")
    assert who_needs_what(table) == {"Rosie": "categories"}


@pytest.mark.parametrize("reply", [["Rosie and Tom"], ["yes", "Rosie and Tom"], ["Rosie and Tom can't read"]])
def test_two_can_be_too_young_at_once(reply):
    (table := meeting("Mum", "Rosie", "Tom")).say(*reply)
    assert (table.view.question, who_needs_what(table)) == (PRACTISE, {"Rosie": "categories", "Tom": "categories"})


def test_who_is_too_young_is_asked_until_it_is_answered():
    (table := meeting(*FAMILY)).say("what's the score")
    assert table.view.question == lines.ANYONE_TOO_YOUNG
    (next_day := table.restarted()).say("no", "pass the bomb", "yes")
    assert next_day.view.question == lines.ANYONE_TOO_YOUNG


@pytest.mark.parametrize("said", ["you've spelt Rosy wrong", "that's not how you spell Rosy", "Rosy is spelt wrong"])
def test_a_misspelt_name_is_spelt_again(said):
    (table := Table("bomb", ["Mum", "Rosy"])).say(said, "R, O, S, I, E", "that's it", "yes")
    assert table.game.players == ("Mum", "Rosie")


def test_the_spelling_may_come_in_the_same_sentence():
    (table := Table("bomb", ["Mum", "Rosy"])).say("Rosy is spelt R O S I E", "yes")
    assert table.game.players == ("Mum", "Rosie")


@pytest.mark.parametrize("typed", ["Rosy is spelt wrong", "Rosy is spelt badly", "Rosy's name is wrong"])
def test_a_complaint_is_never_taken_for_her_name(typed):
    (table := Table("bomb", ["Mum", "Rosy"])).clock.send(Typed(table.now, typed))
    assert (table.game.players, table.stage.family.pronunciations) == (("Mum", "Rosy"), ())


def test_a_name_that_is_said_wrongly_is_asked_for():
    (table := Table("bomb", ["Mum", "Caoimhe"])).say("you're saying Caoimhe wrong")
    table.clock.send(Typed(table.now + 1, "Keeva"))
    assert table.restarted().stage.family.pronunciations == (("Caoimhe", "Keeva"),)


def test_an_older_child_gets_time_and_keeps_the_letters():
    (table := Table("bomb", FAMILY)).say("go easy on Rosie, she's nine")
    assert table.stage.options.helps("Rosie")
    assert not answers_a_category(table, "Rosie")


def test_it_works_while_she_holds_the_bomb():
    (table := Table("bomb", FAMILY)).luck.always["category"] = "animals"
    table.light()
    table.say("brick", "Rosie can't read")
    assert table.lines[-1] == "Name an animal."
    table.say("tiger")
    assert table.holder == "Dad"


def test_it_reaches_a_game_that_was_saved_before():
    table = Table("bomb", FAMILY).restarted()
    table.say("Rosie can't read", "yes")
    assert table.last("resumed")["rules"]["child"] == "Rosie"


def test_house_rules_volume_and_pace_last():
    (table := Table("bomb", FAMILY)).say("easier cards", "quieter", "speak slower")
    next_day = table.restarted()
    assert next_day.stage.options.deck is Deck.EASY
    assert {SetVolume(7), SetPace(0.85)} <= set(next_day.effects[:3])


def test_a_flag_wins_and_is_not_remembered():
    (table := Table("bomb", FAMILY, lives=2, child="Dad")).say("easier cards", "give Rosie a helping hand")
    flagged = table.restarted(deck=Deck.HARD)
    flagged.say("louder")
    assert flagged.stage.options.deck is Deck.HARD
    options = flagged.restarted().stage.options
    assert (options.deck, options.lives, options.child) == (Deck.EASY, 0, "Rosie")


def test_the_table_outranks_the_file_until_the_file_is_edited():
    (table := Table("bomb", FAMILY, settings={"volume": 5})).say("louder")
    assert table.restarted(settings={"volume": 5}).stage.options.volume == 6
    assert table.restarted(settings={"volume": 3}).stage.options.volume == 3


def test_the_records_follow_a_new_name():
    table = after_a_game()
    table.say("Rosie can't read", "rename Rosie", "Clara", "yes")
    assert stats(table) == {"Mum": (1, 0), "Clara": (1, 1), "Dad": (1, 0)}
    (next_day := table.restarted()).say("pass the bomb", "yes")
    assert next_day.last("started")["rules"]["child"] == "Clara"
    assert answers_a_category(next_day, "Clara")
    assert "Rosie" not in repr(next_day.store)


def test_a_name_can_change_in_the_middle_of_a_game():
    (table := Table("bomb", FAMILY)).lose_a_round(passes=1)
    table.clock.send(Typed(table.now, "change Rosie to Rose"))
    assert table.cards == {"Mum": 0, "Rose": 1, "Dad": 0}
    table.say("undo")
    assert table.cards == {"Mum": 0, "Rose": 0, "Dad": 0}


def test_a_misheard_twin_is_merged():
    table = Table("bomb", ["Mum", "Josie"], cards=1, saved=after_a_game().store)
    table.lose_a_round()
    table.say("Josie and Rosie are the same person", "Rosie", "yes")
    assert stats(table) == {"Mum": (2, 0), "Rosie": (2, 1), "Dad": (1, 0)}
    assert table.restarted().stage.last_players == ["Mum", "Rosie"]


def test_someone_who_is_forgotten_leaves_no_name_and_no_record():
    table = after_a_game()
    table.say("give Rosie a helping hand", "forget Rosie", "yes", "what are the records")
    assert "tricycle" not in table.lines[-2]
    assert stats(table) == {"Mum": (1, 0), "Dad": (1, 0)}
    assert "Rosie" not in repr(table.store)
    table.say("play again")
    assert table.game.players == ("Mum", "Dad")


def test_forgetting_takes_a_yes():
    table = after_a_game()
    table.say("forget Rosie", "no")
    assert "Rosie" in stats(table)


def test_an_unfinished_game_outlasts_one_of_its_players():
    (table := Table("bomb", FAMILY)).lose_a_round(passes=1)
    table.say("forget Rosie")
    assert table.lines[-1] == lines.NOT_WHILE_PLAYING
    table.say("stop for now", "yes", "forget Rosie", "yes")
    (next_day := table.restarted()).say("yes")
    assert next_day.cards == {"Mum": 0, "Red": 1, "Dad": 0}


def test_a_name_waits_for_the_end_of_the_round():
    (table := Table("bomb", FAMILY)).light()
    table.say("rename Rosie")
    assert (table.lines[-1], table.view.ticking) == (AFTER_THIS_ROUND, True)


def test_a_name_that_was_misheard_at_the_start_is_not_kept():
    table = Table(saved=known("Ann"))
    table.say("pass the bomb", "two", "Ann", "Dan", "yes", "no, it's David", "yes")
    assert table.restarted().stage.family.names == ["Ann", "David"]


@pytest.mark.parametrize("typed", ["say Caoimhe as Keeva", "Caoimhe's name is pronounced Keeva"])
def test_how_a_name_is_said_lasts(typed):
    table = Table("bomb", ["Mum", "Caoimhe"])
    table.clock.send(Typed(table.now, typed))
    assert Pronounce((("Caoimhe", "Keeva"),)) in table.restarted().effects[:3]


def test_a_colour_is_that_players_tower():
    (table := after_a_game()).say("Rosie wants to be yellow")
    (next_day := table.restarted()).say("dynamite", "yes", "no board")
    assert next_day.places["Rosie"] == "tower 3"


@pytest.mark.parametrize("by", ["button", "phone"])
def test_the_family_menu_needs_no_voice(by):
    table = after_a_game().restarted()
    steps = {"The family": "family", "Rosie": "name:rosie", "Too young to spell": "cannot-read"}
    for label, intent in steps.items():
        table.choose(label) if by == "button" else table.tap(intent, phone="a")
    assert not table.restarted().stage.family.person("Rosie").reads


@pytest.mark.parametrize("said", [["Dad isn't playing", "yes"], ["no", "Dad"], ["no", "Dad has gone to bed", "yes"]])
def test_dropping_one_player_never_means_naming_the_others(said):
    (table := after_a_game().restarted()).say("categories", *said)
    if table.view.question == common.these_players(["Mum", "Rosie"]):
        table.say("yes")
    assert table.game.players == ("Mum", "Rosie")


def test_nor_does_it_by_button():
    table = after_a_game().restarted()
    for label in ("Categories", "No", "Remove Dad", "Yes"):
        table.choose(label)
    assert table.game.players == ("Mum", "Rosie")


@pytest.mark.parametrize("said", ["Rosie is learning to read", "Rosie can spell her name", "can Rosie read"])
def test_a_remark_about_her_reading_takes_nothing_away(said):
    (table := Table("bomb", FAMILY)).say("Rosie can't read", said)
    assert not table.stage.family.person("Rosie").reads


def test_it_can_be_said_as_soon_as_she_has_been_named():
    (table := Table()).say("pass the bomb", "two", "Rosie", "yes", "Rosie can't read", "Mum", "yes")
    assert answers_a_category(table, "Rosie")


def test_the_fuse_slows_at_once():
    (table := Table("bomb", ["Rosie", "Mum"])).light(fuse=20)
    table.say("Rosie can't read")
    table.wait(30)
    assert table.view.ticking


def test_two_who_have_played_each_other_are_not_merged():
    (table := after_a_game()).say("Mum and Dad are the same person", "Dad")
    assert lines.HAVE_PLAYED_EACH_OTHER in table.lines
    assert len(stats(table)) == 3


@pytest.mark.parametrize(
    ("said", "players"),
    [("yes but not Dad", FAMILY[:2]), ("everyone except Dad", FAMILY[:2]), ("yes and Gran", [*FAMILY, "Gran"])],
)
def test_a_yes_may_come_with_a_change(said, players):
    (table := Table(saved=[*known("Gran"), *after_a_game().store])).say("categories", said, "yes")
    assert list(table.game.players) == players


def test_a_yes_may_bring_someone_new():
    (table := after_a_game().restarted()).say("categories", "yes and Gran", "yes", "yes")
    assert list(table.game.players) == [*FAMILY, "Gran"]


def test_the_button_alone_can_give_a_new_name():
    (table := Table("bomb", ["Red", "Blue"])).hold()
    for label in ("The family", "Red", "New name", "Choose the letters", "E", "X", "Undo", "D", "That's it", "Yes"):
        table.choose(label)
    assert table.game.players == ("Ed", "Blue")


@pytest.mark.parametrize(("said", "starts"), [("just the three of us", True), ("just the two of us", False)])
def test_their_number_says_that_they_are_the_same_players(said, starts):
    (table := after_a_game().restarted()).say("categories", said)
    assert bool(table.events("started")) is starts
    assert starts or table.view.question == common.WHO_HAS_CHANGED


def test_two_can_be_left_out_at_once():
    (table := after_a_game([*FAMILY, "Sam"]).restarted()).say("categories", "not Dad or Sam", "yes")
    assert table.game.players == ("Mum", "Rosie")


def test_the_menu_can_say_how_a_name_is_said():
    (table := Table("bomb", ["Caoimhe", "Bob"])).hold()
    for label in ("The family", "Caoimhe", "How to say a name"):
        table.choose(label)
    table.clock.send(Typed(table.now + 1, "Keeva"))
    assert Pronounce((("Caoimhe", "Keeva"),)) in table.effects


def test_a_change_of_several_records_is_written_once_before_it_is_announced():
    table = Table("bomb", ["Mum", "Rosie", "Tom"])
    table.effects.clear()
    table.say("Rosie can't read")
    assert [type(effect) for effect in table.effects if isinstance(effect, Save | Say)] == [Save, Say]
