"""What the two device processes report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Missing:
    reason: str


@dataclass(frozen=True)
class Opened:
    name: str
    rate: int
    others: tuple[str, ...] = ()  # devices that would have done too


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
