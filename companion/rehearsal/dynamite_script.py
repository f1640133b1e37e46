"""Replays a scenario of Dynamite."""

from collections.abc import Mapping

from companion import values
from companion.english import dynamite as lines
from companion.errors import UserError, blaming
from companion.games import dynamite
from companion.host.dynamite.match import DynamiteMatch
from companion.host.luck import Rigged
from companion.messages import Json
from companion.messages.inputs import Typed
from companion.options import Board, Options
from companion.rehearsal.clockwork import rehearse
from companion.rehearsal.scenario import Fields, each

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
    match, clockwork = rehearse(DynamiteMatch, game, Options(board=Board.WE_ROLL), Rigged())
    for number, roll in enumerate(fields.get("rolls", each(_roll)), 1):
        with blaming(f"roll {number} cannot be played"):
            if match.game.winner is not None:
                raise UserError("the game is already won")
            for said in lines.rolled(roll).ways.phrases[:1] if isinstance(roll, int) else _telling(match, *roll):
                clockwork.send(Typed(clockwork.now, said))
    return match.summary()


def _roll(value: object) -> int | tuple[int, list[int]]:
    if not isinstance(value, Mapping):
        return _number(value)
    fields = Fields(value, ("blast", "survive"))
    return fields.get("blast", _side), fields.get("survive", each(_slot), [])


def _telling(match: DynamiteMatch, side: int, survivors: list[int]) -> list[str]:
    """What the players say after pushing the real plunger."""
    at_risk = match.game.bridges.intersection(dynamite.slots_of(side))
    if absent := set(survivors) - at_risk:
        raise UserError(f"side {side} has no piece in slot {min(absent)} to survive")
    stayed = lines.pieces(set(survivors)).ways if survivors else lines.NONE_STAYED
    return [match.narrator.side_blew(side).ways.phrases[0], *stayed.phrases[: bool(at_risk)]]
