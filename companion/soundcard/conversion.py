"""From whatever the microphone offers to the mono 16 kHz that the ear takes."""

import numpy as np
import soxr

from companion.audio import RATE, Samples
from companion.soundcard.messages import Captured


class Converter:
    def __init__(self) -> None:
        self._rate = RATE
        self._resampler = soxr.ResampleStream(RATE, RATE, 1)

    def convert(self, captured: Captured) -> tuple[Samples, float]:
        """The sound, and when it ends."""
        if captured.rate != self._rate:
            self._rate, self._resampler = captured.rate, soxr.ResampleStream(captured.rate, RATE, 1, quality="MQ")
        frames = np.frombuffer(captured.pcm, "<i2").reshape(-1, captured.channels)
        block = self._resampler.resample_chunk(frames.mean(axis=1, dtype=np.float32) / 32768)
        return block, captured.ends_at - self._resampler.delay() / RATE
