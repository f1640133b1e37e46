"""From whatever a microphone or a recording offers to the clean mono 16 kHz that the ear takes."""

from collections import deque

import numpy as np
import soxr
from numpy.typing import NDArray

from companion.hearing.hum import HumRemover
from companion.support.audio import RATE, Frames, Samples

RESAMPLING = "MQ"  # soxr's medium quality, which still leaves nothing of the fuse's fizz
OFFSET_SAMPLES = RATE // 10  # the offset is the mean of so many
FLOOR_BLOCKS = 60
HISS = 3e-5  # of 16-bit sound; a channel cannot have a quieter floor
FORGETTING = 0.99  # of a channel's best moment, in each block
CLEARER = 2.0  # by which another channel must beat the one in use


class Conditioner:
    def __init__(self) -> None:
        self._form = (0, 0)

    def feed(self, frames: Frames, rate: int, ends_at: float) -> tuple[Samples, float]:
        """The sound, and when it ends."""
        if (rate, channels := frames.shape[1]) != self._form:
            self._form = (rate, channels)
            self._resampler = soxr.ResampleStream(rate, RATE, channels, quality=RESAMPLING)
            self._first = frames.mean(axis=0)  # taken off before resampling, which would ring at the step
            self._channels, self._choice = [_Channel() for _ in range(channels)], _Choice()
        resampled = self._resampler.resample_chunk(frames - self._first)
        ends_at -= self._resampler.delay() / RATE
        if not len(resampled):
            return resampled[:, 0], ends_at
        cleaned = [channel.clean(sound) for channel, sound in zip(self._channels, resampled.T, strict=True)]
        return cleaned[self._choice.among(cleaned) if channels > 1 else 0], ends_at


class _Channel:
    def __init__(self) -> None:
        self._recent, self._hum = np.zeros(OFFSET_SAMPLES), HumRemover()

    def clean(self, sound: Samples) -> Samples:
        """Without offset or hum."""
        joined = np.concatenate([self._recent, sound])
        sums, self._recent = joined.cumsum(), joined[-OFFSET_SAMPLES:]
        offsets = (sums[OFFSET_SAMPLES:] - sums[:-OFFSET_SAMPLES]) / OFFSET_SAMPLES
        return self._hum.remove((sound - offsets).astype(np.float32))


class _Choice:
    """Follows the channel on which sounds stand out most. A mix could cancel, or take in a dead channel's noise."""

    def __init__(self) -> None:
        self._levels: deque[NDArray[np.float32]] = deque(maxlen=FLOOR_BLOCKS)
        self._best, self._chosen = np.zeros(1), 0

    def among(self, channels: list[Samples]) -> int:
        self._levels.append(levels := np.std(channels, axis=1) + np.float32(HISS))
        self._best = np.maximum(FORGETTING * self._best, levels / np.min(self._levels, axis=0))
        if self._best.max() > CLEARER * self._best[self._chosen]:
            self._chosen = int(self._best.argmax())
        return self._chosen
