"""Reduce writing to the letters that the rules look at."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not split into a base and an accent.
_UNSPLIT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\N{MODIFIER LETTER APOSTROPHE}": "'"})
_CURLY_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"

# Writers in these scripts often leave marks out. In the others a mark makes another name: मीना is not मोना.
_SCRIPTS_WITH_OPTIONAL_MARKS = ("LATIN", "GREEK", "CYRILLIC", "ARABIC", "HEBREW")
_LETTERS_IN_THEIR_OWN_RIGHT = frozenset("йїўѓќ")  # although Unicode splits them
# The accents and vowel signs of living scripts. Patterns need the list, since `\w` matches none of them.
MARKS = "".join(char for char in map(chr, range(0x300, 0x3100)) if unicodedata.category(char).startswith("M"))
_LETTER = rf"(?:[^\W_][{MARKS}]*)"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_MARKED_CHARACTER = re.compile(rf"(.)[{MARKS}]+")


@lru_cache(2048)  # the same phrases come round on every input
def plain(text: str) -> str:
    """Return lower-case words without accents, one space apart. Only apostrophes within a word survive."""
    split = unicodedata.normalize("NFKD", text.casefold()).translate(_UNSPLIT)
    bare = _MARKED_CHARACTER.sub(_without_optional_marks, split)
    return " ".join(_WORD.findall(bare.replace(_CURLY_APOSTROPHE, "'")))


def letters(text: str) -> str:
    """Return the word with case, accents, hyphens, apostrophes and spaces ignored."""
    return plain(text).replace(" ", "").replace("'", "")


def _without_optional_marks(marked: re.Match[str]) -> str:
    whole, base = marked[0], marked[1]
    if unicodedata.normalize("NFC", whole) in _LETTERS_IN_THEIR_OWN_RIGHT:
        return whole
    if not base.isalpha() or unicodedata.name(base, "").startswith(_SCRIPTS_WITH_OPTIONAL_MARKS):
        return base
    return whole
