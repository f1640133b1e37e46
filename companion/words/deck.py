"""The 110 letter cards."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.words.lexicon import Lexicon
from companion.words.puzzle import Face, Reason, placement

DECK_FILE = Path(__file__).parent / "data" / "deck.tsv"


@dataclass(frozen=True)
class Card:
    letters: str
    answers: dict[Face, int]  # common answers under each face


def is_card(letters: str) -> bool:
    """Whether these could be a card's letters. Ours have two or three, but a table may bring others."""
    return re.fullmatch("[A-Z]{1,8}", letters) is not None


def playable_faces(card: str, lexicon: Lexicon) -> tuple[Face, ...]:
    """Return the faces under which the card has a common answer, whether or not the box has one to offer."""
    card, found = card.lower(), set[Face]()
    for word in lexicon.common_holding(card):
        found.update(face for face in Face if placement(word, card, face) is Reason.OK)
        if len(found) == len(Face):
            break
    return tuple(face for face in Face if face in found)


@cache
def load_deck() -> tuple[Card, ...]:
    """Return the cards, easiest first."""
    rows = (line.split("\t") for line in DECK_FILE.read_text(encoding="ascii").splitlines())
    return tuple(Card(letters, dict(zip(Face, map(int, counts), strict=True))) for letters, *counts in rows)
