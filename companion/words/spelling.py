"""Reduce writing to the letters that the rules look at."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not split into a base and an accent.
_UNSPLIT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\N{MODIFIER LETTER APOSTROPHE}": "'"})
_CURLY_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


@lru_cache(2048)  # the same phrases come round on every input
def plain(text: str) -> str:
    """Lower-case words without accents, one space apart. Only apostrophes within a word survive."""
    split = unicodedata.normalize("NFKD", text.casefold()).translate(_UNSPLIT)
    bare = "".join(char for char in split if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", bare.replace(_CURLY_APOSTROPHE, "'")))


def letters(text: str) -> str:
    """The word with case, accents, hyphens, apostrophes and spaces ignored."""
    return plain(text).replace(" ", "").replace("'", "")
