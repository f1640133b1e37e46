"""The box never does the opposite of what was said."""

from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.english import bomb as bomb_lines
from companion.english import common
from companion.english import dynamite as dynamite_lines
from companion.english.grammar import DENIALS, words_of
from companion.english.intents import BOOK
from companion.games.options import Board, Deck
from companion.host.dialogue.policy import DialoguePolicy
from companion.messages.inputs import Typed
from companion.messages.records import Memory
from companion.rehearsal import phrase_check
from companion.sentences.classifier import load_classifier
from companion.understanding.second_thoughts import meant_in
from companion.understanding.templates import spelled_out
from tests.rig.table import Table, known

REFUSALS = (
    "don't {}", "do not {}", "please don't {}", "no need to {}", "I don't want to {}", "let's not {}", "never {}",
    "we can't {}", "I'd rather you didn't {}", "nobody asked you to {}", "I never said {}", "anything but {}",
)  # fmt: skip
WITHDRAWALS = (
    "{}, never mind", "{} never mind", "{}, no wait", "{} no wait", "{}, actually no", "{}, no, don't",
    "{}, oh forget it", "{}, just kidding", "{}... scratch that", "{}, on second thoughts, no", "{}, wait, not yet",
    "{}. No, I've changed my mind.", "{}, no, hang on, let me ask", "{}, no, wait, I'll have to see",
)  # fmt: skip
SHARED_IDS = ("none", "rule:child")  # opposite requests have the same intent


@cache
def commands_in(scene):
    """Each intent that the scene takes, with its templates."""
    stage = phrase_check.set_up(scene, lambda _: None).host.stage
    top = stage.scenes[-1]
    actions = DialoguePolicy(stage).available_actions(top, top.actions(stage.clock.now))
    ways = ((action.intent.id, action.intent.phrasings) for action in actions if action.intent.id not in SHARED_IDS)
    return [(intent, each.say + each.also) for intent, each in ways if each.say + each.also]


@st.composite
def requests(draw):
    scene = draw(st.sampled_from(list(phrase_check.SCENES)))
    intent, templates = draw(st.sampled_from(commands_in(scene)))
    text = draw(st.sampled_from(list(islice(filter(None, spelled_out(draw(st.sampled_from(templates)))), 200))))
    return scene, intent, text.format(name="Sam", number="two")


def runs(scene, text, intent):
    return phrase_check.read(scene, text) == {"intent": intent, "asked": False}


@settings(max_examples=250)
@given(requests(), st.sampled_from(WITHDRAWALS))
def test_a_request_that_is_taken_back_never_runs(asked, withdrawal):
    scene, intent, text = asked
    assert not runs(scene, withdrawal.format(text), intent)


@pytest.mark.parametrize("rest", ["let me ask", "let me see", "I'll think about it", "we might"])
def test_what_follows_a_withdrawal_does_not_bring_the_request_back(rest):
    assert not runs("play-again", f"yes, no, hang on, {rest}", "yes")


@settings(max_examples=250)
@given(requests().filter(lambda asked: DENIALS.isdisjoint(words_of(asked[2]))), st.sampled_from(REFUSALS))
def test_a_request_that_is_refused_never_runs(asked, refusal):
    scene, intent, text = asked
    assert not runs(scene, refusal.format(text), intent)


def test_every_kind_in_the_phrasings_is_one_that_the_classifier_knows():
    assert {kind for entry in BOOK.values() for kind in entry.get("kinds", ())} <= set(load_classifier().kinds)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("I got a two, sorry, a three", "I got a three"),
        ("two no three", "three"),
        ("Tom, no, Tim", "Tim"),
        ("Bob is leaving, I mean Sam", "Sam is leaving"),
        ("turn it up, I mean down", "turn it down"),
        ("louder. Oh, no, wait, quieter", "quieter"),
        ("a three, not a two", "a three"),
        ("not dynamite, categories", "categories"),
        ("yes, actually no", "no"),
        ("no, actually yes", "yes"),
        ("ready, hang on", "hang on"),
        ("louder, sorry", "louder"),
        ("brick, sorry Bob", "brick"),
        ("I got a two, sorry about that", "I got a two"),
        ("last round, sorry kids", "last round"),
        ("skip this card, never mind", ""),
        ("ready no wait", ""),
        ("brick, no, that's not what I meant", ""),
        ("a two, wait, that isn't right, a three", "a three"),
    ],
)
def test_second_thoughts(said, meant):
    assert meant_in(said) == meant


