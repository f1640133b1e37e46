"""The screens by request, what takes a press on the box's own button, and settings that change during play."""

import pytest

from companion.games.options import Board, Deck, Options
from companion.messages.effects import ForgetPhones, PressAnswered, PressOutcome, Pronounce, SwitchScreens
from companion.messages.inputs import (
    Press,
    PressWanted,
    Purpose,
    Reconfigured,
    SampleWanted,
    Screens,
    ScreensChanged,
    Typed,
)
from tests.rig.table import Table, known

SHARED = Screens("http://10.0.0.7:8080/", is_shared=True, invitation="Go to 10 dot 0 dot 0 dot 7.")


def screens_answer(table, screens, **how):
    table.clock.send(ScreensChanged(table.now, screens, **how))


def on_a_phone(table, *lines):
    for line in lines:
        table.wait(2)
        table.clock.send(Typed(table.now, line, phone="guest"))


def answers(table):
    return [effect.outcome for effect in table.effects if isinstance(effect, PressAnswered)]


@pytest.fixture
def lobby():
    return Table(saved=known("Rosie", "Tom"))


@pytest.fixture
def shared(lobby):
    screens_answer(lobby, SHARED)
    return lobby


def test_the_screens_start_after_a_yes_and_the_box_says_how_to_join(lobby):
    lobby.say("turn on the screens")
    assert SwitchScreens(on=True) not in lobby.effects
    lobby.say("yes")
    assert SwitchScreens(on=True) in lobby.effects
    screens_answer(lobby, SHARED)
    assert lobby.last("screen") == {"event": "screen", "on": True, "address": SHARED.address}
    assert lobby.lines[-2] == f"The screens are on. {SHARED.invitation}"
    assert lobby.lines[-1].startswith("Which game?")


@pytest.mark.parametrize("said", [["turn on the screens", "no"], ["don't turn on the screens", "yes"]])
def test_without_a_yes_they_stay_off(lobby, said):
    lobby.say(*said)
    lobby.wait(60)
    assert SwitchScreens(on=True) not in lobby.effects


def test_the_button_alone_turns_them_on_and_off(lobby):
    lobby.choose("Turn on the screens")
    lobby.choose("Yes")
    screens_answer(lobby, SHARED)
    lobby.choose("Turn off the screens")
    screens_answer(lobby, Screens())
    assert [effect.on for effect in lobby.effects if isinstance(effect, SwitchScreens)] == [True, False]
    assert lobby.last("screen") == {"event": "screen", "on": False}


def test_they_can_be_asked_for_under_another_question(lobby):
    lobby.say("dynamite")
    question = lobby.last("asked")
    lobby.say("can we use our phones", "yes")
    screens_answer(lobby, SHARED)
    assert lobby.last("asked") == question


@pytest.mark.parametrize(
    ("screens", "how", "said"),
    [
        (Screens(), {"has_failed": True}, "did not work"),
        (Screens("http://games.local:8080/", is_shared=True), {}, "not on a network"),
        (SHARED, {"is_saved": False}, "may not last"),
    ],
)
def test_what_went_wrong_with_them_is_said(lobby, screens, how, said):
    lobby.say("turn on the screens", "yes")
    screens_answer(lobby, screens, **how)
    assert said in lobby.lines[-2]


def test_asking_for_the_code_while_they_are_off_offers_them(lobby):
    lobby.say("what's the code")
    assert lobby.last("asked")["question"].startswith("Turn on the screens?")


@pytest.mark.parametrize(
    ("typed", "is_done"),
    [
        (["turn off the screens"], lambda table: SwitchScreens(on=False) in table.effects),
        (["forget all phones", "yes"], lambda table: ForgetPhones() in table.effects),
        (["check yourself"], lambda table: "Can you hear me? Press the button." in table.lines),
        (["forget Rosie", "yes"], lambda table: table.events("forgotten")),
        (["Rosie and Tom are the same person", "Tom", "yes"], lambda table: table.events("renamed")),
    ],
)
@pytest.mark.parametrize("is_pressed", [True, False])
def test_a_guest_needs_a_press_on_the_box_itself(shared, typed, is_done, is_pressed):
    on_a_phone(shared, *typed, "yes")
    shared.clock.send(Press(shared.now + 1, phone="guest"))
    assert not is_done(shared)
    if not is_pressed:
        shared.wait(20)
        assert "Nothing has changed." in shared.lines
    shared.press()
    assert bool(is_done(shared)) is is_pressed


