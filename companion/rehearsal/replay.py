"""`companion replay`: a scenario is played to the real host, as a table would play it."""

import math
from dataclasses import replace

from companion.errors import UserError, blaming
from companion.games.bomb import Phase
from companion.games.dynamite import slots_of
from companion.host import phrases
from companion.host.bomb.burning import LATE_PRESS
from companion.host.bomb.match import BombMatch
from companion.host.dynamite.match import DynamiteMatch
from companion.host.effects import Json
from companion.host.host import Host
from companion.host.inputs import Press, Typed
from companion.host.lines.dynamite import hole
from companion.host.lobby import Lobby
from companion.host.options import Board, Options
from companion.host.stage import Stage
from companion.rehearsal.clockwork import Clockwork
from companion.rehearsal.scenario import Blast, BombScenario, DynamiteScenario, Round
from companion.rehearsal.script import Rigged
from companion.words.lexicon import load_lexicon


def replay(scenario: BombScenario | DynamiteScenario) -> Json:
    return _bomb(scenario) if isinstance(scenario, BombScenario) else _dynamite(scenario)


def _stage(options: Options, luck: Rigged) -> Stage:
    return Stage(load_lexicon(), replace(options, idle_minutes=math.inf), luck)


def _begun(match: BombMatch | DynamiteMatch) -> Clockwork:
    clockwork = Clockwork(Host(match.stage, match.begin), lambda _: None)
    clockwork.start()
    return clockwork


def _bomb(scenario: BombScenario) -> Json:
    stage = _stage(scenario.options, luck := Rigged())
    match = BombMatch.new(stage, Lobby(stage), scenario.options.players)
    clockwork = _begun(match)
    for number, script in enumerate(scenario.rounds, 1):
        if match.game.phase is not Phase.WAITING:
            reason = "the game is already won" if match.game.winner else "the round before it is not settled"
            raise UserError(f"round {number} cannot be played: {reason}")
        luck.deal_next(script.card, script.face, script.fuse)
        _play_round(clockwork, match, script)
    return match.summary()


def _play_round(clockwork: Clockwork, match: BombMatch, script: Round) -> None:
    clockwork.now = lit_at = math.ceil(clockwork.now)
    clockwork.send(Press(lit_at))
    for second, said in script.inputs:
        clockwork.run_to(lit_at + second)
        if match.game.round is not None:  # once it is settled, the rest is table talk
            clockwork.send(Typed(clockwork.now, said))
    clockwork.run_to(clockwork.now + script.fuse + 2 * LATE_PRESS)


def _dynamite(scenario: DynamiteScenario) -> Json:
    stage = _stage(Options(), Rigged())
    match = DynamiteMatch(stage, Lobby(stage), scenario.game, Board.WE_ROLL, stage.options.colours)
    clockwork = _begun(match)
    for number, roll in enumerate(scenario.rolls, 1):
        with blaming(f"roll {number} cannot be played"):
            if match.game.winner is not None:
                raise UserError("the game is already won")
            for said in _telling(roll, match) if isinstance(roll, Blast) else phrases.rolled(roll)[:1]:
                clockwork.send(Typed(clockwork.now, said))
    return match.summary()


def _telling(blast: Blast, match: DynamiteMatch) -> list[str]:
    """What the players say after pushing the real plunger."""
    at_risk = match.game.bridges.intersection(slots_of(blast.side))
    if absent := set(blast.survivors) - at_risk:
        raise UserError(f"side {blast.side} has no piece in slot {min(absent)} to survive")
    stayed = phrases.pieces(sorted(set(map(hole, blast.survivors)))) if blast.survivors else phrases.NONE_STAYED
    return [phrases.side_blew(match.colours[blast.side])[0], *stayed[: bool(at_risk)]]
