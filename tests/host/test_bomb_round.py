import pytest

from companion.english.bomb import spelled
from companion.messages.effects import Cue, Hush, Save, Say
from companion.messages.inputs import ButtonDown, Device, Heard, HeardUpTo, Press
from companion.words.deck import load_deck
from tests.rig.table import BOMB, TICK, Table


def test_a_good_word_passes_the_bomb_with_a_chirp_and_a_name(table):
    table.light(card="RIC", die=TICK)
    assert "Not at the start" in table.lines[-1]
    table.say("brick")
    assert (table.holder, table.cues[-1], table.lines[-1]) == ("Bob", Cue.PASS, "Bob.")


@pytest.mark.parametrize(
    ("word", "cue"), [("brick", Cue.REPEATED), ("rice", Cue.WRONG), ("apple", Cue.WRONG), ("zrick", Cue.NOT_HEARD)]
)
def test_each_refusal_has_its_tone(table, word, cue):
    table.light(card="RIC", die=TICK)
    table.say("brick", word)
    assert (table.holder, table.cues[-1]) == ("Bob", cue)


def test_a_word_may_be_said_again_in_a_later_round(table):
    table.light(fuse=5)
    table.say("brick")
    table.wait(10)
    table.light()
    table.say("brick")
    assert table.holder == "Ann"


def test_chatter_is_no_answer_and_one_word_is_no_command(table):
    table.light(card="TH")
    table.say("I can't think of one")
    assert (table.holder, table.events("refused")) == ("Ann", [])
    table.wait(40)
    table.light(card="AU")
    table.say("pause")
    assert table.words == ["pause"]


def test_the_table_allows_an_unknown_word_with_a_press_and_it_is_used_up(table):
    table.light()
    table.say("zrick")
    table.press()
    table.say("zrick")
    assert (table.holder, table.last("refused")["reason"]) == ("Bob", "repeated")


def test_a_verdict_and_then_a_press_for_one_word_are_one_pass(table):
    table.light()
    table.say("brick", at=3)
    table.press(at=3.4)
    assert table.holder == "Bob"


def test_a_press_and_then_a_verdict_for_one_word_are_one_pass(table):
    table.light()
    table.press(at=3.1)
    table.clock.send(Heard(table.lit_at + 3, table.lit_at + 2.5, {"brick": 1.0}))
    assert (table.holder, table.words) == ("Bob", ["brick"])


def test_two_readings_of_one_breath_are_one_pass(table):
    table.light()
    table.say("brick", at=3)
    table.wait(0.6)
    table.clock.send(Heard(table.now, table.lit_at + 2.2, {"trick": 1.0}))
    assert table.holder == "Bob"


def test_a_second_saying_is_weighed_with_the_first(table):
    table.light()
    table.hear({"brink": 0.5, "bring": 0.497, "brick": 0.003})
    assert table.cues[-1] is Cue.NOT_HEARD
    table.hear({"break": 0.5, "brake": 0.497, "brick": 0.003})
    assert table.words == ["brick"]


def test_the_box_never_answers_with_the_name_it_has_just_said():
    table = Table("bomb", ["Red", "Green"])
    table.light(card="EE")
    table.say("coffee")
    table.hear({"green": 0.9}, over_own_voice=True)
    assert table.holder == "Green"
    table.say("green")
    assert table.holder == "Red"


def test_the_fuse_is_lit_only_after_the_card_is_read_and_a_double_press_does_not_cut_it_off():
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.light(fuse=10)
    table.press(at=0.3)
    table.wait(20)
    assert table.events("fuse_lit") == []
    table.finish_speaking()
    table.wait(9.9)
    assert table.events("bang") == []
    table.wait(0.2)
    assert table.cards["Ann"] == 1


def test_a_press_cuts_the_reading_short_and_passes_nothing():
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.light()
    table.effects.clear()
    table.press()
    assert isinstance(table.effects[0], Hush)
    table.wait_for_the_button()
    assert table.last("fuse_lit")["holder"] == table.holder == "Ann"


@pytest.mark.parametrize(("finished", "late", "loser"), [(9.9, 1.0, "Bob"), (10.1, 0.2, "Ann")])
def test_the_bang_waits_briefly_for_a_word_that_was_finished_in_time(table, finished, late, loser):
    table.light(fuse=10)
    table.wait_until(9.4)
    table.clock.send(HeardUpTo(table.now))
    table.hear({"brick": 1.0}, at=finished, late=late)
    assert Cue.BANG not in table.cues
    table.clock.send(HeardUpTo(table.now))
    assert table.game.losers == (loser,)


UNCLEAR_BRICK = {"brick": 0.005, "black": 0.45, "block": 0.45}


