"""`companion understand`: one thing is said to the real host in a set scene. What does it make of it?"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from companion.english.talk import core, sole_word
from companion.games.options import Board, Options
from companion.hearing.ear import Ear
from companion.host.dialogue.luck import Rigged
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages import Json, events
from companion.messages.effects import Effect, Listen
from companion.messages.inputs import Heard, Press, Typed
from companion.rehearsal.clockwork import Clockwork
from companion.rehearsal.fuse_script import LONGEST_INPUT
from companion.rehearsal.judge import AFTERWARDS, blocks, find_recording
from companion.support.audio import LONGEST_RECORDING, Samples, silence
from companion.support.errors import UserError, blaming
from companion.validation import values
from companion.validation.textfiles import read_table
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face
from companion.words.spelling import letters

PLAYERS = ("Ann", "Bob", "Grandma", "Sam")
FUSE = 10 * LONGEST_RECORDING
BANG = "(bang)"
STEP, LAST_CHANCE = 5.0, 4.5  # seconds: between two things, and for the host to make up its mind

# Each scene's game, its options, and what has been said so far.
_ROUND = ("ready", "brick")
SCENES: dict[str, tuple[str | None, Json, Sequence[str]]] = {
    "which-game": (None, {}, ()),
    "how-many": (None, {}, ("pass the bomb",)),
    "name": (None, {}, ("pass the bomb", "four")),
    "between-rounds": ("bomb", {}, (*_ROUND, BANG)),
    "round": ("bomb", {}, _ROUND),
    "paused": ("bomb", {}, (*_ROUND, "pause game")),
    "vote": ("bomb", {}, (*_ROUND, "pass it back", BANG)),
    "dynamite-turn": ("dynamite", {"board": Board.BOX_ROLLS}, ("roll",)),
    "dynamite-report": ("dynamite", {"board": Board.WE_ROLL}, ("two",)),
    "play-again": ("bomb", {"cards": 3}, (*_ROUND, BANG, "ready", "brick", BANG, "ready", "brick", BANG)),
}


def read_rows(listing: Path) -> list[tuple[str, str | Path]]:
    rows: list[tuple[str, str | Path]] = []
    for line, row in read_table(listing, ["scene"]):
        with blaming(f"{listing}, line {line}"):
            scene, text = values.among(SCENES)(row["scene"]), row.get("text", "")
            if not (text or row.get("audio")):
                raise UserError("there is nothing in a text or an audio column")
            if len(text) > LONGEST_INPUT:
                raise UserError(f"the text is longer than the limit of {LONGEST_INPUT} characters")
            rows.append((scene, find_recording(listing, row["audio"]) if row.get("audio") else text))
    return rows


def read(scene: str, text: str) -> Json:
    def say(clockwork: Clockwork, listen: Listen) -> None:
        """As from an engine that is sure of every word."""
        is_phrase = (said := core(text)) in listen.phrases or not listen.answers
        meant = said if is_phrase else sole_word(said, load_lexicon()) or said
        clockwork.send(Heard(clockwork.now, clockwork.now - 1, {meant: 1.0}, transcript=text))

    return _overhear(scene, say)


def hear(scene: str, sound: Samples, ear: Ear) -> Json:
    def play(clockwork: Clockwork, listen: Listen) -> None:
        ear.reset()
        ear.listen(listen)
        start, turn = clockwork.now, clockwork.host.stage.guard.turn
        for block, ends_at in blocks(np.concatenate([sound, silence(AFTERWARDS)])):
            clockwork.run_to(start + ends_at)
            for news in ear.feed(block, clockwork.now):
                clockwork.send(news)
            if clockwork.host.stage.guard.turn != turn:
                return

    return _overhear(scene, play)


def _overhear(scene: str, say: Callable[[Clockwork, Listen], None]) -> Json:
    effects: list[Effect] = []
    clockwork = _set_up(scene, effects.append)
    listen = next(effect for effect in reversed(effects) if isinstance(effect, Listen))
    effects.clear()
    say(clockwork, listen)
    clockwork.run_to(clockwork.now + LAST_CHANCE)
    if intents := _intents(effects):
        return {"intent": intents[0], "asked": False}
    if not any(isinstance(effect, events.Asked) for effect in effects):
        return {"intent": "none", "asked": False}
    clockwork.send(Press(clockwork.now))  # yes, that is what was meant
    return {"intent": next(iter(_intents(effects)), "none"), "asked": True}


def _set_up(scene: str, apply: Callable[[Effect], None]) -> Clockwork:
    game, options, so_far = SCENES[scene]
    (luck := Rigged()).always.update(card="RIC", face=Face.TICKTACK, fuse=FUSE, roll=2)
    stage = Stage(load_lexicon(), Options(idle_minutes=FUSE, **options), luck)
    (clockwork := Clockwork(Host(stage, partial(Lobby(stage).open, game, PLAYERS if game else ())), apply)).start()
    clockwork.run_to(STEP)
    for said in so_far:
        if said == BANG:
            clockwork.run_to(stage.scenes[-1].wake_at)
        else:
            clockwork.send(Typed(clockwork.now, said))
        clockwork.run_to(clockwork.now + STEP)
    return clockwork


def _intents(effects: Sequence[Effect]) -> list[str]:
    found = []
    for effect in effects:
        match effect:
            case events.Command(intent=intent) if intent != events.UNSURE:
                found.append(intent)
            case events.Accepted(str(word)) | events.Refused(word) if getattr(effect, "reason", "") != "not-heard":
                found.append(f"answer:{letters(word)}")
    return found
