"""How loud a sound is, and bringing sounds to one loudness as the ear judges it."""

import math

import numpy as np

from companion.support.audio import Samples

USUAL = 0.11  # A-weighted RMS
MOMENT = 0.2  # seconds; about what the ear averages over
CEILING = 0.95
SILENT, TOO_QUIET, TOO_LOUD = -100.0, -40.0, -0.1  # a voice's peak at the microphone, in dB below full scale


def decibels(sound: Samples) -> float:
    """Its peak."""
    return 20 * math.log10(max(float(np.abs(sound).max(initial=0)), 10 ** (SILENT / 20)))


def loudness(sound: Samples, rate: int) -> float:
    """The A-weighted RMS of its loudest moment."""
    weighted = np.fft.irfft(np.fft.rfft(sound) * _a_weights(np.fft.rfftfreq(len(sound), 1 / rate)), len(sound))
    energy = np.cumsum(np.pad(weighted**2, (1, 0)))
    width = min(round(MOMENT * rate), len(sound))
    return float(np.sqrt((energy[width:] - energy[:-width]).max() / width))


def levelled(sound: Samples, rate: int) -> Samples:
    """At the usual loudness, with any peak that would clip rounded off."""
    if not sound.any():
        return sound
    scaled = sound * (USUAL / loudness(sound, rate))
    return np.asarray(CEILING * np.tanh(scaled / CEILING), np.float32)


def _a_weights(hertz: np.ndarray) -> np.ndarray:
    """The curve of IEC 61672, which is 1 at 1 kHz."""
    square = hertz**2
    poles = (square + 20.6**2) * np.sqrt((square + 107.7**2) * (square + 737.9**2)) * (square + 12194**2)
    return np.asarray(1.259 * 12194**2 * square**2 / poles)
