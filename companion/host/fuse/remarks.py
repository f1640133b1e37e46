"""The one thing, if any, that is worth saying about a round. Players' own words are never repeated here."""

from collections import Counter
from collections.abc import Sequence

from companion.english import fuse as lines
from companion.host.stage import Stage
from companion.records import Answer, longest
from companion.words.spelling import letters

LONG_WORD = 9  # letters
RALLY = 8  # words
JUST_IN_TIME = 1.5  # seconds before the bang


def remark(stage: Stage, answers: Sequence[Answer], earlier: Sequence[Answer], passer: str, held_for: float) -> str:
    """`earlier` are the game's other answers. The loser had held the bomb for so long, since `passer` gave it."""
    memory, best = stage.evening.memory, longest(answers)
    record, length = memory.longest_word, _length(best)
    memory.longest_word = max(record, length)
    if stage.rules.brief:
        return ""
    if best and length > record >= LONG_WORD - 1:
        return stage.vary(lines.RECORD).format(best.player)
    if passer and held_for < JUST_IN_TIME:
        return stage.vary(lines.JUST_IN_TIME).format(passer)
    if len(answers) > max([RALLY - 1, *Counter(answer.round for answer in earlier).values()]):
        return stage.vary(lines.RALLY).format(len(answers))
    if best and length > max(LONG_WORD - 1, _length(longest(earlier))):
        return stage.vary(lines.LONG_WORD).format(best.player, length)
    return ""


def _length(answer: Answer | None) -> int:
    return len(letters(answer.word)) if answer else 0
