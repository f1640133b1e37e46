"""What goes to and from the microphone and the speaker. The host never sees these."""

import numpy as np

from companion.messages import Message
from companion.support.audio import Frames, Samples


class Missing(Message):
    reason: str


class Opened(Message):
    name: str
    rate: int
    why: str
    others: tuple[str, ...] = ()  # the devices that were passed over


class Alive(Message):
    """The speaker is still taking sound."""


class Captured(Message):
    ends_at: float
    pcm: bytes  # 16-bit, interleaved
    rate: int
    channels: int
    after_a_gap: bool = False

    @property
    def frames(self) -> Frames:
        return np.asarray(np.frombuffer(self.pcm, "<i2").reshape(-1, self.channels) / 32_768, np.float32)

    @property
    def seconds(self) -> float:
        return len(self.pcm) / (2 * self.channels * self.rate)


class Speech(Message):
    sound: Samples
    rate: int
    ends_line: int | None = None


class Played(Message):
    """A block that went to the speaker, for the ear to discount."""

    at: float
    sound: Samples
    rate: int


class Lag(Message):
    """How much later than most this speaker is heard. A line is not over until it has reached the table."""

    seconds: float
