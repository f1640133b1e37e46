"""The family's own words and own deck: plain lists beside the settings file."""

import re
from collections.abc import Callable
from pathlib import Path

from companion import values
from companion.errors import UserError, blaming, quoted
from companion.textfiles import read_text, write_text
from companion.words.deck import playable_faces
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from companion.words.verdicts import Face

WORDS_FILE, DECK_FILE = "words.txt", "deck.txt"
MOST_WORDS, MOST_CARDS, LONGEST_WORD = 2000, 500, 40


def read_words(folder: Path) -> frozenset[str]:
    return frozenset(_read_list(folder / WORDS_FILE, r"[,;\t]", _word, MOST_WORDS))


def read_deck(folder: Path) -> tuple[str, ...]:
    return _read_list(folder / DECK_FILE, r"[,;\s]", _card, MOST_CARDS)


def remember_word(folder: Path, word: str) -> None:
    path = folder / WORDS_FILE
    if len(read_words(folder)) >= MOST_WORDS:
        raise UserError(f"{path} is full: the limit is {MOST_WORDS} words")
    lines = read_text(path).splitlines() if path.exists() else []
    write_text(path, "\n".join([*lines, _word(word), ""]))


def _read_list(path: Path, separators: str, check: Callable[[str], str], most: int) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for number, line in enumerate(read_text(path).splitlines() if path.exists() else [], 1):
        with blaming(f"{path}, line {number}"):
            # Bare numbers are list marks, or the counts that `companion deck` prints.
            for item in filter(lambda item: any(map(str.isalpha, item)), re.split(separators, line.partition("#")[0])):
                found[check(item)] = None
                if len(found) > most:
                    raise UserError(f"more than the limit of {most} entries")
    return tuple(found)


def _word(text: str) -> str:
    word = letters(re.sub(r"^\s*\d+[.)]\s", "", text))
    if not 1 < len(word) <= LONGEST_WORD:
        raise values.refusal(text.strip(), f"one word of 2 to {LONGEST_WORD} letters on each line")
    return word


def _card(text: str) -> str:
    card, lexicon = values.card(text), load_lexicon()
    if len(card) == 1 or lexicon.entry(card.lower()).is_rude:
        raise UserError("a card needs two letters or more, with no spaces between, that are not a rude word")
    if len(playable_faces(card, lexicon)) < len(Face):
        raise UserError(f"{quoted(card)} has no common answer under some face of the die")
    return card
