"""Every throw of chance that affects a game, so that a script can stand in for it."""

from collections.abc import Sequence
from random import Random

from companion.games.dynamite import SIDES
from companion.words.verdicts import Face


class Luck:
    def __init__(self, random: Random) -> None:
        self._random = random

    def card(self, deck: Sequence[str]) -> str:
        return self._random.choice(deck)

    def face(self, faces: Sequence[Face]) -> Face:
        return self._random.choice(faces)

    def fuse(self, shortest: float, longest: float) -> float:
        return self._random.uniform(shortest, longest)

    def roll(self, die: Sequence[int]) -> int:
        return self._random.choice(die)

    def side(self) -> int:
        return self._random.randrange(SIDES)

    def pause(self, shortest: float, longest: float) -> float:
        return self._random.uniform(shortest, longest)

    def wording(self, ways: Sequence[str]) -> str:
        return self._random.choice(ways)
