"""What the box makes of people's own words, and how it answers what it cannot place."""

import json

import pytest
import soundfile

from companion.english import common
from companion.english.grammar import without_padding, words_of
from companion.english.house_rules import FUSE_IS_A_SETTING, MEANINGS, RULES
from companion.english.intents import BOOK, phrasings
from companion.games.options import Board, Deck
from companion.messages.records import Memory
from companion.rehearsal import phrase_check
from companion.support.audio import RATE
from companion.understanding.templates import fits
from companion.validation.textfiles import read_table
from tests.rig.shared import SHARED
from tests.rig.table import Table
from tests.rig.voices import in_a_room, spoken


@pytest.mark.parametrize(("key", "text"), [(key, text) for key in BOOK for text in BOOK[key].get("tests", ())])
def test_each_entry_takes_the_phrasings_listed_beside_it(key, text):
    assert any(fits(each, phrasings(key), ["ann"]) for each in without_padding(words_of(text)))


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared phrasings")
@pytest.mark.parametrize("sample", ["conversation/phrasings.tsv", "faults/meaning.tsv"])
def test_every_row_of_the_sample(sample):
    rows = [row for _, row in read_table(SHARED / sample, ["scene", "text", "right"])]
    got = [(row, phrase_check.read(row["scene"], row["text"])["intent"]) for row in rows]
    assert [(row["text"], intent) for row, intent in got if intent not in row["right"].split("|")] == []


@pytest.mark.parametrize(
    ("scene", "text", "intent"),
    [
        ("which-game", "could we maybe do the one with the bridges", "play-dynamite"),
        ("how-many", "two grown ups and three kids", "players:5"),
        ("name", "um my name is Priya", "name:priya"),
        ("name", "Spider man", "name:spiderman"),
        ("between-rounds", "Kofi wants to play", "join"),
        ("between-rounds", "who wants a biscuit", "none"),
        ("round", "wait", "pause"),
        ("round", "how about trick", "answer:trick"),
        ("vote", "yes", "stands"),
        ("vote", "no", "fails"),
        ("dynamite-report", "I hope I get a three", "none"),
        ("play-again", "that's all", "quit"),
        # These questions ask for something, and so need no check.
        ("which-game", "how about dynamite", "play-dynamite"),
        ("which-game", "is it okay if we play dynamite", "play-dynamite"),
        ("round", "what were those letters again then", "repeat"),
        ("vote", "why not", "stands"),
    ],
)
def test_meanings(scene, text, intent):
    assert phrase_check.read(scene, text) == {"intent": intent, "asked": False}


def test_the_command_takes_text_and_recordings(cli, home):
    soundfile.write(home / "four.wav", in_a_room(spoken("there are four of us")), RATE)
    (home / "list.tsv").write_text("scene\ttext\taudio\nhow-many\t\tfour.wav\npaused\tlet's carry on\t\n")
    status, output, _ = cli("understand", home / "list.tsv")
    assert status == 0
    assert [json.loads(line)["intent"] for line in output.splitlines()] == ["players:4", "resume"]


def test_the_command_names_a_bad_scene(cli, home):
    (home / "list.tsv").write_text("scene\ttext\nkitchen\thello\n")
    status, output, error = cli("understand", home / "list.tsv")
    assert (status, output) == (2, "")
    assert "line 2" in error
    assert "kitchen" in error


def test_first_sorry_and_then_what_can_be_said():
    table = Table()
    table.say("purple elephants dancing")
    assert table.lines[-1] in common.SORRY
    table.say("purple elephants dancing")
    assert "You can say: Pass the Bomb, Dynamite" in table.lines[-1]


def test_help_is_for_this_moment(table):
    table.say("help")
    assert table.lines[-1].startswith("Say: ready")
    table.light(fuse=10)
    table.say("what can I say", at=2)
    assert table.lines[-1].startswith("Say a word")


def test_a_question_gets_one_nudge():
    table = Table()
    table.wait(120)
    assert sum("Which game?" in line for line in table.lines) == 2


def test_an_impossible_answer_gets_the_reason():
    table = Table()
    table.say("dynamite", "thirteen players")
    assert "Dynamite is for 2 to 12." in table.lines
    table.say("three")
    assert table.last("command")["intent"] == "players:3"


def test_wait_pauses_the_fuse_unless_it_answers_the_card(table):
    table.light("RIC", fuse=10)
    table.say("wait", at=5)
    table.wait(60)
    assert (len(table.events("paused")), table.events("bang")) == (1, [])

    (table := Table("bomb", ["Ann", "Bob"])).light("AIT")
    table.say("wait", at=5)
    assert (table.holder, table.events("paused")) == ("Bob", [])