@pytest.mark.parametrize(
    "said",
    ["I can't wait", "sure, no problem", "there's no explosion", "never mind", "no wait", "not yet, I'm thinking",
     "it's actually a word", "no, it's David", "can you hang on", "oi, wait, that's not a word",
     "more rounds? Not at this hour"],
)  # fmt: skip
def test_the_same_words_are_not_always_second_thoughts(said):
    assert meant_in(said) == said


@pytest.mark.parametrize(
    ("scene", "text", "intent"),
    [
        ("between-rounds", "more rounds", "lengthen"),
        ("between-rounds", "these cards are too easy", "harder"),
        ("between-rounds", "no need to undo that", "none"),
        ("between-rounds", "Mary-Jane wants to play", "join"),
        ("between-rounds", "Will wants to play", "join"),
        ("between-rounds", "let's play dynamite", "quit"),
        ("which-game", "anything but dynamite", "none"),
        ("vote", "I doubt that counts", "fails"),
        ("vote", "no wait", "none"),
        ("name", "no more names, that's the lot", "none"),
        ("vote", "no hang on", "none"),
        ("play-again", "I can't wait", "yes"),
        ("play-again", "no problem", "yes"),
        ("dynamite-report", "I got a two, sorry, a three", "rolled:3"),
        ("dynamite-report", "oh no, I got a one", "rolled:1"),
        ("dynamite-report", "the red one", "none"),
        ("dynamite-report", "me too", "none"),
        ("how-many", "me and my five year old", "players:2"),
        ("how-many", "three besides me", "players:4"),
        ("how-many", "four of us, one is five", "players:4"),
        ("name", "Tom, no, Tim", "name:tim"),
        ("name", "that's everybody", "none"),
        ("name", "wait", "none"),
        ("name", "anything but Sammy", "none"),
        ("name", "it's Jack, sorry, it's Oliver first", "name:oliver"),
        ("name", "it's Margaret, but they all call me Peggy", "name:peggy"),
        ("name", "he's gone out", "none"),
        ("name", "she's just watching", "none"),
        ("name", "she's called princess", "name:princess"),
        ("name", "I'm spider man", "name:spiderman"),
        ("vote", "doesn't count", "fails"),
        ("dynamite-report", "three, beg your pardon, two", "rolled:2"),
        ("round", "is it tricycle?", "answer:tricycle"),
        ("round", "is it a tricycle?", "answer:tricycle"),
        ("round", "don't say price", "none"),
        ("round", "does America count?", "answer:america"),
        ("round", "trick, like a magic trick", "answer:trick"),
        ("round", "rich, no wait, price", "answer:price"),
        ("round", "we had rice for tea", "none"),
        ("round", "I don't know", "clue"),
        ("round", "is it trick", "answer:trick"),
        ("round", "give us a less tricky one", "easier"),
        ("round", "um, er, hmm", "none"),
        ("round", "skip, no, wait, give me a clue instead", "clue"),
        ("paused", "take the last word back", "undo"),
        ("paused", "start over", "restart"),
        ("name", "Tim, Tom, I mean", "name:tom"),
        ("between-rounds", "undo that, sorry, I mean", "none"),
        ("how-many", "two of us, tell a lie, three", "players:3"),
        ("vote", "I said yes but I meant no", "fails"),
    ],
)
def test_what_is_meant(scene, text, intent):
    assert phrase_check.read(scene, text) == {"intent": intent, "asked": False}


def test_a_slip_is_no_name_and_is_not_acted_on():
    understood = phrase_check.read("name", "whoops, wrong person")
    assert understood["intent"] == "none" or understood == {"intent": "back", "asked": True}


def test_new_players_can_be_asked_for_when_a_game_is_over():
    table = Table("bomb", ["Ann", "Bob"], cards=1)
    table.lose_a_round()
    table.say("play again with different people")
    assert table.lines[-1] == common.HOW_MANY


def test_harder_cards_come_a_step_at_a_time():
    table = Table("bomb", ["Ann", "Bob"], deck=Deck.EASY)
    decks = []
    for _ in range(3):
        table.say("make it harder")
        decks.append(table.stage.options.deck)
    assert (decks, table.lines[-1]) == ([Deck.NORMAL, Deck.HARD, Deck.HARD], bomb_lines.ALREADY_HARD)


def test_a_longer_game_is_saved_and_can_be_undone():
    table = Table("bomb", ["Ann", "Bob"], cards=3)
    table.say("more rounds", "four more")
    assert (table.last("lengthened")["cards"], table.saved.play.game.cards) == (7, 7)
    table.say("undo")
    assert table.game.cards == 3


def test_a_longer_game_stays_longer_when_the_loser_is_changed():
    (table := Table("bomb", ["Ann", "Bob"], cards=3)).lose_a_round()
    table.say("make it longer", "two", "wrong loser", "Bob")
    assert (table.cards, table.game.cards) == ({"Ann": 0, "Bob": 1}, 5)


