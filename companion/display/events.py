"""The host's reports, for other programs and for the log."""

import contextlib
import json
import logging

from companion.host.effects import Effect, Report

log = logging.getLogger(__name__)

# What the family says stays out of the log, unless --verbose asks for it.
LOGGED = frozenset({"started", "resumed", "bang", "won", "quit", "device", "asleep"})


def print_event(effect: Effect) -> None:
    if isinstance(effect, Report):
        with contextlib.suppress(OSError):  # a reader that has gone does not end the game
            print(json.dumps(effect.event), flush=True)


def log_event(effect: Effect) -> None:
    if isinstance(effect, Report):
        (_, event), *details = effect.event.items()
        text = " ".join([event, *(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in details)])
        log.log(logging.INFO if event in LOGGED else logging.DEBUG, "%s", text)
