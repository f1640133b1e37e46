"""The family's own words, deck and categories: plain lists beside the settings file."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from companion import values
from companion.errors import UserError, quoted
from companion.textfiles import read_text, write_text
from companion.words.categories import OwnCategories, without_article
from companion.words.deck import playable_faces
from companion.words.lexicon import MASK, load_lexicon
from companion.words.spelling import letters, plain

WORDS_FILE, DECK_FILE, CATEGORIES_FILE = "words.txt", "deck.txt", "categories.txt"
MOST_WORDS, MOST_CARDS, LONGEST_WORD = 2000, 500, 40
MOST_NAMED = 5  # of the entries that are skipped
LIST_MARK = r"^\s*\d+[.)]\s"

Warn = Callable[[str], object]


def read_words(folder: Path, warn: Warn = str) -> frozenset[str]:
    return frozenset(_read_list(folder / WORDS_FILE, r"[,;\t]", _word, MOST_WORDS, warn))


def read_deck(folder: Path, warn: Warn = str) -> tuple[str, ...]:
    return _read_list(folder / DECK_FILE, r"[,;\s]", _card, MOST_CARDS, warn)


def read_categories(folder: Path, warn: Warn = str) -> OwnCategories:
    """A name and a colon start a category, whose answers may run on over several lines."""
    path, skipped = folder / CATEGORIES_FILE, list[str]()
    found: dict[str, dict[str, None]] = {}
    name = ""
    for number, line in enumerate(read_text(path).splitlines() if path.exists() else [], 1):
        heading, colon, rest = line.partition("#")[0].partition(":")
        rest = rest if colon else heading
        name = _checked([(heading, number)], _category, skipped).get(heading, "") if colon else name
        items = [(item, number) for item in re.split(r"[,;\t]", rest) if any(map(str.isalpha, item))]
        if name:
            found.setdefault(name, {}).update(dict.fromkeys(_checked(items, _answer, skipped).values()))
        elif items and not colon:
            skipped.append(f'line {number}: answers need a category before them, such as "Pets:"')
        if max(sum(map(len, found.values())), len(found), len(skipped)) > MOST_WORDS:
            raise UserError(f"{path}, line {number}: more than the limit of {MOST_WORDS} entries")
    skipped += (f"{quoted(name)} has no answers that are words" for name, answers in found.items() if not answers)
    _warn_of(path, skipped, warn)
    return tuple((name, tuple(answers)) for name, answers in found.items() if answers)


def remember_word(folder: Path, word: str) -> None:
    path = folder / WORDS_FILE
    if len(read_words(folder)) >= MOST_WORDS:
        raise UserError(f"{path} is full: the limit is {MOST_WORDS} words")
    lines = read_text(path).splitlines() if path.exists() else []
    write_text(path, "\n".join([*lines, _word(word), ""]))


def _read_list(path: Path, separators: str, check: Callable[[str], str], most: int, warn: Warn) -> tuple[str, ...]:
    """The good entries. The rest are skipped, with one warning for them all."""
    lines: dict[str, int] = {}
    for number, line in enumerate(read_text(path).splitlines() if path.exists() else [], 1):
        # Bare numbers are list marks, or the counts that `companion deck` prints.
        for item in filter(lambda item: any(map(str.isalpha, item)), re.split(separators, line.partition("#")[0])):
            lines.setdefault(item, number)
    found: dict[str, None] = {}
    skipped = []
    for item, number in lines.items():
        try:
            found[check(item)] = None
        except UserError as error:
            skipped.append(f"line {number}: {error}")
        if max(len(found), len(skipped)) > most:
            raise UserError(f"{path}, line {number}: more than the limit of {most} entries")
    _warn_of(path, skipped, warn)
    return tuple(found)


def _checked(items: Sequence[tuple[str, int]], check: Callable[[str], str], skipped: list[str]) -> dict[str, str]:
    good = {}
    for item, number in items[: MOST_WORDS + 1]:
        try:
            good[item] = check(item)
        except UserError as error:
            skipped.append(f"line {number}: {error}")
    return good


def _warn_of(path: Path, skipped: Sequence[str], warn: Warn) -> None:
    if skipped:
        more = f"; and {len(skipped) - MOST_NAMED} more" if skipped[MOST_NAMED:] else ""
        warn(f"{path}: skipping {'; '.join(skipped[:MOST_NAMED])}{more}")


def _category(text: str) -> str:
    name = " ".join(re.sub(rf"{LIST_MARK}|^\W+|[^\w)]+$", "", text).split())
    if not letters(name) or len(name) > LONGEST_WORD or not name.isprintable():
        raise values.refusal(name, f"a name of up to {LONGEST_WORD} characters for a category")
    if load_lexicon().for_display(name) == MASK:
        raise UserError("a category's name holds a word that the box will not say")
    return name


def _answer(text: str) -> str:
    if ":" in text:
        raise UserError(f"{quoted(text.strip())} has a second colon; start each category on a new line")
    _word(answer := without_article(re.sub(LIST_MARK, "", text).strip()))
    return plain(answer)


def _word(text: str) -> str:
    word = letters(re.sub(LIST_MARK, "", text))
    if not 1 < len(word) <= LONGEST_WORD:
        raise values.refusal(text.strip(), f"one word of 2 to {LONGEST_WORD} letters on each line")
    return word


def _card(text: str) -> str:
    card, lexicon = values.card(text), load_lexicon()
    if len(card) == 1 or lexicon.entry(card.lower()).is_rude:
        raise UserError("a card needs two letters or more, with no spaces between, that are not a rude word")
    if not playable_faces(card, lexicon):
        raise UserError(f"{quoted(card)} has no common answer")
    return card
