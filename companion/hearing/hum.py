"""Takes mains hum and its harmonics out of a stream, with no delay, and leaves a stream that has none untouched.

A filter would have to cut into the voice. Instead the hum is measured in the last few quiet moments, carried forward
in time and subtracted, so what is taken away is never louder than the room.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from companion.support.audio import RATE, Samples, silence

FRAME = RATE // 10  # a whole number of cycles at both 50 and 60 Hz
FRAMES, FEWEST_FRAMES = 16, 3
HARMONICS = np.arange(1, 21)
MAINS = np.array([50, 60])
DRIFTS = np.linspace(-0.2, 0.2, 81)  # Hz; the grid and the sound card's clock are both a little off
STEADY = 0.8  # the share of a harmonic's power that must keep its phase
AUDIBLE = 0.1  # the share of the room's power that must be hum

_BINS = np.outer(MAINS, HARMONICS) * FRAME // RATE
_AGES = (np.arange(FRAMES, 0, -1) - 0.5) * FRAME / RATE  # from the middle of each frame to the end of the last
_TO_NOW = np.exp(2j * np.pi * HARMONICS[:, None, None] * DRIFTS[:, None] * _AGES).astype(np.complex64)


class HumRemover:
    def __init__(self) -> None:
        self._heard = self._left = silence(0)  # of the unfinished frame: before and after the hum came out
        self._frames: deque[tuple[NDArray[np.complex128], float, float]] = deque(maxlen=FRAMES)
        self._hum = np.zeros(FRAME, np.float32)  # as foreseen for the unfinished frame

    def remove(self, sound: Samples) -> Samples:
        pieces = [silence(0)]
        while len(sound):
            at = len(self._heard)
            piece, sound = sound[: FRAME - at], sound[FRAME - at :]
            pieces.append(piece - self._hum[at : at + len(piece)])
            self._heard, self._left = np.concatenate([self._heard, piece]), np.concatenate([self._left, pieces[-1]])
            if len(self._heard) == FRAME:
                harmonics = np.fft.rfft(self._heard)[_BINS] * (2 / FRAME)
                self._frames.append((harmonics, _power(self._heard), _power(self._left)))
                self._heard = self._left = silence(0)
                self._hum = self._foreseen()
        return np.concatenate(pieces)

    def _foreseen(self) -> Samples:
        harmonics, heard, left = map(np.array, zip(*self._frames, strict=True))
        # Frames with speech in them count for next to nothing.
        weights = (np.maximum(left, np.sort(left)[:FEWEST_FRAMES][-1]) + 1e-12) ** -2.0
        weights /= weights.sum()
        power, least = np.tensordot(weights, np.abs(harmonics) ** 2, 1), 2 * AUDIBLE * (weights @ heard)
        if len(heard) >= FEWEST_FRAMES and power.sum(axis=1).max() > least:
            weighted = (harmonics.T * weights).swapaxes(1, 2).astype(np.complex64)  # harmonic, frame, mains
            fits = (_TO_NOW[:, :, -len(heard) :] @ weighted).T  # mains, drift, harmonic
            mains, drift = divmod(int((np.abs(fits) ** 2).sum(axis=2).argmax()), len(DRIFTS))
            is_steady = np.abs(fits[mains, drift]) ** 2 > STEADY * power[mains]
            if (np.abs(amplitudes := fits[mains, drift, is_steady]) ** 2).sum() > least:
                cycles = np.outer(np.arange(FRAME), HARMONICS[is_steady]) * ((MAINS[mains] + DRIFTS[drift]) / RATE)
                return np.asarray((np.exp(2j * np.pi * cycles) @ amplitudes).real, np.float32)
        return np.zeros(FRAME, np.float32)


def _power(sound: Samples) -> float:
    return float(sound @ sound) / len(sound)
