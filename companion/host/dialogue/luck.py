"""Every throw of chance that affects a game, so that a script can stand in for it."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar, cast

Item = TypeVar("Item")


class Luck:
    def __init__(self, random: Random) -> None:
        self._random = random

    def pick(self, what: str, among: Sequence[Item]) -> Item:
        """`what` names the throw, such as "card" or "roll"."""
        return self._random.choice(among)

    def seconds(self, what: str, shortest: float, longest: float) -> float:
        return self._random.uniform(shortest, longest)


class Rigged(Luck):
    """Gives what it has been told to for each kind of throw, and leaves all else to a seeded chance."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(Random(seed))
        self.always: dict[str, Any] = {}

    def pick(self, what: str, among: Sequence[Item]) -> Item:
        return cast(Item, self.always[what]) if what in self.always else super().pick(what, among)

    def seconds(self, what: str, shortest: float, longest: float) -> float:
        return self.always.get(what) or super().seconds(what, shortest, longest)
