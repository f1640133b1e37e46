"""A child who cannot read can really play."""

import pytest

from companion.english.fuse import HERE_IS_A_CLUE
from companion.messages.effects import Cue
from companion.messages.inputs import Typed
from companion.words.categories import YOUNG, load_categories
from companion.words.deck import load_deck
from tests.rig.table import Table

FAMILY = ["Rosie", "Mum"]


def playing(category, game="categories"):
    (table := Table(game, FAMILY)).say("Rosie can't read")
    table.luck.always["category"] = category
    table.light(fuse=60)
    return table


def dealt_over_evenings(game, what, rounds, first=(), **options):
    table, dealt = Table(game, FAMILY, **options), []
    table.say(*first)
    while len(dealt) < rounds:
        table.press()
        table.wait(130)
        dealt.append(table.last("fuse_lit")[what])
        if len(dealt) % 5 == 0:
            table = Table(game, FAMILY, saved=table.store, seed=len(dealt), **options)
    return dealt


def test_a_clue_is_a_thing_to_think_of_and_the_next_is_the_answer():
    (table := playing("farm")).say("give me a clue", "another clue")
    answer = table.lines[-1].removeprefix("I know one. How about: ").rstrip("?")
    assert table.lines[-2].lower() == f"{HERE_IS_A_CLUE} {load_categories()['farm'].clues[answer]}.".lower()


def test_a_stuck_child_is_given_a_clue_and_then_its_answer_and_a_stuck_parent_is_not():
    (table := playing("farm")).wait(20)
    table.say("cow")
    table.wait(20)
    assert sum(line.startswith(HERE_IS_A_CLUE) for line in table.lines) == 1
    assert sum("How about: " in line for line in table.lines) == 1


def test_a_clue_that_did_not_help_is_not_given_again():
    table = playing("farm")
    for _ in range(6):
        table.say("give me a clue")
        table.press()
        table.press()
    assert len({line for line in table.lines if line.startswith(HERE_IS_A_CLUE)}) == 6


def test_the_word_after_the_bang_answers_her_clue():
    (table := Table("categories", FAMILY)).say("Rosie can't read")
    table.luck.always["category"] = "farm"
    table.light(fuse=6)
    table.wait(20)
    clue = load_categories()["farm"].clues[table.last("suggested")["word"]]
    assert f"{HERE_IS_A_CLUE} {clue}.".lower() in map(str.lower, table.lines)


def test_she_is_never_given_letters_as_a_clue():
    (table := Table("categories", FAMILY, own_categories=(("Our toys", ("rabbit",)),))).say("Rosie can't read")
    table.light()
    table.say("give me a clue")
    assert table.lines[-1] == "Here's a clue. How about: rabbit?"


def test_if_she_starts_the_card_waits_for_the_first_reader():
    table = playing("animals", "bomb")
    assert table.lines[-1] == "Name an animal."
    table.say("tiger")
    assert table.lines[-1].startswith("Mum. Anywhere. R, for")
    table.say("brick", "zebra")
    assert table.lines[-2:] == ["Rosie. Name an animal.", "Mum."]


def test_after_a_pause_she_is_named_once():
    (table := playing("animals", "bomb")).say("wait", "carry on")
    assert table.lines[-1] == "Rosie has it. Name an animal."


@pytest.mark.parametrize(
    ("category", "said", "word"),
    [
        ("animals", "A big dog.", "dog"),
        ("animals", "Um, baby elephant!", "elephant"),
        ("toys", "Yo-yo!", "yo yo"),
        ("transport", "Um, choo choo.", "choo choo"),
        ("pets", "guinea pigs", "guinea pig"),
        ("countries", "Oh, I know, the United States of America.", "united states of america"),
    ],
)
def test_a_whole_answer_passes_the_bomb(category, said, word):
    (table := playing(category)).hear({}, transcript=said)
    assert table.last("accepted")["word"] == word


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("said", ["a pause button", "purple people eater", "the Loch Ness monster of Scotland"])
def test_an_unlisted_answer_of_any_length_gets_the_pips_and_a_press_allows_it(said, typed):
    table = playing("animals")
    table.clock.send(Typed(table.now, said)) if typed else table.hear({}, transcript=said)
    assert (table.cues[-1], table.last("refused")["reason"]) == (Cue.NOT_HEARD, "not-listed")
    table.press()
    assert table.last("accepted")["word"] in said.lower()


@pytest.mark.parametrize("said", ["hurry up", "she's stuck", "we've got a dog", "come on Rosie"])
def test_talk_gets_no_pips(said):
    (table := playing("animals")).hear({}, transcript=said)
    assert (table.events("refused"), table.holder) == ([], "Rosie")


def test_her_categories_are_for_her_age():
    dealt = dealt_over_evenings("categories", "category", 10, ["Rosie can't read"])
    assert {load_categories()[each].age for each in dealt} == {YOUNG}


def test_easier_and_harder_choose_the_age():
    assert {load_categories()[each].age for each in dealt_over_evenings("categories", "category", 10, ["easier"])} == {
        4
    }
    assert 4 not in {
        load_categories()[each].age for each in dealt_over_evenings("categories", "category", 10, ["harder"])
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "what", "size"), [("categories", "category", len(load_categories())), ("bomb", "card", len(load_deck()))]
)
def test_none_comes_back_until_the_others_have_had_their_turn(game, what, size):
    dealt = dealt_over_evenings(game, what, size + 5)
    assert (len(set(dealt[:size])), len(set(dealt[size:]))) == (size, 5)


def test_a_new_category_of_the_familys_comes_up_at_once():
    (table := Table("categories", FAMILY)).lose_a_round()
    (next_day := table.restarted(own_categories=(("Our Cousins", ("Priya", "Baby Joe")),))).say("yes")
    next_day.light()
    next_day.say("baby joe")
    assert ("Name one of these: Our Cousins." in next_day.lines, next_day.view.game.words) == (True, ("Baby Joe",))