@pytest.mark.parametrize(
    ("verdicts", "losers"),
    [
        pytest.param({9.9: {"brick": 1}}, (), id="a good word"),
        pytest.param({9.9: {"pass it back": 0.9}}, (), id="a challenge"),
        pytest.param({8.5: UNCLEAR_BRICK, 9.9: UNCLEAR_BRICK}, (), id="a second saying"),
        pytest.param({9.9: UNCLEAR_BRICK}, ("Bob",), id="an unclear word"),
        pytest.param({9.9: {"pass it back": 0.5, "brick": 0.05}}, ("Bob",), id="half a command"),
        pytest.param({9.9: {"apple": 1}}, ("Bob",), id="a wrong word"),
        pytest.param({10.1: {"brick": 1}}, ("Bob",), id="too late"),
    ],
)
def test_nobody_loses_if_a_slow_ear_finds_after_the_bang_that_they_were_in_time(table, verdicts, losers):
    table.light(card="RIC", die=TICK, fuse=10)
    table.say("price", at=3)
    table.wait_until(9.4)
    table.clock.send(HeardUpTo(table.lit_at + 7))
    table.wait_until(11.6)
    assert (table.cues[-1], table.game.losers) == (Cue.BANG, ())
    table.wait(2)
    for finished, candidates in verdicts.items():
        table.clock.send(Heard(table.lit_at + finished, table.lit_at + finished - 0.5, candidates))
    table.clock.send(HeardUpTo(table.now))
    table.clock.send(Press(table.now))  # an impatient one, which must not deal
    assert (table.game.losers, table.game.round, table.cues.count(Cue.BANG)) == (losers, None, 1)
    assert len(table.events("called_off")) == 1 - len(losers)
    table.light(fuse=10)
    table.wait_until(10.1)
    table.clock.send(HeardUpTo(table.now))
    assert len(table.game.losers) == len(losers) + 1


def test_the_bang_does_not_wait_for_an_ear_with_no_microphone(table):
    table.device(Device.MICROPHONE, working=False)
    table.clock.send(HeardUpTo(table.now))
    table.light(fuse=10)
    table.wait_until(10.1)
    assert table.game.losers == ("Ann",)


def test_a_verdict_that_never_comes_does_not_hold_up_the_game(table):
    table.light(fuse=10)
    table.wait_until(9.4)
    table.clock.send(HeardUpTo(table.now))
    table.wait_until(17)
    assert table.game.losers == ("Ann",)


def test_a_press_counts_from_when_the_button_went_down(table):
    table.light(fuse=10)
    table.wait_until(9.9)
    table.clock.send(ButtonDown(went_down := table.now))
    table.wait(0.3)
    table.clock.send(Press(went_down))
    assert table.game.losers == ("Bob",)


def test_a_press_just_too_late_does_not_start_the_next_round(table):
    table.light(fuse=10)
    table.press(at=10.3)
    assert (table.game.losers, table.game.round) == (("Ann",), None)


@pytest.mark.parametrize("voted_at", [9, 14], ids=["before the bang", "after the bang"])
@pytest.mark.parametrize(("vote", "loser"), [("word stands", "Bob"), ("word fails", "Ann")])
def test_a_vote_settles_a_challenge(table, voted_at, vote, loser):
    table.light(card="RIC", die=TICK, fuse=10)
    table.say("brick", at=3)
    table.say("pass it back", at=8)
    table.say(vote, at=voted_at)
    table.wait(5)
    assert table.game.losers == (loser,)


def test_a_failed_word_stays_out_and_a_new_one_ends_a_challenge(table):
    table.light()
    table.say("brick", "pass it back", "word fails", "brick")
    assert table.holder == "Ann"
    table.say("price", "pass it back", "trick", "word stands")
    assert (table.holder, table.events("voted")[1:]) == ("Bob", [])


def test_a_challenge_by_button_alone(table):
    table.light(fuse=10)
    table.press()
    table.hold()
    table.choose("Pass it back")
    table.wait(10)
    table.choose("Word fails")
    assert table.game.losers == ("Ann",)


def test_undo_frees_the_word_but_gives_no_time_back(table):
    table.light(fuse=10)
    table.say("brick", at=3)
    table.say("undo that", at=6)
    assert (table.holder, table.words) == ("Ann", [])
    table.wait_until(10.1)
    assert table.game.losers == ("Ann",)


def test_a_pause_holds_the_fuse(table):
    table.light(fuse=10)
    table.say("pause game", at=4)
    table.say("carry on", at=100)
    table.wait_for_the_button()
    table.wait(5.9)
    assert table.game.losers == ()
    table.wait(0.2)
    assert table.game.losers == ("Ann",)


def test_say_again_and_the_score(table):
    table.lose_a_round()
    table.light(card="RIC", die=BOMB)
    card = table.lines[-1]
    table.say("say again")
    assert table.lines[-1] == f"Ann has it. {card}"
    table.say("the score")
    assert table.lines[-1] == "Bob: no cards. Ann: 1 card."


