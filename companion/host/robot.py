"""The box as a player. It knows no more of the fuse than anyone else."""

from collections.abc import Sequence

from companion.games.dynamite import EXPLOSION
from companion.host.luck import Luck
from companion.host.options import Strength
from companion.words.suggestions import offered_words
from companion.words.verdicts import Puzzle

NAME = "Robot"
BEFORE_ROLLING = 2.0  # seconds, for the table to move the last player's pieces

# Seconds to think of a first word, and how many of the most vivid words it picks among.
_THINKING = {Strength.GENTLE: (4.0, 9.0), Strength.FAIR: (2.0, 5.0), Strength.SHARP: (0.6, 2.0)}
_VOCABULARY = {Strength.GENTLE: 8, Strength.FAIR: 25, Strength.SHARP: 80}
_SLOWING = 0.08  # for each word that is already used up


def think(strength: Strength, puzzle: Puzzle, luck: Luck) -> tuple[str | None, float]:
    """Its word, if it has one, and the seconds that it takes to find."""
    words = offered_words(puzzle, _VOCABULARY[strength])
    seconds = luck.pause(*_THINKING[strength]) * (1 + _SLOWING * len(puzzle.said))
    return luck.wording(words) if words else None, seconds


def roll(strength: Strength, die: Sequence[int], luck: Luck) -> int:
    """Dynamite is all luck, so strength is luck too: gentle keeps the lower of two numbers, and sharp the higher."""
    first = luck.roll(die)
    if strength is Strength.FAIR or first == EXPLOSION:
        return first
    second = luck.roll([face for face in die if face != EXPLOSION])
    return min(first, second) if strength is Strength.GENTLE else max(first, second)
