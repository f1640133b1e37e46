"""Shows the game as it goes, line after line, so that words can be typed at the same time."""

import contextlib
import os
from typing import TextIO

from companion.display.board import draw_board
from companion.host.effects import Effect, Report, Say, Show
from companion.host.lines.bomb import REFUSALS
from companion.host.lines.common import NOT_UNDERSTOOD
from companion.host.view import BombView, DynamiteView, View

KEYS = "Enter is the button. Type /hold to hold it, or type anything that you would say. Ctrl-C stops."
BOLD, DIM, RED, GREEN = 1, 2, 31, 32


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._in_colour = stream.isatty() and not os.environ.get("NO_COLOR")
        self._choices: tuple[str, ...] = ()
        self._drawn: list[str] = []

    def apply(self, effect: Effect) -> None:
        match effect:
            case Say(text):
                self.write(f"> {text}")
            case Show(view):
                self._choices = view.choices
                self._draw(view)
            case Report({"event": "accepted", "word": word}):
                self.write(f"  + {word or 'passed with the button'}", GREEN)
            case Report({"event": "refused", "word": word, "reason": reason}):
                self.write(f'  x "{word}" {REFUSALS[reason]}', RED)
            case Report({"event": "not_understood"}):
                self.write(f"  {NOT_UNDERSTOOD}" + (f" Try: {' / '.join(self._choices)}" if self._choices else ""), DIM)
            case Report({"event": "asked", "choices": choices}):
                self.write(f"  ({' / '.join(choices)})", DIM)

    def write(self, line: str, style: int = 0) -> None:
        with contextlib.suppress(OSError):  # a closed terminal does not end the game
            print(f"\033[{style}m{line}\033[0m" if self._in_colour and style else line, file=self._stream, flush=True)

    def _draw(self, view: View) -> None:
        lines = []
        if isinstance(view.game, BombView):
            lines = _bomb(view.game)
        elif isinstance(view.game, DynamiteView):
            lines = draw_board(view.game)
        if lines != self._drawn:
            self._drawn = lines
            for line in lines:
                self.write(f"  {line}", BOLD)


def _bomb(view: BombView) -> list[str]:
    if not view.card:
        return [f"{view.score_title}: " + ", ".join(f"{player} {count}" for player, count in view.score.items())]
    parts = [f"[ {' '.join(view.card)} ] {view.rule}", f"{view.holder} has the bomb", ", ".join(view.words)]
    return ["  |  ".join(filter(None, parts))]