def test_questions_about_the_game(table):
    table.light()
    table.say("brick", "whose turn is it")
    assert table.lines[-1] == "Bob has it."
    table.say("what did you hear")
    assert table.lines[-1] == "I heard brick, from Ann."
    table.say("how many cards are left")
    assert table.lines[-1] == "13 cards to go."


def test_a_clue_and_then_the_word(table):
    table.light()
    table.say("give me a clue", "give me a clue")
    clue, word = table.lines[-2], table.lines[-1].removeprefix("I know one. How about: ").rstrip("?")
    assert clue.startswith(f"Here's a clue. It starts with {word[0].upper()}")
    table.say(word)
    assert table.holder == "Bob"


def test_a_skipped_card_costs_nobody(table):
    table.light("RIC")
    table.luck.always["card"] = "ANT"
    table.say("skip this card", "plant")
    assert (table.holder, table.cards) == ("Bob", {"Ann": 0, "Bob": 0})


def test_easier_cards_and_a_slower_voice(table):
    table.say("these are too hard", "you're talking too fast")
    assert table.stage.options.deck is Deck.EASY
    assert table.stage.options.pace < 1


def test_several_house_rules_between_rounds_with_one_reading_of_the_list(table):
    table.lose_a_round()
    table.say("house rules", "shortest turn", "five seconds", "helping hand", "Ann", "Bob", "that's it")
    rules = table.stage.options
    assert (rules.shortest_turn, rules.helps("Ann"), rules.helps("Bob")) == (5, True, True)
    assert sum(line.startswith("Which rule?") for line in table.lines) == 1


def test_a_helping_hand_is_asked_for_by_name():
    table = Table("bomb", ["Ann", "Bob", "Cy"])
    table.say("give Ann a helping hand", "Cy needs more time", "helping hand for Ann")
    assert table.stage.options.child == "Ann, Cy"


@pytest.mark.parametrize("rule", RULES)
def test_a_house_rule_is_explained_once_and_then_on_request(rule):
    table = Table(memory=Memory())
    table.say("house rules", RULES[rule], "never mind", "house rules", RULES[rule])
    assert sum(MEANINGS[rule] in line for line in table.lines) == 1
    table.say("what does that mean")
    assert table.lines[-1].startswith(MEANINGS[rule])


@pytest.mark.parametrize("verdict", ["that doesn't count", "no it doesn't count", "it's not a real word"])
def test_an_objection_during_a_vote_is_a_vote(table, verdict):
    table.light()
    table.say("brick", "pass it back", verdict)
    assert (table.last("voted")["stands"], table.holder) == (False, "Ann")


def test_dynamite_says_why_it_cannot_be_shortened():
    (table := Table("dynamite", ["Ann", "Bob"])).say("can we make it shorter")
    assert table.lines[-1].startswith("Dynamite goes on until")


def test_a_roll_declines_the_offer_of_the_rules():
    table = Table(memory=Memory(), board=Board.BOX_ROLLS)
    table.say("dynamite", "two", "red")
    assert table.last("asked")["question"] == common.HEAR_THE_RULES
    table.say("roll")
    assert len(table.events("rolled")) == 1


def test_play_again_takes_another_game():
    (table := Table("bomb", ["Ann", "Bob"], cards=1)).lose_a_round()
    table.say("let's play dynamite", "yes", "you roll")
    assert table.last("started")["game"] == "dynamite"


def test_counting_pieces_aloud_plays_nobody_else_s_turn():
    table = Table("dynamite", ["Ann", "Bob", "Cy"], board=Board.WE_ROLL)
    table.say("I got a three", "one", "two", "three")
    table.wait(10)
    assert [(roll["player"], roll["roll"]) for roll in table.events("rolled")] == [("Ann", 3)]
    table.say("one")
    table.wait(10)
    table.say("two")
    assert [roll["roll"] for roll in table.events("rolled")] == [3, 1, 2]


def test_a_check_takes_the_same_request_for_a_yes(table):
    table.hear({"next round": 0.4})
    assert table.lines[-1].startswith("Did you say: Next round?")
    table.say("ready")
    table.wait(2)
    assert len(table.events("fuse_lit")) == 1


@pytest.mark.parametrize("put_right", ["what's the score", "no, what's the score", "I said the score"])
def test_a_wrong_guess_is_answered_with_what_was_said(table, put_right):
    table.hear({"next round": 0.4})
    table.say(put_right)
    assert [command["intent"] for command in table.events("command")] == ["score"]
    assert table.events("fuse_lit") == []


