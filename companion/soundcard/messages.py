"""What the two device processes report."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Missing:
    reason: str


@dataclass(frozen=True)
class Opened:
    name: str
    rate: int
    why: str
    others: tuple[str, ...] = ()  # the devices that were passed over


@dataclass(frozen=True)
class Alive:
    """The speaker is still taking sound."""


@dataclass(frozen=True)
class Captured:
    ends_at: float
    pcm: bytes  # 16-bit, interleaved
    rate: int
    channels: int
    after_a_gap: bool = False

    @property
    def frames(self) -> NDArray[np.float32]:
        return np.asarray(np.frombuffer(self.pcm, "<i2").reshape(-1, self.channels) / 32_768, np.float32)

    @property
    def seconds(self) -> float:
        return len(self.pcm) / (2 * self.channels * self.rate)
