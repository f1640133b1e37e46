"""How people spell a card: all at once ("R, I, C"), or a letter at a time ("rabbit", "R for rabbit", "R")."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase

from companion.messages.inputs import Candidates, Heard
from companion.understanding.meanings import Slot
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters, plain

FEWEST_WORDS = 8  # common ones that must hold a card's letters for us to listen for it
WORDS_A_LETTER = 100
LONGEST_TYPED_CARD = 4  # letters
LIKELY_CARD, LIKELY_LETTER = 0.15, 0.4  # shares; a card needs less, since it is read back at once
# Letters whose names are heard as words that start with another.
_NAMES = {"see": "c", "sea": "c", "eye": "i", "cue": "q", "are": "r", "you": "u", "ex": "x", "why": "y"}


class SpellingSlot(Slot[str]):
    """Reads the next letters of a name. They are empty if none could be made out."""

    takes_any_word = True

    def phrases(self, lexicon: Lexicon) -> frozenset[str]:
        return _ways_to_spell(lexicon)

    def read(self, heard: Heard, lexicon: Lexicon) -> str:
        return _letter_by_letter(heard.transcript) or _spelt(heard.candidates, ()) or letters(heard.typed)


@dataclass(frozen=True)
class CardSlot(SpellingSlot):
    """Reads a whole card, or its next letter."""

    denied: Collection[str]

    def claims(self, heard: Heard, lexicon: Lexicon) -> bool:
        return bool(_spelt(heard.candidates, self.denied))

    def read(self, heard: Heard, lexicon: Lexicon) -> str:
        typed = letters(heard.typed)
        return typed if 1 < len(typed) <= LONGEST_TYPED_CARD else _spelt(heard.candidates, self.denied)


@lru_cache(1)
def _ways_to_spell(lexicon: Lexicon) -> frozenset[str]:
    common = lexicon.by_frequency
    held = Counter(c for word in common for c in {word[at : at + n] for n in (2, 3) for at in range(len(word) - n + 1)})
    cards = (" ".join(card) for card, words in held.items() if words >= FEWEST_WORDS)
    letter_words = (
        f"{letter} for {word}"
        for letter in ascii_lowercase
        for word in islice((word for word in common if word[0] == letter and 3 <= len(word) <= 8), WORDS_A_LETTER)
    )
    return frozenset((*cards, *letter_words))


def _spelt(candidates: Candidates, denied: Collection[str]) -> str:
    """Return the card or the single letter that was most likely meant, or nothing if that is too unclear."""
    shares: dict[str, float] = {}
    for text, share in candidates.items():
        words = text.split()
        is_card = all(len(word) == 1 for word in words)
        if is_card or len(words) == 1 or words[1] == "for":
            meant = letters(text) if is_card else _NAMES.get(text, letters(text)[:1])
            shares[meant] = shares.get(meant, 0) + share
    likely = (meant for meant, share in shares.items() if share >= (LIKELY_CARD if len(meant) > 1 else LIKELY_LETTER))
    return max((meant for meant in likely if meant not in denied), key=shares.__getitem__, default="")


def _letter_by_letter(transcript: str) -> str:
    """Return "sam" for "S, A, M"."""
    said = plain(transcript).split()
    return "".join(said) if len(said) > 1 and all(len(each) == 1 and each.isalpha() for each in said) else ""
