"""How high a voice is, which is the cheapest sign that the speaker has changed."""

import numpy as np

from companion.support.audio import RATE, Samples

FRAME, STEP = 640, 256
LAGS = np.arange(RATE // 450, RATE // 60)  # voices lie between 60 and 450 Hz
SLOPE = 0.0006  # against longer lags, or a voice would match as well an octave down
VOICED, AUDIBLE = 0.55, 1 / 30  # a frame's likeness to itself, and its share of the loudest frame's power
NEAR, ALIKE = 15, 2  # frames, and semitones

_WINDOW = np.hanning(FRAME).astype(np.float32)
_TAPER = np.correlate(_WINDOW, _WINDOW, "full")[FRAME - 1 :][LAGS] / (_WINDOW @ _WINDOW)


def semitones(sound: Samples) -> Samples:
    """The pitch of each of its louder, voiced moments, by autocorrelation."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, (0, FRAME)), FRAME)[::STEP] * _WINDOW
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1024)) ** 2)
    power = likeness[:, 0]
    periodic = likeness[:, LAGS] / (power[:, None] + 1e-12) / _TAPER - SLOPE * LAGS
    voiced = periodic[(periodic.max(axis=1) > VOICED) & (power > AUDIBLE * power.max())]
    return np.asarray(12 * np.log2(RATE / LAGS[voiced.argmax(axis=1)]), np.float32)


def compare(burst: Samples, before: Samples, after: Samples) -> dict[str, float]:
    """How the burst's pitch stands to its company's, and to that of the moments on each side."""
    own, earlier, later = map(semitones, (burst, before, after))
    company, neighbours = np.concatenate([earlier, later]), np.concatenate([earlier[-NEAR:], later[:NEAR]])
    if min(len(own), len(company)) <= 2:
        return {"pitch known": 0, "pitch change": 0, "pitch shared": 0}
    return {
        "pitch known": 1,
        "pitch change": min(1, float(abs(np.median(own) - np.median(company))) / 12),
        "pitch shared": float(np.mean(np.abs(neighbours - np.median(own)) < ALIKE)),
    }
