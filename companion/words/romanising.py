"""Names in any script, in letters that an English voice can say and an English ear can hear."""

import re
import unicodedata

from anyascii import anyascii

_UNVOWELLED = ("ARABIC", "HEBREW", "THAI", "GURMUKHI")  # scripts that leave vowels out, so the voice would spell them
_MISREAD = {r"\bph[uú]c\b": "Fook", r"\bb[ií]ch\b": "Bick"}  # Vietnamese names that it would say as swear words


def romanised(text: str) -> str:
    """Spell the text in Latin letters: 李明 is "Lee Ming". Western accents stay, since they help the voice."""
    text = re.sub(r"[^\x00-\xff]+", lambda foreign: _in_latin(foreign[0]), unicodedata.normalize("NFC", text))
    for spelling, sound in _MISREAD.items():
        text = re.sub(spelling, sound, text, flags=re.IGNORECASE)
    return text


def _in_latin(run: str) -> str:
    # Letters, marks and digits only, or an emoji would be spelled out.
    pieces = [anyascii(char) if unicodedata.category(char)[0] in "LMN" else char for char in run]
    script = unicodedata.name(run[0], "")
    if script.startswith(_UNVOWELLED):
        sounds = (re.sub("['`]", "a", piece).replace("y", "i" if n else "y") for n, piece in enumerate(pieces) if piece)
        return re.sub(r"(?<![aeiou])\|(?![aeiou])", "a", "|".join(sounds)).replace("|", "")  # "a" between consonants
    if script.startswith(("CJK", "HANGUL")):
        return re.sub(r"(?<![aeiou])i\b", "ee", " ".join(pieces))
    return "".join(pieces)
