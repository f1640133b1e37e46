"""Replays a scenario of Dynamite."""

from collections.abc import Mapping

from companion.english import dynamite as lines
from companion.english.common import NO
from companion.english.intents import Intent
from companion.games import dynamite
from companion.games.options import Board, Options
from companion.host.dialogue.luck import Rigged
from companion.host.dynamite.game import DYNAMITE
from companion.host.dynamite.match import DynamiteMatch
from companion.messages import Json
from companion.messages.inputs import Chosen
from companion.rehearsal.clockwork import rehearse
from companion.rehearsal.scenario import Fields, each
from companion.support.errors import UserError, blaming
from companion.validation import values

_side = values.whole(0, dynamite.SIDES - 1)
_slot = values.whole(0, dynamite.SLOTS - 1)
_number = values.whole(min(dynamite.NUMBERS), max(dynamite.NUMBERS))


def play(document: object) -> Json:
    fields = Fields(document, ("game", "players", "towers", "rolls"))
    players = fields.get("players", lambda given: values.names(given, dynamite.FEWEST_PLAYERS, dynamite.MOST_PLAYERS))
    towers = fields.get("towers", each(_side), list(dynamite.USUAL_TOWERS[len(players)]))
    if not len(set(towers)) == len(towers) == len(players):
        raise UserError("towers: each player needs one tower of their own")
    game = dynamite.Dynamite.new(players, towers)
    match, clockwork = rehearse(DYNAMITE, game, Options(board=Board.WE_ROLL), Rigged())
    for number, roll in enumerate(fields.get("rolls", each(_roll)), 1):
        with blaming(f"roll {number} cannot be played"):
            if match.game.winner is not None:
                raise UserError("the game is already won")
            for answer in [lines.rolled(roll)] if isinstance(roll, int) else _telling(match, *roll):
                clockwork.send(Chosen(clockwork.now, answer.id))
    return match.summary()


def _roll(value: object) -> int | tuple[int, list[int]]:
    if not isinstance(value, Mapping):
        return _number(value)
    fields = Fields(value, ("blast", "survive"))
    return fields.get("blast", _side), fields.get("survive", each(_slot), [])


def _telling(match: DynamiteMatch, side: int, survivors: list[int]) -> list[Intent]:
    """What the players say after pushing the real plunger."""
    at_risk = match.game.bridges.intersection(dynamite.slots_of(side))
    if absent := set(survivors) - at_risk:
        raise UserError(f"side {side} has no piece in slot {min(absent)} to survive")
    blew, stayed = match.narrator.side_blew(side), lines.pieces(set(survivors)) if survivors else NO
    return [blew, stayed] if at_risk else [blew]