@pytest.mark.parametrize("unclear", ["yes", "no", "the score", "next round"])
def test_a_check_is_not_checked_in_its_turn(table, unclear):
    table.hear({"next round": 0.4})
    table.hear({unclear: 0.4})
    assert (len(table.events("asked")), table.events("command")) == (1, [])
    assert table.lines[-1] in common.SORRY


@pytest.mark.parametrize("instead", [None, "what's the score", "never mind"])
def test_a_check_that_the_table_passes_over_does_not_take_the_next_press(table, instead):
    table.lose_a_round()
    table.hear({"undo": 0.4})
    table.say(instead) if instead else table.wait(15)
    table.light()
    assert (table.cards["Ann"], len(table.events("fuse_lit"))) == (1, 2)
    assert sum("Did you say: Undo?" in line for line in table.lines) == 1


def test_a_misheard_word_is_taken_by_its_sound():
    (table := Table()).hear({"let's play dynamite": 0.9}, transcript="Let's play dynamo.")
    assert table.last("command")["intent"] == "play-dynamite"


def test_a_command_beside_an_aside(table):
    table.light()
    table.say("hold on I spilt my drink")
    assert len(table.events("paused")) == 1


def test_okay_counts_only_as_a_prompt_reply():
    prompt, late = Table("bomb", ["Ann", "Bob"]), Table("bomb", ["Ann", "Bob"])
    prompt.say("okay", at=1)
    late.say("okay", at=10)
    assert (len(prompt.events("command")), len(late.events("command"))) == (1, 0)


@pytest.mark.parametrize(
    ("details", "commands", "checks"),
    [({}, ["louder"], 0), ({"is_garbled": True}, [], 1), ({"is_garbled": True, "doubt": 0.4}, [], 0)],
)
def test_a_garbled_sentence_is_at_most_checked(details, commands, checks):
    (table := Table("bomb", ["Ann", "Bob"])).hear({}, transcript="We can barely hear you over here.", **details)
    assert [event["intent"] for event in table.events("command") if event["intent"] != "unsure"] == commands
    assert sum(line.startswith("Did you say") for line in table.lines) == checks


@pytest.mark.parametrize(("transcript", "checks"), [("Red tea.", 1), ("The van was red, and it had a ladder.", 0)])
def test_a_phrase_that_was_half_heard_is_not_checked_if_it_is_a_scrap_of_a_sentence(transcript, checks):
    (table := Table("bomb", ["Ann", "Bob"])).hear({"ready": 0.5}, transcript=transcript)
    assert sum(line.startswith("Did you say") for line in table.lines) == checks


def test_talk_does_not_switch_the_box_off():
    (table := Table()).hear({"that's all": 1.0}, transcript="That's all.", doubt=0.4)
    assert table.lines[-1].startswith("Did you say")


@pytest.mark.parametrize("gap", [1, 2.6, 3.5])
@pytest.mark.parametrize("count", [("one", "two", "three"), ("one piece", "two pieces"), ("that's one", "and two")])
def test_a_slow_or_wordy_count_is_no_roll_either(count, gap):
    table = Table("dynamite", ["Ann", "Bob", "Cy"], board=Board.WE_ROLL)
    table.say("I got a three")
    for number in count:
        table.say(number, at=table.now + gap)
    table.wait(10)
    assert [roll["player"] for roll in table.events("rolled")] == ["Ann"]


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("round", "don't pass it back"),
        ("round", "don't skip"),
        ("round", "don't end the game"),
        ("round", "I pass"),
        ("between-rounds", "don't undo"),
        ("between-rounds", "don't start the round"),
        ("between-rounds", "Sam is staying"),
        ("between-rounds", "Bob is not going to bed"),
        ("paused", "don't carry on until Mum's back"),
        ("paused", "I'm back in a minute"),
        ("dynamite-turn", "don't roll the dice"),
    ],
)
def test_a_denial_is_not_taken_for_the_request(scene, text):
    assert phrase_check.read(scene, text)["intent"] == "none"


@pytest.mark.parametrize("scene", ["round", "between-rounds", "paused", "dynamite-turn"])
@pytest.mark.parametrize("text", ["that's right", "that's okay", "oh that's pretty", "that's it", "I'm sure"])
def test_a_remark_in_slight_words_is_no_command(scene, text):
    assert phrase_check.read(scene, text)["intent"] == "none"


@pytest.mark.parametrize("text", ["don't carry on", "I am"])
def test_what_may_mean_several_things_is_at_most_asked_about(text):
    understood = phrase_check.read("paused", text)
    assert understood["intent"] == "none" or understood["asked"]


