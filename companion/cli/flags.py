"""Settings from the file, with the command line's flags over them."""

import logging
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from companion.games.options import Deck, Options
from companion.settings.configuration import Configuration
from companion.settings.family import DECK_FILE
from companion.settings.file import settings_file
from companion.settings.keys import BY_NAME, Settings, changed
from companion.support.errors import UserError
from companion.words.spelling import letters

log = logging.getLogger(__name__)


def with_flags(settings: Settings, flags: Namespace) -> Settings:
    return changed(settings, _settings_among(flags))


def _settings_among(flags: Namespace) -> dict[str, object]:
    return {name: value for name, value in vars(flags).items() if name in BY_NAME}


def settings_path(flags: Namespace) -> Path:
    named: Path | None = getattr(flags, "settings", None)
    return named or settings_file()


def configuration_for(flags: Namespace) -> Configuration:
    """It also logs the warnings."""
    path = settings_path(flags)
    configuration = Configuration(path, _settings_among(flags))
    settings, mistakes = configuration.current, configuration.mistakes
    if getattr(flags, "settings", None) and not path.exists():
        mistakes.append(f"{path}: no such settings file")
    options = settings.options
    warnings = list(settings.warnings)
    deck = path.parent / DECK_FILE
    if options.deck is Deck.OWN and not options.own_deck:
        if deck.exists() or "house.deck" not in flags:
            warnings.append(f"there are no cards to play in {deck}, so the box's own are dealt")
        else:
            mistakes.append(f"the deck is set to own, but there is no {deck}")
    for child in _absent_children(options):
        warnings.append(f"the helping hand is for {child}, who is not among the players just now")
    for warning in warnings:
        log.warning("%s", warning)
    configuration.in_the_file = replace(configuration.in_the_file, warnings=tuple(warnings))
    return configuration


def settings_and_mistakes(flags: Namespace) -> tuple[Settings, list[str]]:
    configuration = configuration_for(flags)
    return configuration.current, configuration.mistakes


def _absent_children(options: Options) -> list[str]:
    seated = set(map(letters, options.players))
    if not seated or letters(options.child) in seated:
        return []
    return [child for child in options.helped if letters(child) not in seated]


def valid_settings(flags: Namespace) -> Settings:
    """Return the settings, or raise their first mistake."""
    settings, mistakes = settings_and_mistakes(flags)
    raise_the_first(mistakes)
    return settings


def raise_the_first(mistakes: list[str]) -> None:
    if mistakes:
        more = f" (and {len(mistakes) - 1} more; `companion doctor` lists them)" if mistakes[1:] else ""
        raise UserError(mistakes[0] + more)
