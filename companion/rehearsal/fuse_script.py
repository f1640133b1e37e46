"""Replays a scenario of any game against the fuse."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from companion.english.talk import core
from companion.games import bomb
from companion.games.options import Options
from companion.host.dialogue.luck import Rigged
from companion.host.fuse.game import FuseGame
from companion.host.fuse.match import FuseMatch
from companion.messages import Json
from companion.messages.inputs import Heard, Press, Typed
from companion.rehearsal.clockwork import rehearse
from companion.rehearsal.scenario import MOST_ITEMS, Fields, each
from companion.support.errors import UserError
from companion.validation import values

LONGEST_INPUT = 200  # characters
_fuse_length = values.number(0.001, values.LONGEST_FUSE)
_input_time = values.number(0, 86_400)


class Round(NamedTuple):
    throws: Json  # the card and die face, or the category
    fuse: float
    inputs: list[tuple[float, str]]


def replay(document: object, kind: FuseGame, prompt: Mapping[str, Callable[[object], object]]) -> Json:
    """Play a scenario and return the final state. `prompt` has the validators of a round's own keys."""
    fields = Fields(document, ("game", "players", "cards", "no_derivatives", "rounds"))
    players = fields.get("players", lambda given: values.names(given, bomb.FEWEST_PLAYERS, bomb.MOST_PLAYERS))
    cards = fields.get("cards", values.whole(1, values.MOST_CARDS), kind.usual_cards)
    rules = Options(no_derivatives=fields.get("no_derivatives", values.switch, False))
    rounds = fields.get("rounds", each(partial(_round, prompt)))
    inputs = sum(len(script.inputs) for script in rounds)
    if inputs > MOST_ITEMS:
        raise UserError(f"{inputs:,} inputs in all is more than the limit of {MOST_ITEMS:,}")
    luck = Rigged()
    match, clockwork = rehearse(kind, bomb.Bomb.new(players, cards), rules, luck)
    for number, script in enumerate(rounds, 1):
        if match.game.phase is not bomb.Phase.WAITING:
            reason = "the game is already won" if match.game.winner else "the round before it is not settled"
            raise UserError(f"round {number} cannot be played: {reason}")
        luck.always.update(script.throws, fuse=script.fuse)
        clockwork.now = lit_at = math.ceil(clockwork.now)
        clockwork.send(Press(lit_at))
        for second, said in script.inputs:
            clockwork.run_to(lit_at + second)
            # Once the round is settled, the rest is table talk.
            if match.game.round is not None and not _is_a_wrong_word(said, match, clockwork.now):
                clockwork.send(Typed(clockwork.now, said))
        clockwork.run_to(clockwork.now + script.fuse + 2)
    return match.summary()


def _is_a_wrong_word(said: str, match: FuseMatch, at: float) -> bool:
    """In a script a lone word is always an answer, so that "stop" cannot leave the round paused."""
    slot, word = match.stage.scenes[-1].open_answer().slot, core(said)
    is_an_answer = slot.claims(Heard(at, at, {word: 1}, said), match.stage.lexicon)
    return slot.is_against_the_fuse and " " not in word and not is_an_answer


def _round(prompt: Mapping[str, Callable[[object], object]], value: object) -> Round:
    fields = Fields(value, (*prompt, "fuse", "inputs"))
    throws = {"face" if key == "die" else key: fields.get(key, validate) for key, validate in prompt.items()}
    fuse = fields.get("fuse", _fuse_length)
    return Round(throws, fuse, sorted(fields.get("inputs", each(_input), []), key=lambda said: said[0]))


def _input(value: object) -> tuple[float, str]:
    match value:
        case [_, str(said)] if len(said) > LONGEST_INPUT:
            raise UserError(f"what was said is longer than the limit of {LONGEST_INPUT} characters")
        case [second, str(said)]:
            return _input_time(second), said
    raise values.refusal(value, 'a second and what was said, such as [3, "brick"]')