@pytest.mark.parametrize("game", ["dynamite", "categories"])
@pytest.mark.parametrize("text", ["we never play {}", "I don't want to play {}"])
def test_a_denial_covers_the_game_that_it_names(text, game):
    assert phrase_check.read("which-game", text.format(game))["intent"] != f"play-{game}"


@pytest.mark.parametrize("said", ["Hold on, the phone's ringing.", "Wait, I spilt my drink.", "Stop, he's crying."])
def test_a_harmless_request_counts_without_its_aside_while_the_fuse_burns(said):
    (table := Table("bomb", ["Ann", "Bob"])).light()
    table.hear({}, transcript=said)
    assert len(table.events("paused")) == 1


@pytest.mark.parametrize("text", ["why don't we play dynamite", "can't we play dynamite"])
def test_a_suggestion_denies_nothing(text):
    assert phrase_check.read("which-game", text) == {"intent": "play-dynamite", "asked": False}


@pytest.mark.parametrize(
    "text",
    [
        "is Bob going to bed",
        "Sam doesn't want to go to bed",
        "are Bob and Sam going to bed",
        "Bob and Sam are not going to bed",
    ],
)
def test_nobody_is_removed_on_a_loose_fit_without_a_check(text):
    table = Table("bomb", ["Ann", "Bob", "Sam", "Di"])
    table.say(text)
    assert table.game.players == ("Ann", "Bob", "Sam", "Di")


@pytest.mark.parametrize("game", ["bomb", "dynamite"])
@pytest.mark.parametrize("text", ["Bob and Auntie Sue are going to bed", "take Auntie Sue and Bob out"])
def test_two_leave_together_and_one_undo_brings_both_back(game, text):
    table = Table(game, ["Sue", "Bob", "Auntie Sue", "Di"], board=Board.BOX_ROLLS)
    table.say(text)
    assert table.game.players == ("Sue", "Di")
    assert "Goodbye, Bob and Auntie Sue." in table.lines
    table.say("undo that")
    assert len(table.game.players) == 4


def test_two_cannot_leave_a_third_alone():
    (table := Table("bomb", ["Ann", "Bob", "Sam"])).say("Bob and Sam have to go")
    assert (len(table.game.players), table.lines[-1]) == (3, common.TOO_FEW)


def test_a_table_that_wants_a_longer_fuse_is_told_what_can_be_changed(table):
    table.say("make the fuse longer")
    assert table.lines[-2] == FUSE_IS_A_SETTING
    table.say("shortest turn", "eight seconds")
    assert table.stage.options.shortest_turn == 8


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("no it's fine", "stands"),
        ("no, it counts", "stands"),
        ("no, that's a word", "stands"),
        ("it's not wrong", "stands"),
        ("two against two", "stands"),
        ("yes it's wrong", "fails"),
        ("nobody thinks it's a word", "fails"),
        ("no it isn't", "fails"),
    ],
)
def test_a_vote_goes_by_its_reason_and_not_its_first_word(text, intent):
    assert phrase_check.read("vote", text) == {"intent": intent, "asked": False}


@pytest.mark.parametrize(
    ("text", "count"),
    [("mum dad and me", 3), ("mum dad me and Tom", 4), ("me my sister and auntie Sue", 3), ("just me on my own", 1)],
)
def test_heads_are_counted_without_commas(text, count):
    assert phrase_check.read("how-many", text)["intent"] == f"players:{count}"


def test_skipping_a_card_after_its_bang_deals_the_next():
    assert phrase_check.read("between-rounds", "skip this card") == {"intent": "next", "asked": False}


def test_a_table_that_gives_up_for_another_game_is_not_asked_which():
    (table := Table("bomb", ["Ann", "Bob"])).say("can we play dynamite instead", "yes", "yes", "you roll")
    assert [started["game"] for started in table.events("started")] == ["bomb", "dynamite"]


def test_a_table_that_is_done_for_tonight_is_told_goodbye():
    (table := Table("bomb", ["Ann", "Bob"])).say("we're done for tonight", "yes")
    assert (table.saved.is_abandoned, table.lines[-1]) == (False, common.GOODBYE)


def test_a_box_that_is_only_mentioned_is_not_addressed():
    (table := Table("bomb", ["Ann", "Bob"])).light()
    before = len(table.lines)
    table.hear({}, transcript="A toffee box.")
    assert table.lines[before:] == []
    table.hear({}, transcript="Fetch a toffee, box.")
    assert table.lines[-1] in common.SORRY
