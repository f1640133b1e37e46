"""Short-time spectra, and the way back to sound."""

import numpy as np
from numpy.typing import NDArray

from companion.support.audio import Samples

Spectra = NDArray[np.complex64]  # a row for each frame, a column for each frequency
OVERLAP = 4
SQUARED_WINDOWS_SUM = 1.5


def _window(size: int) -> Samples:
    return np.hanning(size + 1)[:-1].astype(np.float32)


def analyse(sound: Samples, size: int) -> Spectra:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, size), size)[:: size // OVERLAP]
    return np.fft.rfft(frames * _window(size)).astype(np.complex64)


def synthesise(spectra: Spectra, length: int) -> Samples:
    frames = np.fft.irfft(spectra).astype(np.float32)
    count, size = frames.shape
    quarters = (frames * _window(size)).reshape(count, OVERLAP, -1)
    sound = np.zeros((count + OVERLAP, size // OVERLAP), np.float32)
    for quarter in range(OVERLAP):
        sound[quarter : quarter + count] += quarters[:, quarter]
    sound /= SQUARED_WINDOWS_SUM
    return sound.ravel()[size : size + length]
