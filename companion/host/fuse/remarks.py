"""The one thing, if any, that is worth saying about a round. Players' own words are never repeated here."""

from collections import Counter
from collections.abc import Sequence

from companion.english import fuse as lines
from companion.family.stats import longest
from companion.host.dialogue.stage import Stage
from companion.messages.records import GoodWord
from companion.words.spelling import letters

LONG_WORD = 9  # letters
RALLY = 8  # words
JUST_IN_TIME = 1.5  # seconds before the bang


def remark(stage: Stage, words: Sequence[GoodWord], earlier: Sequence[GoodWord], passer: str, held_for: float) -> str:
    """`earlier` are the words of the other rounds. The loser had the bomb from `passer`, for `held_for` seconds."""
    best = longest(words)
    record = stage.family.memory.longest_word
    length = _length(best)
    if best:
        stage.family.note_word(best.word)
    if stage.options.brief:
        return ""
    if best and length > record >= LONG_WORD - 1:
        return stage.vary(lines.RECORD).format(best.player)
    if passer and held_for < JUST_IN_TIME:
        return stage.vary(lines.JUST_IN_TIME).format(passer)
    if len(words) > max([RALLY - 1, *Counter(said.round for said in earlier).values()]):
        return stage.vary(lines.RALLY).format(len(words))
    if best and length > max(LONG_WORD - 1, _length(longest(earlier))):
        return stage.vary(lines.LONG_WORD).format(best.player, length)
    return ""


def _length(said: GoodWord | None) -> int:
    return len(letters(said.word)) if said else 0
