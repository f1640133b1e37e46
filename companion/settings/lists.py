"""The family's lists as the settings page edits them, with a preview of how each is read."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.english import settings as lines
from companion.messages import Json
from companion.settings import family
from companion.settings.listfile import Warn
from companion.support.errors import UserError, blaming
from companion.validation.textfiles import decoded, read_text, write_text
from companion.words.categories import OwnCategories
from companion.words.lexicon import MASK, load_lexicon


@dataclass(frozen=True)
class FamilyList:
    file: str
    option: str  # the field of Options that holds it
    read: Callable[[Path, Warn, str], Any]
    groups: Callable[[Any], OwnCategories]  # its entries under their headings, if it has any


LISTS = {
    "words": FamilyList(family.WORDS_FILE, "own_words", family.read_words, lambda words: (("", tuple(sorted(words))),)),
    "cards": FamilyList(family.DECK_FILE, "own_deck", family.read_deck, lambda cards: (("", cards),)),
    "categories": FamilyList(family.CATEGORIES_FILE, "own_categories", family.read_categories, tuple),
}
FILES = tuple(each.file for each in LISTS.values())


def read(folder: Path, name: str) -> Json:
    """Return its text and its preview, and a version that tells whether it has changed by the time that it is saved."""
    path, text = folder / _named(name).file, ""
    try:
        text = read_text(path) if path.exists() else ""
        shown = preview(name, text)
    except UserError as error:
        shown = {"groups": [], "warnings": [str(error), lines.SAVING_REPLACES_IT]}
    return {"text": text, "version": _version(path), **shown}


def preview(name: str, text: str) -> Json:
    entries, warnings = _entries(name, text)
    titled = _named(name).groups(entries)
    groups = [{"title": title, "entries": list(map(_fit_to_show, each))} for title, each in titled if each]
    return {"groups": groups, "warnings": warnings}


def save(folder: Path, name: str, text: str, version: str) -> tuple[str, Any]:
    """Return the name of the option that holds it, and that option's new value."""
    kind = _named(name)
    entries, _ = _entries(name, text)
    if version != _version(folder / kind.file):
        raise UserError(lines.LIST_HAS_CHANGED)
    write_text(folder / kind.file, text)
    return kind.option, entries


def _named(name: str) -> FamilyList:
    if name not in LISTS:
        raise UserError(f"the lists are {', '.join(LISTS)}")
    return LISTS[name]


def _entries(name: str, text: str) -> tuple[Any, list[str]]:
    """Read as the file will be, once it is saved."""
    kind, warnings = _named(name), list[str]()
    return kind.read(Path(), warnings.append, decoded(text.encode(), kind.file)), warnings


def _fit_to_show(entry: str) -> str:
    return MASK if load_lexicon().for_display(entry) == MASK else entry


def _version(path: Path) -> str:
    with blaming(path):
        return hashlib.sha256(path.read_bytes() if path.exists() else b"").hexdigest()
