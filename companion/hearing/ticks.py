"""Take the buzzer's ticks out of a clip. An active buzzer chooses its own pitch, so we find it."""

import numpy as np

from companion.hearing.spectrum import analyse, synthesise
from companion.support.audio import RATE, Samples

FRAME = 256
LOWEST, HIGHEST = 1500, 5000  # Hz; where piezo buzzers sound
REACH = 8  # frames from the middle of a tick to well outside it
SPREAD = 12  # bins on each side that a tick's sharp edges splash into
PURITY = 4  # a tick stands this far above the pitches around it; a consonant does not


def without_ticks(sound: Samples) -> Samples:
    spectra = analyse(sound, FRAME)
    size = np.abs(spectra)
    padded = np.pad(size, ((REACH, REACH), (0, 0)))
    before, after = padded[: -2 * REACH], padded[2 * REACH :]
    bursts = (np.maximum(size - 2 * np.maximum(before, after), 0) ** 2).sum(axis=0)
    low, high = LOWEST * FRAME // RATE, HIGHEST * FRAME // RATE
    pitch = low + int(bursts[low:high].argmax())
    band = slice(pitch - SPREAD, pitch + SPREAD + 1)
    if bursts[pitch] <= PURITY**2 * np.median(bursts[band]):
        return sound
    usual = (before + after) / 2
    ticking = size[:, pitch] > 2 * usual[:, pitch]
    spectra[ticking, band] *= np.minimum(1, usual[ticking, band] / (size[ticking, band] + 1e-9))
    return synthesise(spectra, len(sound))
