"""Our voice is an American's, trained on British phonemes. So it would say "Emmer" for Emma, and "shore" for Shaw."""

import re
from collections.abc import Callable

LONG = "\N{MODIFIER LETTER TRIANGULAR COLON}"
STRESS, LESSER_STRESS = "\N{MODIFIER LETTER VERTICAL LINE}", "\N{MODIFIER LETTER LOW VERTICAL LINE}"
STRESSES = STRESS + LESSER_STRESS
ALPHA = "\N{LATIN SMALL LETTER ALPHA}"
AR, OR = f"{ALPHA}{LONG}", f"ɔ{LONG}"  # as our voice says them
AH = f"ɒ{LONG}"  # as at the end of Grandma
VOWELS = "aeiouæɐɒɔəɛɜʊʌ\N{LATIN LETTER SMALL CAPITAL I}" + ALPHA


def without_stray_rs(text: str, phonemes_of: Callable[[str], str]) -> str:
    """Its phonemes, with other vowels wherever the voice would add an R that the spelling has not."""
    phonemes = phonemes_of(text)
    for word in re.findall(r"\w+(?:-\w+)*", text):
        parts = word.split("-")
        usual = [phonemes_of(part) for part in parts]
        mended = list(map(_mended, parts, usual))
        if mended != usual:
            phonemes = _replaced(phonemes, phonemes_of(word), "".join(mended))
    return phonemes


def _mended(word: str, usual: str) -> str:
    word, mended = word.lower(), usual
    if word != "the" and not word.endswith(("r", "re")):
        mended = re.sub("[əʌ]$", "a", mended)
        mended = re.sub(f"(?<![{STRESSES}])({AR}|{OR})$", LESSER_STRESS + AH, mended)
        mended = re.sub(f"({AR}|{OR})$", AH, mended)
    if "ar" in word:
        return mended
    if "ah" in word[:-1]:  # as a respelling has it
        return mended.replace(AR, AH)
    return usual if mended == usual else mended.replace(AR, "a")


def _replaced(phonemes: str, word: str, mended: str) -> str:
    """Before a vowel espeak adds an R of its own, and the voice glides into one. A breath keeps the words apart."""
    opening = rf"(?<!\S){re.escape(word)}"
    breath = "h" if mended.endswith(("a", AH)) else ""
    phonemes = re.sub(rf"{opening}ɹ?(?= [{STRESSES}]?[{VOWELS}])", mended + breath, phonemes)
    return re.sub(rf"{opening}(?=[sz]?\b)", mended, phonemes)
