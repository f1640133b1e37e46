"""From whatever the microphone offers to the mono 16 kHz that the ear takes."""

import numpy as np
import soxr

from companion.audio import RATE, Samples
from companion.soundcard.messages import Captured

FULL_SCALE = 32768


class Converter:
    def __init__(self) -> None:
        self._rate = RATE
        self._resampler = soxr.ResampleStream(RATE, RATE, 1)

    def convert(self, captured: Captured) -> tuple[Samples, float]:
        """The sound, and when it ends."""
        if captured.rate != self._rate:
            self._rate, self._resampler = captured.rate, soxr.ResampleStream(captured.rate, RATE, 1, quality="MQ")
        frames = np.frombuffer(captured.pcm, "<i2").reshape(-1, captured.channels)
        weights = np.full(captured.channels, 1 / (FULL_SCALE * captured.channels), np.float32)
        block = self._resampler.resample_chunk(frames.dot(weights))  # far quicker than a mean along so short an axis
        return block, captured.ends_at - self._resampler.delay() / RATE
