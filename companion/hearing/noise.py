"""Turn down the steady noise in a clip."""

import numpy as np

from companion.audio import Samples
from companion.hearing.spectrum import analyse, synthesise

FRAME = 512
LEAD_FRAMES = slice(4, 40)  # the room alone, before the speech
OVER_SUBTRACT = 2.2  # times the median, which is well under the noise's peaks
GENTLEST_CUT = 0.3  # cutting deeper costs more in distortion than it gains


def quietened(sound: Samples) -> Samples:
    spectra = analyse(sound, FRAME)
    power = np.abs(spectra) ** 2
    noise = np.median(power[LEAD_FRAMES], axis=0)
    for axis in (0, 1):
        power = (np.roll(power, 1, axis) + power + np.roll(power, -1, axis)) / 3
    gain = np.maximum(1 - OVER_SUBTRACT * noise / (power + 1e-12), GENTLEST_CUT)
    return synthesise(spectra * gain, len(sound))
