"""`companion replay`: plays a scenario to the real host, as a table would play it. See docs/commands.md."""

import json
import math
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion.english import dynamite as lines
from companion.english.common import NO
from companion.english.intents import Intent
from companion.english.talk import core
from companion.games import bomb, dynamite
from companion.games.options import Board, Options
from companion.host.bomb.game import PASS_THE_BOMB
from companion.host.categories.game import CATEGORIES
from companion.host.dialogue.luck import Rigged
from companion.host.dynamite.game import DYNAMITE
from companion.host.dynamite.match import DynamiteMatch
from companion.host.fuse.game import FuseGame
from companion.host.fuse.match import FuseMatch
from companion.messages import Json
from companion.messages.inputs import Chosen, Heard, Press, Typed
from companion.rehearsal.virtual_loop import rehearse
from companion.support.errors import UserError, blaming, did_you_mean, quoted
from companion.validation import values
from companion.validation.textfiles import read_text
from companion.words.puzzle import Face

Value = TypeVar("Value")

MOST_ITEMS = 5_000  # in any list, and inputs in all
LONGEST_INPUT = 200  # characters
_fuse_length = values.number(0.001, values.LONGEST_FUSE)
_input_time = values.number(0, 86_400)
_side = values.whole(0, dynamite.SIDES - 1)
_slot = values.whole(0, dynamite.SLOTS - 1)
_number = values.whole(min(dynamite.NUMBERS), max(dynamite.NUMBERS))


def replay(path: Path) -> Json:
    """Play the scenario in this file, and return the final state."""
    games: dict[str, Callable[[object], Json]] = {
        PASS_THE_BOMB.id: partial(_play_fuse_game, PASS_THE_BOMB, {"card": values.card, "die": values.one_of(Face)}),
        DYNAMITE.id: _play_dynamite,
        CATEGORIES.id: partial(_play_fuse_game, CATEGORIES, {"category": values.category}),
    }
    text = read_text(path)
    with blaming(path):
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise UserError(f"not valid JSON: {error}") from error
        return games[Fields(document).get("game", values.among(games))](document)


class Fields:
    """A JSON object, whose mistakes are reported by key."""

    def __init__(self, value: object, allowed: Collection[str] = ()) -> None:
        if not isinstance(value, Mapping):
            raise values.refusal(value, "a JSON object")
        self._fields = {key.strip().lower(): item for key, item in value.items() if item is not None}
        # An unknown key is taken as a note, unless it looks like a misspelling of a missing one.
        for key in self._fields:
            hint = did_you_mean(key, set(allowed) - self._fields.keys())
            if hint and key not in allowed:
                raise UserError(f"unknown key {quoted(key)}{hint}")

    def get(self, key: str, check: Callable[[Any], Value], default: object = None) -> Value:
        value = self._fields.get(key, default)
        if value is None:
            raise UserError(f'"{key}" is missing')
        with blaming(key):
            return check(value)


def _list_of(check: Callable[[Any], Value]) -> Callable[[Any], list[Value]]:
    def check_all(items: object) -> list[Value]:
        if not isinstance(items, list):
            raise values.refusal(items, "a list")
        if len(items) > MOST_ITEMS:
            raise UserError(f"{len(items):,} is more than the limit of {MOST_ITEMS:,}")
        checked = []
        for number, item in enumerate(items, 1):
            with blaming(f"number {number}"):
                checked.append(check(item))
        return checked

    return check_all


class Round(NamedTuple):
    throws: Json  # the card and die face, or the category
    fuse: float
    inputs: list[tuple[float, str]]