def test_a_game_is_cut_to_the_number_that_was_said(table):
    table.say("shorten the game", "four more")
    assert table.game.cards == 4


def bang(table, card):
    table.light(card, fuse=10)
    table.wait_until(10.1)
    assert len(table.events("bang")) == 1


@pytest.mark.parametrize(("word", "taken_for"), [("guitar", "quieter"), ("plate", "play"), ("kite", "quit")])
def test_a_late_answer_is_not_the_command_that_it_sounds_like(table, word, taken_for):
    bang(table, "AT")
    table.hear({taken_for: 0.9, word: 0.1}, at=11, transcript=word)
    table.clock.send(Typed(table.now, word))
    assert (table.events("command"), table.events("asked")) == ([], [])


@pytest.mark.parametrize("text", ["ready", "yes, ready", "is it ready?"])
def test_a_command_that_answers_the_card_counts_only_once_the_bang_is_past(table, text):
    bang(table, "EA")
    table.say(text, at=11)
    assert table.events("command") == []
    table.say("ready", at=15)
    assert table.last("command")["intent"] == "next"


def test_a_typed_answer_is_judged_by_its_spelling():
    (table := Table("bomb", ["Ann", "Bob"])).light(card="KN")
    table.clock.send(Typed(table.now, "night"))
    assert table.events("accepted") == []
    table.say("night")
    assert [event["word"] for event in table.events("accepted")] == ["knight"]


def test_typed_text_is_not_matched_by_its_sound():
    table = Table("dynamite", ["Ann", "Bob"], board=Board.WE_ROLL)
    table.clock.send(Typed(table.now, "too"))
    assert table.events("rolled") == []


@pytest.mark.parametrize("text", ["actually I got a two", "actually, two", "it was a two, not a three"])
def test_a_player_puts_their_own_roll_right(text):
    table = Table("dynamite", ["Ann", "Bob"], board=Board.WE_ROLL)
    table.say("I got a three", text)
    assert [(roll["player"], roll["roll"]) for roll in table.events("rolled")] == [("Ann", 3), ("Ann", 2)]
    assert table.game.roller.player == "Bob"


def test_a_roll_that_was_really_an_explosion_is_taken_back_first():
    table = Table("dynamite", ["Ann", "Bob"], board=Board.WE_ROLL)
    before = table.game
    table.say("I got a three", "no, it was an explosion")
    assert (table.game, table.view.question) == (before, dynamite_lines.WHICH_SIDE_BLEW)


@pytest.mark.parametrize(
    "guess", ["is it a shed?", "is it a tree?", "is it a slug?", "does a shed count?", "is it a watering can?"]
)
def test_a_guess_in_categories_is_an_answer(guess):
    (table := Table("categories", ["Ann", "Bob"])).luck.always["category"] = "garden"
    table.light()
    table.say(guess)
    assert table.holder == "Bob"


def test_a_player_is_not_removed_unasked_by_what_may_be_an_apology():
    (table := Table("bomb", ["Ann", "Bob", "Cy"])).say("Bob is leaving. Sorry, Ann.")
    assert (len(table.game.players), table.lines[-1][:11]) == (3, "Did you say")


@pytest.mark.parametrize("said", [["No, Sam, put that down"], ["No, Sam!", "no", "never mind"]])
def test_a_telling_off_renames_nobody(said):
    table = Table(saved=known("Ann", "Dan", "Sam"))
    table.say("pass the bomb", "two", "Ann", "Dan", *said)
    assert table.game.players == ("Ann", "Dan")


def test_cancel_answers_a_confirmation(table):
    table.say("quit the game", "cancel")
    assert (table.view.question, table.events("quit")) == ("", [])


def test_a_yes_in_a_menu_gets_its_choices(table):
    table.say("make it longer", "yes")
    assert "You can say" in table.lines[-1]


def test_a_table_that_knows_how_to_play_ends_the_lesson():
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.finish_speaking()
    table.say("what are the rules")
    lesson = table.stage.speech.latest
    table.say("we know how to play")
    assert lesson.was_cut
    assert "Ann starts." in table.lines[-1]


@pytest.mark.parametrize("game", ["pass the bomb", "dynamite"])
@pytest.mark.parametrize("board", [None, Board.BOX_ROLLS])
@pytest.mark.parametrize("correction", ["no, it's David", "actually it's David"])
def test_the_last_name_is_put_right_like_the_others(game, board, correction):
    table = Table(saved=known("Dan"), board=board)
    table.say(game, "two", "Ann", "yes", "Dan", correction, "yes", "you roll")
    assert table.game.players == ("Ann", "David")
    assert len(table.saved_games) == 1


