"""How alike two spellings sound, for transcripts in which "dynamite" has become "Dinah might"."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

# These are our own because Metaphone drops vowels, which tell short commands apart. With it, or with Double Metaphone,
# the phrasings benchmark understood 75% by ear at best, against 78% with these.
# From spelling to sound, roughly and in this order. Capitals are sounds that no one letter has.
_RULES = {
    "^kn|^gn": "n", "^wr": "r", "^who(?!a)": "hu", "wh": "w", "mb$": "m", "e?igh": "i", "ough|augh|aw|our|ore$": "or",
    "gh": "", "ph": "f", "th": "f", "t?ch|dg|j": "C", "sh|[st]i(?=on)": "S", "c(?=[eiy])|z": "s", "ck|c|q": "k",
    "x": "ks", "^two": "tu", "^one": "wun", "oo|ew|ue": "u", "ee|ea|ie|(?<=.)y": "i", "oa|ow$": "o", "ai": "a",
    "(?<=..[^aeiou])e(?=[sd]?$)": "", "(?<=[aeiou])h": "", r"(.)\1+": r"\1",
}  # fmt: skip
_CONFUSED = str.maketrans("bdgvmCSeiou", "ptkfnssaaaa", "h")


@lru_cache(8192)
def _sounds(word: str) -> tuple[str, str]:
    """Return two codes for the word's sound: a close one, and a rough one that merges easily confused sounds."""
    for spelling, sound in _RULES.items():
        word = re.sub(spelling, sound, word)
    return word, re.sub(r"(.)\1+", r"\1", word.translate(_CONFUSED))


def likeness(word: str, other: str) -> float:
    """Score how alike two runs of letters sound, from 0 to 1."""
    (close, rough) = _sounds(word)
    (other_close, other_rough) = _sounds(other)
    return (Indel.normalized_similarity(close, other_close) + Indel.normalized_similarity(rough, other_rough)) / 2
