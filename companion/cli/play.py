"""`companion play`."""

import sys
from argparse import Namespace
from contextlib import closing

from companion.cli.flags import configuration_for, raise_the_first
from companion.devices.screen.address import listen
from companion.devices.terminal import DIM, Terminal, log_event, print_event
from companion.english.common import KEYS
from companion.games.options import Strength
from companion.host.catalogue import GAMES
from companion.live.box import Box
from companion.live.broker import Broker
from companion.live.loop import Outlet
from companion.live.process import give_up_network
from companion.support.errors import UserError


def play(flags: Namespace) -> None:
    configuration = configuration_for(flags)
    if not flags.headless:
        raise_the_first(configuration.mistakes)
    players = getattr(flags, "table.players", None)
    if players is not None and flags.game is not None:
        _check_count(len(players), flags.game, has_robot=configuration.current.options.robot is not Strength.OFF)
    displays: list[Outlet] = [log_event, print_event] if flags.events else [log_event]
    if flags.headless:
        with closing(Broker()) as broker:
            give_up_network()
            Box(configuration, broker.listen, headless=True).play(flags.game, players or (), displays)
    else:
        terminal = Terminal(sys.stderr)
        if sys.stderr.isatty():
            terminal.write(KEYS, DIM)
        Box(configuration, listen, headless=False).play(flags.game, players or (), [*displays, terminal.apply])


def _check_count(count: int, game: str, *, has_robot: bool) -> None:
    counts = GAMES[game].player_counts
    if count not in counts and not (count == 1 and has_robot):
        hint = "; to play alone, add --robot fair" if count == 1 else ""
        raise UserError(
            f"--players: {GAMES[game].intent.label} takes {counts[0]} to {counts[-1]} players, not {count}{hint}"
        )
