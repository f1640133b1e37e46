"""How many are playing, from an answer such as "two adults and two kids" or "me and my dad"."""

import re
from itertools import pairwise

from companion.english.names import PARENTS, TITLES, given_names
from companion.english.talk import NUMBERS
from companion.messages.inputs import Heard
from companion.understanding.meanings import Slot
from companion.understanding.templates import weight, words_of
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

_AMOUNTS = {word: number for number, word in NUMBERS.items()} | {"couple": 2, "pair": 2, "both": 2, "dozen": 12}
_ME = frozenset({"i", "me", "myself", "own", "alone", "solo", "nobody"})
_ONE = (
    "brother sister son daughter wife husband partner friend cousin neighbour "
    "neighbor grandson granddaughter niece nephew adult grown kid child boy girl baby person player"
)
_TWO = "parents grandparents twins"
_ALL = {"us", "players", "people"}
_SOME = (
    "adults grownups up ups grandsons granddaughters sons daughters kids children boys girls friends cousins "
    "brothers sisters grandchildren grandkids ones only playing today tonight by our big best altogether "
    "total time else"
)
_PEOPLE = dict.fromkeys((*_ME, *_ONE.split()), 1) | dict.fromkeys(_TWO.split(), 2)
_SECOND_THOUGHTS = r"(?i).*\b(no|wait|sorry|i mean|make that|make it)\b"


class HeadCountSlot(Slot[int]):
    def read(self, heard: Heard, lexicon: Lexicon) -> int | None:
        return None if heard.doubt else head_count(heard.transcript)


def head_count(text: str) -> int | None:
    """None if any of it is about something else."""
    text = re.sub(r"(?i)\bhalf a dozen", "six", text)
    parts = re.split(r"(?i),|\band\b|\bplus\b", re.sub(r"(?i)\b(including|counting|if)\b.*", "", text))
    parts = [re.sub(_SECOND_THOUGHTS, "", text)] if re.match(_SECOND_THOUGHTS, text) else parts
    groups = [words for words in map(words_of, parts) if words]
    sizes = [size for size in map(_size, groups) if size is not None]
    if len(sizes) < len(groups) or not any(sizes) or letters(text) in given_names():
        return None
    totals = (size for size, words in zip(sizes, groups, strict=True) if _ALL.intersection(words))
    return next((total for total in totals if 2 * total == sum(sizes)), sum(sizes))  # "three of us: me, Mum and Dad"


def _size(words: tuple[str, ...]) -> int | None:
    names = [word for word in words if word in given_names() and weight(word) >= 1]
    known = (word in _AMOUNTS or word in _PEOPLE or word in _ALL or word in _SOME.split() for word in words)
    if not all(is_known or word in names or weight(word) < 1 for word, is_known in zip(words, known, strict=True)):
        return None
    if amounts := [_AMOUNTS[word] for word in words if word in _AMOUNTS]:
        return amounts[0] if len(set(amounts)) == 1 else None
    # A transcript may have no commas: "mum dad me", but "auntie Sue" and "my brother Tom".
    titled = sum(one in TITLES - PARENTS and two in names and two not in TITLES for one, two in pairwise(words))
    others = max((_PEOPLE.get(word, 0) for word in words if word not in _ME), default=0)
    is_speaker = words == ("i",) or not _ME.isdisjoint(set(words) - {"i"})
    return (len(names) - titled or others) + is_speaker
