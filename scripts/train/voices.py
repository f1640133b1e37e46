"""Turns one speaker into another: a child, someone who shouts, or someone on another microphone."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import parselmouth
import soxr
from numpy.random import Generator

from companion.support.audio import RATE, Samples

LOWEST_PITCH, HIGHEST_PITCH = 75, 500  # Hz
MOST_LIVELINESS = 1.15  # any more could take a low note to 0 Hz; Praat has been seen to hang with 1.6


@dataclass(frozen=True)
class Voice:
    """All that one person says in a scene gets the same changes, so that they still sound like one person."""

    size: float  # by which the formants rise
    pitch: float = 0  # the new median, in Hz; 0 lets it rise with the formants, which is far cheaper
    liveliness: float = 1  # by which the range of pitch grows
    length: float = 1
    strain: float = 0  # from 0 to 1; a raised voice is brighter

    @classmethod
    def draw(cls, rng: Generator, *, is_cheap: bool = False) -> Self:
        manner = rng.choice(["as recorded", "child", "shouting", "slow"], p=[0.52, 0.3, 0.08, 0.1])
        if is_cheap or manner == "as recorded":
            return cls(size=float(np.clip(rng.normal(1.04, 0.09), 0.86, 1.3)))
        liveliness, length = rng.uniform(0.8, MOST_LIVELINESS), rng.uniform(0.9, 1.45)
        if manner == "child":
            return cls(rng.uniform(1.12, 1.38), rng.uniform(220, 360), liveliness, length, rng.uniform(0, 0.4))
        if manner == "shouting":
            return cls(rng.uniform(1, 1.2), rng.uniform(190, 380), liveliness, length, rng.uniform(0.5, 0.95))
        return cls(rng.uniform(0.9, 1.12), rng.uniform(95, 230), liveliness, length + 0.1)

    def says(self, recording: np.ndarray) -> Samples:
        """At unit level."""
        sound = recording.astype(np.float32)
        sound = self._resynthesised(sound) if self.pitch else soxr.resample(sound, RATE * self.size, RATE, "LQ")
        sound[1:] -= self.strain * sound[:-1]
        return sound / (sound.std() + 1e-6)

    def _resynthesised(self, sound: Samples) -> Samples:
        changes = LOWEST_PITCH, HIGHEST_PITCH, self.size, self.pitch, self.liveliness, self.length
        try:
            changed = parselmouth.praat.call(parselmouth.Sound(sound.astype(float), RATE), "Change gender", *changes)
        except parselmouth.PraatError:  # too short, or with no pitch to change
            return sound
        return np.asarray(changed.values[0], np.float32)