def _play_fuse_game(kind: FuseGame, prompt: Mapping[str, Callable[[object], object]], document: object) -> Json:
    """Play a scenario and return the final state. `prompt` has the validators of a round's own keys."""
    fields = Fields(document, ("game", "players", "cards", "no_derivatives", "rounds"))
    players = fields.get("players", lambda given: values.names(given, bomb.FEWEST_PLAYERS, bomb.MOST_PLAYERS))
    cards = fields.get("cards", values.whole(1, values.MOST_CARDS), kind.usual_cards)
    rules = Options(no_derivatives=fields.get("no_derivatives", values.switch, False))
    rounds = fields.get("rounds", _list_of(partial(_round, prompt)))
    inputs = sum(len(script.inputs) for script in rounds)
    if inputs > MOST_ITEMS:
        raise UserError(f"{inputs:,} inputs in all is more than the limit of {MOST_ITEMS:,}")
    luck = Rigged()
    match, loop = rehearse(kind, bomb.Bomb.new(players, cards), rules, luck)
    for number, script in enumerate(rounds, 1):
        if match.state.phase is not bomb.Phase.WAITING:
            reason = "the game is already won" if match.state.winner else "the round before it is not settled"
            raise UserError(f"round {number} cannot be played: {reason}")
        luck.always.update(script.throws, fuse=script.fuse)
        loop.now = lit_at = math.ceil(loop.now)
        loop.send(Press(lit_at))
        for second, said in script.inputs:
            loop.run_to(lit_at + second)
            # Once the round is settled, the rest is table talk.
            if match.state.round is not None and not _is_a_wrong_word(said, match, loop.now):
                loop.send(Typed(loop.now, said))
        loop.run_to(loop.now + script.fuse + 2)
    return match.summary()


def _is_a_wrong_word(said: str, match: FuseMatch, at: float) -> bool:
    """Whether it is a lone word that misses the card. It is left unsaid, so that "stop" cannot pause the round."""
    slot = match.stage.scenes[-1].open_answer().slot
    word = core(said)
    is_an_answer = slot.claims(Heard(at, at, {word: 1}, said), match.stage.lexicon)
    return slot.is_against_the_fuse and " " not in word and not is_an_answer


def _round(prompt: Mapping[str, Callable[[object], object]], value: object) -> Round:
    fields = Fields(value, (*prompt, "fuse", "inputs"))
    throws = {"face" if key == "die" else key: fields.get(key, validate) for key, validate in prompt.items()}
    fuse = fields.get("fuse", _fuse_length)
    return Round(throws, fuse, sorted(fields.get("inputs", _list_of(_input), []), key=lambda said: said[0]))


def _input(value: object) -> tuple[float, str]:
    match value:
        case [_, str(said)] if len(said) > LONGEST_INPUT:
            raise UserError(f"what was said is longer than the limit of {LONGEST_INPUT} characters")
        case [second, str(said)]:
            return _input_time(second), said
    raise values.refusal(value, 'a second and what was said, such as [3, "brick"]')


def _play_dynamite(document: object) -> Json:
    fields = Fields(document, ("game", "players", "towers", "rolls"))
    players = fields.get("players", lambda given: values.names(given, dynamite.FEWEST_PLAYERS, dynamite.MOST_PLAYERS))
    towers = fields.get("towers", _list_of(_side), list(dynamite.USUAL_TOWERS[len(players)]))
    if not len(set(towers)) == len(towers) == len(players):
        raise UserError("towers: each player needs one tower of their own")
    game = dynamite.Dynamite.new(players, towers)
    match, loop = rehearse(DYNAMITE, game, Options(board=Board.WE_ROLL), Rigged())
    for number, roll in enumerate(fields.get("rolls", _list_of(_roll)), 1):
        with blaming(f"roll {number} cannot be played"):
            if match.state.winner is not None:
                raise UserError("the game is already won")
            answers = [lines.rolled(roll)] if isinstance(roll, int) else _blast_report(match, *roll)
            for answer in answers:
                loop.send(Chosen(loop.now, answer.id))
    return match.summary()


def _roll(value: object) -> int | tuple[int, list[int]]:
    if not isinstance(value, Mapping):
        return _number(value)
    fields = Fields(value, ("blast", "survive"))
    return fields.get("blast", _side), fields.get("survive", _list_of(_slot), [])


def _blast_report(match: DynamiteMatch, side: int, survivors: list[int]) -> list[Intent]:
    """Return what the players say after pushing the real plunger."""
    at_risk = match.state.bridges.intersection(dynamite.slots_of(side))
    if absent := set(survivors) - at_risk:
        raise UserError(f"side {side} has no piece in slot {min(absent)} to survive")
    blew = match.narrator.side_blew(side)
    stayed = lines.pieces(set(survivors)) if survivors else NO
    return [blew, stayed] if at_risk else [blew]
