"""Reads and writes settings.toml."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
from companion.words.spelling import letters

MOST_CHARACTERS = 8_000  # outside comment lines; the time to parse a dotted key grows with its square
_STRING_OR_COMMENT = re.compile('["\u201c\u201d][^"\u201c\u201d\n]*["\u201c\u201d]|#.*')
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
    if not settings.pins.are_distinct:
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


def keys_in(path: Path) -> set[str]:
    return {name for name, _ in _entries(_parse(path))} if path.exists() else set()


def store(path: Path, changes: Mapping[str, object]) -> None:
    """Set some keys, keeping the rest of the file and its comments. Creates the file if need be."""
    with _editing(path) as document:
        for name, value in changes.items():
            section, key = name.split(".")
            table = _table(document, section, key)
            spelt = _as_spelt(key, table)
            table[spelt] = _with_the_comments_of(table.get(spelt), value)


def _with_the_comments_of(old: Any, new: object) -> object:
    """A list may have comments among its items. Each stays with its item, or on a line of its own if that has gone."""
    import tomlkit

    lines = old.as_string().split("\n") if isinstance(old, list) else []  # type: ignore[attr-defined]
    comments = {line: found[0] for line in lines for found in _STRING_OR_COMMENT.finditer(line) if found[0][0] == "#"}
    if not comments:
        return new
    rows = []
    for item in new if isinstance(new, list) else split_at_commas(str(new)):
        written = tomlkit.item(item).as_string()
        its_line = next((line for line in comments if written in line.partition("#")[0]), "")
        rows.append(f"    {written},  {comments.pop(its_line, '')}".rstrip())
    return tomlkit.array("\n".join(["[", *rows, *(f"    {comment}" for comment in comments.values()), "]"]))


def store_pronunciation(path: Path, name: str, spelling: str) -> None:
    """Set one entry of voice.say, or with no spelling remove it."""
    import tomlkit

    with _editing(path) as document:
        voice = _table(document, "voice", "say")
        spellings = voice.setdefault(_as_spelt("say", voice), tomlkit.inline_table())
        if not isinstance(spellings, dict):
            raise UserError(f"{path}: voice.say is not a table")
        written = next((other for other in spellings if letters(other) == letters(name)), name)
        if spelling:
            spellings[written] = spelling
        else:
            spellings.pop(written, None)


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    """Nothing is written that could not be read again."""
    import tomlkit  # slow to import, and seldom needed

    if path.exists():
        _parse(path)
    document = tomlkit.parse(_read_toml(path) if path.exists() else template())
    yield document
    text = tomlkit.dumps(document)
    _check_size(text, path)
    write_text(path, text)


def _table(document: Any, section: str, key: str) -> Any:
    """Return the section's table. If it is spelt in two ways, that is the one which has the key."""
    import tomlkit

    for spelt, table in document.items():
        if _normalise(spelt) == section and isinstance(table, dict) and key in map(_normalise, table):
            return table
    table = document.setdefault(_as_spelt(section, document), tomlkit.table())
    if not isinstance(table, dict):
        raise UserError(f"the settings file has a key called {section}, where [{section}] should be a section")
    return table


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
    """Return the file's text, with curly quotes straightened outside comments, and True and False in lower case."""

    def straightened(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith("#") else f'"{found[0][1:-1]}"'

    text = read_text(path)
    _check_size(text, path)
    text = _STRING_OR_COMMENT.sub(straightened, text)
    return re.sub(r"(?im)(?<==)[ \t]*(true|false)(?=[ \t]*(#|$))", lambda match: match[0].lower(), text)


def _check_size(text: str, path: Path) -> None:
    size = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        size += 0 if line.startswith("#") else len(line)
        if size > MOST_CHARACTERS:
            raise UserError(f"{path}, line {number}: past the limit of {MOST_CHARACTERS:,} characters of settings")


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
