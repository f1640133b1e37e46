"""Reads and writes settings.toml."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from companion.devices.panel.gpio import Pins
from companion.settings.family import read_categories, read_deck, read_words
from companion.settings.keys import BY_NAME, KEYS, Settings, changed
from companion.support.errors import UserError, blaming, did_you_mean, quoted
from companion.support.paths import config_folder
from companion.validation.textfiles import read_text, write_text
from companion.words.lists import split_at_commas

MOST_CHARACTERS = 8_000  # outside comment lines; the time to parse a dotted key grows with its square
_HEADING = """\
# Settings for the tabletop companion. Each is shown with its default: to change one, take away its "#".
# Flags on the command line override this file."""


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def template() -> str:
    lines = [_HEADING]
    for section, keys in groupby(KEYS, lambda key: key.name.partition(".")[0]):
        lines.append(f"\n[{section}]")
        for key in keys:
            if key.help:
                lines.append(f"## {key.help}")
            lines.append(f"# {key.name.partition('.')[2]} = {key.default}")
    return "\n".join(lines) + "\n"


def load(path: Path) -> tuple[Settings, list[str]]:
    """Return the settings, and a message for each mistake. A key with a mistake keeps its default."""
    try:
        entries = list(_entries(_parse(path))) if os.path.lexists(path) else []
    except UserError as error:
        return Settings(folder=path.parent), [str(error)]
    given: dict[str, Any] = {}
    mistakes = []
    for name, value in entries:
        try:
            given[name] = _validate(name, value, given, path.parent)
        except UserError as error:
            mistakes.append(f"{path}: {error}")
    settings = changed(Settings(folder=path.parent), given)
    if len({settings.pins.button, settings.pins.buzzer, settings.pins.light}) < 3:
        mistakes.append(f"{path}: pins.button, pins.buzzer and pins.light must be three different pins")
        settings = replace(settings, pins=Pins(buzzer_kind=settings.pins.buzzer_kind))
    warnings = _player_warnings(path, settings.options.players)
    for field, read in (("own_words", read_words), ("own_deck", read_deck), ("own_categories", read_categories)):
        try:
            lists: dict[str, Any] = {field: read(path.parent, warnings.append)}
            settings = replace(settings, options=replace(settings.options, **lists))
        except UserError as error:
            mistakes.append(str(error))
    return replace(settings, warnings=tuple(warnings)), mistakes


def store(path: Path, changes: Mapping[str, str]) -> None:
    """Set some keys, keeping the rest of the file and its comments. Creates the file if need be."""
    import tomlkit  # slow to import, and seldom needed

    document = tomlkit.parse(_read_toml(path) if path.exists() else template())
    for name, value in changes.items():
        section, key = name.split(".")
        table = document.setdefault(_as_spelt(section, document), tomlkit.table())
        table[_as_spelt(key, table)] = value
    write_text(path, tomlkit.dumps(document))


def _player_warnings(path: Path, players: Sequence[str]) -> list[str]:
    """Return a warning for each name that may be several people's."""
    doubtful = [name for name in players if len(split_at_commas(name)) > 1]
    if len(players) == 1 and len(players[0].split()) > 2:
        doubtful = list(players)
    if not doubtful:
        return []
    lines = enumerate(read_text(path).split("\n"), 1)
    number = next((number for number, line in lines if re.match(r"(?i)[^#]*players\W*=", line)), 1)
    advice = 'for several, write them as in ["Ann", "Bob"]'
    return [f"{path}, line {number}: {quoted(name)} is seated as one player; {advice}" for name in doubtful]


def _read_toml(path: Path) -> str:
    """Return the file's text, with curly quotes straightened and True and False in lower case."""
    text = re.sub("[\u201c\u201d]", '"', read_text(path))
    size = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        size += 0 if line.startswith("#") else len(line)
        if size > MOST_CHARACTERS:
            raise UserError(f"{path}, line {number}: past the limit of {MOST_CHARACTERS:,} characters of settings")
    return re.sub(r"(?im)(?<==)[ \t]*(true|false)(?=[ \t]*(#|$))", lambda match: match[0].lower(), text)


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_read_toml(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f'{path}: not valid TOML: {error}. Text needs quotes, as in fuse = "10-60"') from error


def _normalise(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower()).replace("color", "colour")


def _as_spelt(key: str, table: Mapping[str, Any]) -> str:
    return next((spelt for spelt in table if _normalise(spelt) == key), key)


def _entries(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for section, table in document.items():
        if isinstance(table, dict):
            yield from ((f"{_normalise(section)}.{_normalise(key)}", value) for key, value in table.items())
        else:
            yield _normalise(section), table


def _validate(name: str, value: object, earlier: Mapping[str, object], folder: Path) -> object:
    if name not in BY_NAME:
        raise UserError(f"there is no setting {quoted(name)}{_suggestion(name)}")
    if name in earlier:
        raise UserError(f"{name} is set twice")
    with blaming(name):
        valid = BY_NAME[name].validate(value)
    return folder / valid if isinstance(valid, Path) else valid


def _suggestion(name: str) -> str:
    section, _, key = name.rpartition(".")
    if elsewhere := [known for known in BY_NAME if known.partition(".")[2] == key]:
        return f"; did you mean {key} under [{elsewhere[0].partition('.')[0]}]?"
    siblings = [known.partition(".")[2] for known in BY_NAME if known.startswith(f"{section}.")]
    if siblings:
        return f"; [{section}] has {', '.join(siblings)}{did_you_mean(key, siblings)}"
    sections = dict.fromkeys(known.partition(".")[0] for known in BY_NAME)
    return f"; the sections are {', '.join(sections)}{did_you_mean(name, BY_NAME)}"
