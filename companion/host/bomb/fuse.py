"""The secret fuse."""

import math


class Fuse:
    def __init__(self, seconds: float) -> None:
        self.ends_at = math.inf  # while it is held
        self.lit_at = -math.inf
        self._left, self._pace = seconds, 1.0  # what is left is in seconds at full pace
        self._burnt_before = 0.0

    @property
    def is_burning(self) -> bool:
        return self.ends_at < math.inf

    @property
    def was_lit(self) -> bool:
        return self.lit_at > -math.inf

    def burnt(self, now: float) -> float:
        """For how many seconds it has been alight in all."""
        return self._burnt_before + (max(0.0, now - self.lit_at) if self.is_burning else 0)

    def light(self, now: float) -> None:
        self.lit_at, self.ends_at = now, now + self._left / self._pace

    def hold(self, now: float) -> None:
        if self.is_burning:
            self._left = max(0.0, self.ends_at - max(now, self.lit_at)) * self._pace
            self._burnt_before, self.ends_at = self.burnt(now), math.inf

    def set_pace(self, pace: float, now: float) -> None:
        if self.is_burning and pace != self._pace:
            self.ends_at = now + (self.ends_at - now) * self._pace / pace
        self._pace = pace

    def last_at_least(self, seconds: float, now: float) -> None:
        if not self.is_burning:
            self._left = max(self._left, seconds * self._pace)
        elif seconds:
            self.ends_at = max(self.ends_at, now + seconds)