@pytest.mark.parametrize("device", [Device.MICROPHONE, Device.SPEAKER, Device.RECOGNISER, Device.VOICE])
def test_a_lost_device_holds_the_fuse_until_it_returns(table, device):
    table.light(fuse=10)
    table.wait(4)
    table.device(device, working=False)
    table.wait(100)
    table.device(device, working=True)
    table.wait_for_the_button()
    table.wait(5.9)
    assert table.game.losers == ()
    table.wait(0.2)
    assert table.game.losers == ("Ann",)


def test_a_press_carries_on_without_the_lost_device(table):
    table.light(fuse=10)
    table.device(Device.SPEAKER, working=False)
    assert table.cues[-1] is Cue.NO_SPEAKER
    table.press()
    table.press()
    table.wait(10)
    assert table.game.losers == ("Bob",)


def test_a_pass_saves_nothing_and_a_penalty_is_saved_before_it_is_told(table):
    table.light(fuse=10)
    table.effects.clear()
    table.say("brick")
    assert not any(isinstance(effect, Save) for effect in table.effects)
    table.effects.clear()
    table.wait(10)
    told = next(n for n, effect in enumerate(table.effects) if isinstance(effect, Say) and "Bob" in effect.text)
    assert any(isinstance(effect, Save) for effect in table.effects[:told])


def test_nothing_that_the_box_does_gives_the_fuse_away():
    def all_it_does(fuse):
        table = Table("bomb", ["Ann", "Bob"])
        table.light(fuse=fuse)
        table.say("brick", "say again", "pause game", "carry on")
        return table.effects

    assert all_it_does(11) == all_it_does(59)


def test_no_spelling_word_answers_its_card(lexicon):
    for card in load_deck():
        words = [part.split()[-1] for part in spelled(card.letters, lexicon).split(".") if "for" in part]
        assert len(words) == len(card.letters)
        assert not [word for word in words if card.letters.lower() in word]


def test_an_unsure_command_is_not_taken_for_one_of_its_words(table):
    table.light(card="ACK")
    table.say("black")
    table.hear({"pass it back": 0.55, "back": 0.05})
    assert (table.holder, table.cues[-1]) == ("Bob", Cue.NOT_HEARD)


def test_a_recogniser_that_hangs_near_the_bang_costs_nobody_a_card(table):
    table.light(fuse=10)
    table.wait_until(6)
    table.clock.send(HeardUpTo(table.now))
    table.wait_until(20)
    table.clock.send(HeardUpTo(table.now))
    table.wait(3.9)
    assert (table.game.losers, len(table.events("fuse_relit"))) == ((), 1)


def test_a_word_finished_before_a_pause_still_counts(table):
    table.light(fuse=10)
    table.hold(at=9.1)
    table.clock.send(Heard(table.lit_at + 9, table.lit_at + 8.5, {"brick": 1.0}))
    table.say("carry on")
    table.wait(5)
    assert table.game.losers == ("Bob",)


def test_a_command_that_cuts_off_the_card_has_it_read_again():
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.light()
    card = table.lines[-1]
    table.say("undo that")
    assert (table.events("fuse_lit"), table.lines.count(card)) == ([], 2)


def test_a_new_word_passed_by_a_press_in_a_challenge_is_used_up(table):
    table.light()
    table.say("brick", "pass it back")
    table.press()
    table.clock.send(Heard(table.now, table.now - 0.5, {"trick": 1.0}))
    assert (table.holder, table.words) == ("Bob", ["brick", "trick"])


@pytest.mark.parametrize("words", [("brick", "apple"), ("apple", "brick")])
def test_every_word_finished_before_a_pause_is_judged(table, words):
    table.light(fuse=30)
    table.hold(at=9)
    for second, word in enumerate(words, 7):
        table.clock.send(Heard(table.lit_at + second, table.lit_at + second - 0.5, {word: 1.0}))
    table.say("carry on")
    assert (table.holder, table.words) == ("Bob", ["brick"])


def test_a_word_from_before_a_pause_counts_even_if_its_verdict_comes_after_it():
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.light()
    table.finish_speaking()
    table.hold(at=5)
    table.hold(at=7)
    for second, word in ((4.9, "brick"), (6, "trick")):
        table.clock.send(Heard(table.lit_at + second, table.lit_at + second - 0.5, {word: 1.0}))
    assert (table.holder, table.words) == ("Bob", ["brick"])


def test_a_command_heard_late_behind_the_menu_is_not_taken_for_an_answer(table):
    table.light(card="ACK")
    table.hold(at=9)
    table.clock.send(Heard(table.lit_at + 8, table.lit_at + 7, {"pass it back": 0.55, "back": 0.3}))
    table.say("carry on")
    assert (table.holder, table.words) == ("Ann", [])


def test_nobody_loses_if_the_microphone_proves_to_have_been_muted(table):
    table.light(fuse=10)
    table.wait_until(9.9)
    table.clock.send(HeardUpTo(table.lit_at + 10, doubted_since=table.lit_at + 4))
    table.wait_until(11)
    assert table.cues[-1] is Cue.BANG
    table.device(Device.MICROPHONE, working=False)
    assert (table.game.losers, len(table.events("called_off"))) == ((), 1)
