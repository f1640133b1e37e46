"""Names in any script, in letters that an English voice can say and an English ear can hear."""

import re
import unicodedata

from anyascii import anyascii


def romanised(text: str) -> str:
    """李明 is "Li Ming" and Nguyễn is "Nguyen". Western accents stay, since the voice says Zoë better with hers."""
    return re.sub(r"[^\x00-\xff]+", lambda foreign: _in_latin(foreign[0]), unicodedata.normalize("NFC", text))


def _in_latin(run: str) -> str:
    # Letters, marks and digits only, or an emoji would be spelled out.
    latin = "".join(anyascii(char) if unicodedata.category(char)[0] in "LMN" else char for char in run)
    if latin.isalpha() and not re.search("[aeiouy]", latin.lower()) and len(run) > 1:
        return "a".join(re.findall("[sktdg]h|.", latin))  # Arabic and Hebrew leave vowels out, and it would be spelled
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", latin)  # each Chinese or Korean syllable comes with a capital
