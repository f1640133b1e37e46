"""`companion play`."""

import sys
from argparse import Namespace

from companion.cli.flags import settings_and_mistakes, sound_settings
from companion.display.events import log_event, print_event
from companion.display.terminal import DIM, KEYS, Terminal
from companion.errors import UserError
from companion.host.lobby import GAMES
from companion.live.box import Box
from companion.live.loop import Outlet


def play(flags: Namespace) -> None:
    settings, mistakes = settings_and_mistakes(flags) if flags.headless else (sound_settings(flags), [])
    players = getattr(flags, "table.players", None)
    if players is not None and flags.game is not None and len(players) not in (kind := GAMES[flags.game]).player_counts:
        counts = kind.player_counts
        raise UserError(f"--players: {kind.name} takes {counts[0]} to {counts[-1]} players, not {len(players)}")
    box = Box(settings, headless=flags.headless)
    for mistake in mistakes:
        box.report_mistake(mistake)
    displays: list[Outlet] = [log_event, *[print_event] * flags.events]
    if not flags.headless:
        terminal = Terminal(sys.stderr)
        displays.append(terminal.apply)
        if sys.stderr.isatty():
            terminal.write(KEYS, DIM)
    box.play(flags.game, players or (), displays)
