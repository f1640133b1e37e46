"""Luck that does as it is told."""

from collections.abc import Sequence
from random import Random

from companion.host.luck import Luck
from companion.words.verdicts import Face


class Rigged(Luck):
    """Deals the round that was last named, and leaves all else to a seeded chance."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(Random(seed))
        self._round: tuple[str, Face, float] | None = None

    def deal_next(self, card: str, face: Face, fuse: float) -> None:
        self._round = card, face, fuse

    def card(self, deck: Sequence[str]) -> str:
        return self._round[0] if self._round else super().card(deck)

    def face(self, faces: Sequence[Face]) -> Face:
        return self._round[1] if self._round else super().face(faces)

    def fuse(self, shortest: float, longest: float) -> float:
        return self._round[2] if self._round else super().fuse(shortest, longest)
