"""How high a voice is, which is the cheapest sign that the speaker has changed."""

import numpy as np

from companion.audio import RATE, Samples

FRAME, STEP = 640, 256
LAGS = np.arange(RATE // 450, RATE // 60)  # voices lie between 60 and 450 Hz
SLOPE = 0.0006  # against longer lags, or a voice would match as well an octave down
VOICED, AUDIBLE = 0.55, 1 / 30  # a frame's likeness to itself, and its share of the loudest frame's power

_WINDOW = np.hanning(FRAME).astype(np.float32)
_TAPER = np.correlate(_WINDOW, _WINDOW, "full")[FRAME - 1 :][LAGS] / (_WINDOW @ _WINDOW)


def semitones(sound: Samples) -> float:
    """The median pitch of its louder, voiced moments, by autocorrelation. NaN if it has too few."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, (0, FRAME)), FRAME)[::STEP] * _WINDOW
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1024)) ** 2)
    power = likeness[:, 0]
    periodic = likeness[:, LAGS] / (power[:, None] + 1e-12) / _TAPER - SLOPE * LAGS
    voiced = periodic[(periodic.max(axis=1) > VOICED) & (power > AUDIBLE * power.max())]
    return float(12 * np.median(np.log2(RATE / LAGS[voiced.argmax(axis=1)]))) if len(voiced) > 2 else np.nan
