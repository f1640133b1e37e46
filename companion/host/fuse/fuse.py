"""The secret fuse."""

import math


class Fuse:
    def __init__(self, seconds: float) -> None:
        self.ends_at = self._lit_at = math.inf  # while it is held
        self._left, self._pace = seconds, 1.0  # what is left is in seconds at full pace
        self._burnt_before, self.was_lit = 0.0, False

    def burnt(self, now: float) -> float:
        """For how many seconds it has been alight in all."""
        return self._burnt_before + max(0.0, now - self._lit_at)

    def time_when_burnt(self, seconds: float) -> float:
        return self._lit_at + seconds - self._burnt_before

    def light(self, now: float) -> None:
        self._lit_at, self.ends_at, self.was_lit = now, now + self._left / self._pace, True

    def hold(self, now: float) -> None:
        self._left = max(0.0, self.ends_at - max(now, self._lit_at)) * self._pace
        self._burnt_before, self._lit_at, self.ends_at = self.burnt(now), math.inf, math.inf

    def set_pace(self, pace: float, now: float) -> None:
        if pace != self._pace:
            self.ends_at, self._pace = now + (self.ends_at - now) * self._pace / pace, pace

    def last_at_least(self, seconds: float, now: float) -> None:
        if seconds:
            self._left, self.ends_at = max(self._left, seconds * self._pace), max(self.ends_at, now + seconds)
