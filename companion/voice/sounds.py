"""The buzzer's cues as the speaker plays them."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from companion.audio import Samples
from companion.host.effects import Cue
from companion.tunes import TUNES, Note

EDGE_SECONDS = 0.003  # fading each note in and out avoids a click
LOUDNESS = 0.3


def notes(tune: Iterable[Note], rate: int) -> Samples:
    def note(pitch: float, seconds: float) -> Samples:
        time = np.arange(round(seconds * rate)) / rate
        fade = np.minimum(1, np.minimum(time, seconds - time) / EDGE_SECONDS)
        return np.asarray(LOUDNESS * fade * np.sin(2 * np.pi * pitch * time), np.float32)

    return np.concatenate([note(*each) for each in tune])


def explosion(rate: int) -> Samples:
    """A burst of low noise that dies away."""
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=rate))
    rumble = np.fft.irfft(spectrum / (150 + np.arange(len(spectrum))), rate)
    return np.asarray(0.9 * np.tanh(rumble / rumble.std() * np.exp(-np.linspace(0, 5, rate))), np.float32)


@cache
def sound_of(cue: Cue, rate: int) -> Samples:
    return explosion(rate) if cue is Cue.BANG else notes(TUNES[cue], rate)
