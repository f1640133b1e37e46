"""`companion play`."""

import sys
from argparse import Namespace

from companion.cli.flags import settings_and_mistakes, valid_settings
from companion.devices.terminal import DIM, Terminal, log_event, print_event
from companion.english.common import KEYS
from companion.games.options import Strength
from companion.host.catalogue import GAMES
from companion.live.box import Box
from companion.live.loop import Outlet
from companion.live.process import give_up_network
from companion.support.errors import UserError


def play(flags: Namespace) -> None:
    settings, mistakes = settings_and_mistakes(flags) if flags.headless else (valid_settings(flags), [])
    players = getattr(flags, "table.players", None)
    if players is not None and flags.game is not None:
        _check_count(len(players), flags.game, has_robot=settings.options.robot is not Strength.OFF)
    if flags.headless and settings.screen is None:
        give_up_network()
    box = Box(settings, headless=flags.headless)
    for mistake in mistakes:
        box.report_fault(mistake)
    displays: list[Outlet] = [log_event, print_event] if flags.events else [log_event]
    if not flags.headless:
        terminal = Terminal(sys.stderr)
        displays.append(terminal.apply)
        if sys.stderr.isatty():
            terminal.write(KEYS, DIM)
    box.play(flags.game, players or (), displays)


def _check_count(count: int, game: str, *, has_robot: bool) -> None:
    counts = GAMES[game].player_counts
    if count not in counts and not (count == 1 and has_robot):
        hint = "; to play alone, add --robot fair" if count == 1 else ""
        raise UserError(
            f"--players: {GAMES[game].intent.label} takes {counts[0]} to {counts[-1]} players, not {count}{hint}"
        )