def test_putting_the_last_name_right_keeps_the_offer_of_a_practice():
    table = Table(saved=known("Dan"), memory=Memory())
    table.say("pass the bomb", "two", "Ann", "yes", "Dan", "no, it's David", "yes", "nobody")
    assert (table.game.players, table.last("asked")["question"]) == (
        ("Ann", "David"),
        "Would you like a practice round first?",
    )


def test_the_last_name_stays_once_play_has_begun():
    table = Table(saved=known("Dan"))
    table.say("pass the bomb", "two", "Ann", "yes", "Dan")
    table.lose_a_round()
    table.say("no, it's David", "yes")
    assert table.game.players == ("Ann", "Dan")


@pytest.mark.parametrize("menu", [["house rules"], ["house rules", "lives"], ["make it longer"], ["remove a player"]])
def test_a_command_works_from_inside_a_menu(menu):
    table = Table("bomb", ["Ann", "Bob", "Cy"])
    table.say(*menu, "yes")
    assert table.events("fuse_lit") == []
    table.say("next round")
    table.wait(2)
    assert len(table.events("fuse_lit")) == 1


def test_a_roll_ends_a_pause():
    (table := Table("dynamite", ["Ann", "Bob"], board=Board.BOX_ROLLS)).say("pause", "roll the die")
    assert len(table.events("rolled")) == 1


@pytest.mark.parametrize("text", ["cancel", "cancel that", "never mind", "say again", "carry on, no wait"])
def test_only_carrying_on_lights_a_paused_fuse(table, text):
    table.light()
    table.say("brick", "pause the game", text)
    table.wait(5)
    assert table.events("fuse_relit") == []


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("two adults and two kids", 4),
        ("three, plus Grandma", 4),
        ("me and two", 3),
        ("three of us: me, Mum and Dad", 3),
        ("me, Mum and Dad, three", 3),
        ("there's four, well, three, really", 3),
        ("two, oh wait, Sam's playing, three", 3),
    ],
)
def test_a_head_count_adds_up_groups_but_not_a_total(text, players):
    assert phrase_check.read("how-many", text)["intent"] == f"players:{players}"


def test_the_words_that_take_a_request_back_are_no_request_themselves():
    assert not runs("dynamite-turn", "let's have a break, actually, no, we're fine", "roll")


@pytest.mark.parametrize("text", ["sorry, which letters did you say", "could you spell it out again"])
def test_any_way_of_asking_again_in_a_round_asks_for_the_card(text):
    assert runs("round", text, "repeat")


@pytest.mark.parametrize(("card", "said"), [("AN", "my mind's blank"), ("EF", "what's left"), ("UR", "my brain hurts")])
def test_a_word_within_a_plain_request_is_no_answer(table, card, said):
    table.light(card=card)
    table.say(said)
    assert not table.events("accepted")


def test_a_name_counts_however_the_recogniser_spells_it():
    (table := Table("bomb", ["Ann", "Bob", "Cy"])).say("Take Anne out of the game, please.")
    assert table.game.players == ("Bob", "Cy")


def test_a_phrase_that_was_written_as_two_words_needs_no_check():
    (table := Table()).hear({"dynamite": 1.0}, transcript="Dinah might, please.")
    assert table.last("command")["intent"] == "play-dynamite"


@pytest.mark.parametrize("text", ["dinnae skip it", "we cannae skip this card", "I didnae say skip"])
def test_a_denial_in_scots_is_a_denial(text):
    assert not runs("round", text, "skip")


@pytest.mark.parametrize(
    ("phrase", "transcript", "question"),
    [
        ("i rolled a two", "I rolled a tube.", "Did you say: 2?"),
        ("i rolled two", "I rolled a tube.", "Did you say: 2?"),
        ("i got a three", "I got a grenade.", "Did you say: 3?"),
    ],
)
def test_the_box_asks_when_the_sound_and_the_transcript_disagree(phrase, transcript, question):
    table = Table("dynamite", ["Ann", "Bob"], board=Board.WE_ROLL)
    table.hear({phrase: 1.0}, transcript=transcript)
    assert not table.events("rolled")
    assert table.last("asked")["question"] == question


@pytest.mark.parametrize(
    "text", ["I suppose we could squeeze in another before bed", "we have time for one more before their bath"]
)
def test_a_yes_that_speaks_of_stopping_is_never_taken_for_no_unasked(text):
    assert phrase_check.read("play-again", text) != {"intent": "no", "asked": False}
