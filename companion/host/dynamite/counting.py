"""Tells a bare "two" that reports a roll from one that counts pieces into their holes."""

import math

from companion.host.dialogue.actions import Step

BETWEEN_PIECES = 4.0  # seconds, at most
BETWEEN_NUMBERS = 2.5  # and in a count that puts nothing in


class Counting:
    def __init__(self, pieces: int) -> None:
        """The last move called for that many pieces."""
        self._wait_for_two = BETWEEN_PIECES if pieces > 1 else BETWEEN_NUMBERS
        self._last, self._last_at = 0, -math.inf
        self._held: Step | None = None

    @property
    def wake_at(self) -> float:
        return self._last_at + self._wait_for_two if self._held else math.inf

    def hear(self, number: int, at: float, report: Step, *, is_building: bool) -> None:
        """Reports a lone number at once, but holds a "one" back in case a "two" follows.

        `is_building` while the box is still saying where the last player's pieces go.
        """
        is_next = number > self._last and at < self._last_at + BETWEEN_PIECES
        self._last = number
        self._last_at = at
        self._held = None
        if is_building or is_next:
            return
        if number == 1:
            self._held = report
        else:
            report()

    def advance(self, now: float) -> None:
        if self._held and now >= self.wake_at:
            report, self._held = self._held, None
            report()

    def forget(self) -> None:
        self._held = None
