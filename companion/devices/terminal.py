"""The game in text: the terminal, `--events` and the service's log."""

import contextlib
import json
import logging
import os
from typing import TextIO

from companion.english import common, fuse
from companion.messages import events
from companion.messages.effects import Effect, Say, Show
from companion.messages.events import Event
from companion.messages.views import Place, View

BOLD, DIM, RED, GREEN = 1, 2, 31, 32

log = logging.getLogger(__name__)

# What the family says stays out of the log, unless --verbose asks for it.
LOGGED = (
    events.Started, events.Resumed, events.Bang, events.Won, events.Quit,
    events.Device, events.Asleep, events.Screen, events.Checked,
)  # fmt: skip


def print_event(effect: Effect) -> None:
    if isinstance(effect, Event):
        with contextlib.suppress(OSError):  # a reader that has gone does not end the game
            print(json.dumps(effect.as_json()), flush=True)


def log_event(effect: Effect) -> None:
    if isinstance(effect, Event):
        (_, event), *details = effect.as_json().items()
        text = " ".join([event, *(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in details)])
        log.log(logging.INFO if isinstance(effect, LOGGED) else logging.DEBUG, "%s", text)


class Terminal:
    """Shows the game line after line, so that words can be typed at the same time."""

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
                self._show(view)
            case events.Accepted(word):
                self.write(f"  + {word or common.BY_BUTTON}", GREEN)
            case events.Refused(word, reason):
                self.write(f"  x {fuse.refusal(word, reason)}", RED)
            case events.NotUnderstood():
                hint = f" {common.TRY} {' / '.join(self._choices)}" if self._choices else ""
                self.write(f"  {common.NOT_UNDERSTOOD}{hint}", DIM)
            case events.Asked(choices=choices) if choices:
                self.write(f"  ({' / '.join(choices)})", DIM)

    def _show(self, view: View) -> None:
        self._choices = tuple(button.label for button in view.buttons if button.place is not Place.BOARD)
        sketch = view.game.sketch() if view.game else []
        if sketch != self._drawn:
            for line in sketch:
                self.write(f"  {line}", BOLD)
        self._drawn = sketch

    def write(self, line: str, style: int = 0) -> None:
        with contextlib.suppress(OSError):  # a closed terminal does not end the game
            print(f"\033[{style}m{line}\033[0m" if self._in_colour and style else line, file=self._stream, flush=True)
