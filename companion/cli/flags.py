"""Settings from the file, with the command line's flags over them."""

from argparse import Namespace
from pathlib import Path

from companion.errors import UserError
from companion.host.options import Deck
from companion.settings.family import DECK_FILE
from companion.settings.file import load, settings_file
from companion.settings.keys import BY_NAME, Settings, changed
from companion.words.spelling import letters


def with_flags(settings: Settings, flags: Namespace) -> Settings:
    return changed(settings, {name: value for name, value in vars(flags).items() if name in BY_NAME})


def file_named(flags: Namespace) -> Path:
    named: Path | None = getattr(flags, "settings", None)
    return named or settings_file()


def settings_and_mistakes(flags: Namespace) -> tuple[Settings, list[str]]:
    path = file_named(flags)
    settings, mistakes = load(path)
    if getattr(flags, "settings", None) and not path.exists():
        mistakes.append(f"{path}: no such settings file")
    settings = with_flags(settings, flags)
    if settings.options.deck is Deck.OWN and not settings.options.own_deck:
        mistakes.append(f"the deck is set to own, but there are no cards in {path.parent / DECK_FILE}")
    child, players = settings.options.child, settings.options.players
    if child and players and letters(child) not in map(letters, players):
        mistakes.append(f"the helping hand is for {child}, who is not among the players: {', '.join(players)}")
    return settings, mistakes


def sound_settings(flags: Namespace) -> Settings:
    """The settings, if there is no mistake in them."""
    settings, mistakes = settings_and_mistakes(flags)
    if mistakes:
        more = f" (and {len(mistakes) - 1} more; `companion doctor` lists them)" if mistakes[1:] else ""
        raise UserError(mistakes[0] + more)
    return settings
