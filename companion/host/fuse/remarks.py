"""What is worth saying about a round. A word is praised only if the box might offer it itself."""

from collections import Counter
from collections.abc import Sequence

from companion.english import fuse as lines
from companion.english import records
from companion.family.stats import longest
from companion.host.dialogue.stage import Stage
from companion.messages.records import GoodWord
from companion.words.categories import is_offered
from companion.words.spelling import letters

LONG_WORD = 9  # letters
RALLY = 8  # words
JUST_IN_TIME = 1.5  # seconds before the bang


def remark(stage: Stage, words: Sequence[GoodWord], earlier: Sequence[GoodWord], passer: str, held_for: float) -> str:
    """`earlier` are the words of the other rounds. The loser had the bomb from `passer`, for `held_for` seconds."""
    best = _longest_to_praise(words)
    if stage.options.brief:
        return ""
    if passer and held_for < JUST_IN_TIME:
        return stage.vary(lines.JUST_IN_TIME).format(passer)
    if len(words) > max([RALLY - 1, *Counter(said.round for said in earlier).values()]):
        return stage.vary(lines.RALLY).format(len(words))
    if best and _length(best) > max(LONG_WORD - 1, _length(longest(earlier))):
        return stage.vary(lines.LONG_WORD).format(best.player)
    return ""


def new_record(stage: Stage, game_id: str, words: Sequence[GoodWord], earlier: Sequence[GoodWord]) -> str:
    """Names a word that is the family's longest, if there was a record to beat."""
    best = _longest_to_praise(words)
    record = len(letters(stage.family.history.without(game_id).longest_word()[1]))
    this_game = _length(_longest_to_praise(earlier))
    if best and record and _length(best) > max(record, this_game) and not stage.options.brief:
        return records.new_word_record(best.player)
    return ""


def _longest_to_praise(words: Sequence[GoodWord]) -> GoodWord | None:
    return longest([said for said in words if is_offered(said.word)])


def _length(said: GoodWord | None) -> int:
    return len(letters(said.word)) if said else 0