def test_a_guest_cannot_say_yes_to_what_was_asked_aloud(shared):
    shared.say("forget Rosie")
    shared.tap("yes", phone="guest")
    assert not shared.events("forgotten")


def test_a_press_opens_the_settings_only_after_the_box_has_asked():
    table = Table("dynamite", ["Ann", "Bob"], instant_voice=False)
    table.finish_speaking()
    table.clock.send(PressWanted(table.now, Purpose.UNLOCK))
    table.press()  # Ann, about to roll
    assert (answers(table), table.events("rolled")) == ([], [])
    table.finish_speaking()
    table.press()
    assert (answers(table), table.events("rolled")) == ([PressOutcome.PRESSED], [])


def test_a_hold_or_a_silence_refuses(lobby):
    lobby.clock.send(PressWanted(lobby.now, Purpose.UNLOCK))
    lobby.hold()
    lobby.clock.send(PressWanted(lobby.now, Purpose.UNLOCK))
    lobby.wait(20)
    assert answers(lobby) == [PressOutcome.NOT_PRESSED] * 2


def test_when_two_phones_ask_at_once_the_press_goes_to_neither(lobby):
    lobby.clock.send(PressWanted(lobby.now, Purpose.UNLOCK))
    lobby.clock.send(PressWanted(lobby.now, Purpose.UNLOCK))
    lobby.press()
    assert PressOutcome.PRESSED not in answers(lobby)


def test_a_phone_cannot_take_the_button_from_a_burning_fuse(table):
    table.light()
    table.clock.send(PressWanted(table.now, Purpose.UNLOCK))
    table.clock.send(SampleWanted(table.now))
    table.press()
    assert (answers(table), table.holder) == ([PressOutcome.BUSY], "Bob")
    assert not any("how I sound" in line for line in table.lines)


def test_a_new_fuse_applies_from_the_next_round(table):
    table.clock.send(Reconfigured(table.now, Options(fuse=(4, 4)), frozenset({"fuse"})))
    table.press()
    table.wait(7)
    assert table.last("bang")["loser"] == "Ann"


def test_dynamite_s_next_game_has_the_new_board_and_towers():
    table, colours = Table("dynamite", ["Ann", "Bob"]), ("pink", "blue", "gold", "grey")
    news = Reconfigured(table.now, Options(board=Board.WE_ROLL, colours=colours), frozenset({"board", "colours"}))
    table.clock.send(news)
    assert table.lobby.match.board is Board.BOX_ROLLS
    table.say("start again", "yes")
    assert (table.lobby.match.board, table.lobby.match.colours) == (Board.WE_ROLL, colours)


def test_the_latest_word_wins_between_the_page_and_the_table_and_lasts(lobby):
    lobby.say("quieter", "quieter")
    lobby.clock.send(Reconfigured(lobby.now, Options(volume=3, deck=Deck.EASY), frozenset({"volume", "deck"})))
    assert (lobby.last("volume")["level"], lobby.last("rule")["value"]) == (3, "easy")
    lobby.say("louder")
    assert lobby.restarted(settings={"volume": 3, "deck": Deck.EASY}).stage.options.volume == 4


def test_a_helping_hand_from_the_page_replaces_the_table_s_and_a_slip_leaves_no_trace(lobby):
    lobby.say("Tom needs a helping hand")
    for child in ("Rosy", "Rosie"):
        lobby.clock.send(Reconfigured(lobby.now, Options(child=child), frozenset({"child"})))
    next_evening = lobby.restarted(settings={"child": "Rosie"}).stage
    assert (next_evening.options.helped, sorted(next_evening.family.names)) == (["Rosie"], ["Rosie", "Tom"])


def test_a_name_respelt_on_the_page_replaces_what_the_table_said(lobby):
    lobby.stage.remember("Rosie", said_as="Rozzy")
    lobby.clock.send(Reconfigured(lobby.now, Options(), frozenset(), respelt="Rosie"))
    assert [effect for effect in lobby.effects if isinstance(effect, Pronounce)][-1] == Pronounce(())
