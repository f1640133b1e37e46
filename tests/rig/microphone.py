"""Sound as the microphone's process would send it."""

import numpy as np

from companion.devices.soundcard.capture import BLOCK_SECONDS
from companion.messages.sound import Captured


def captured(sound, rate, start=0.0):
    frames = np.clip(np.round(sound.reshape(len(sound), -1) * 32_768), -32_768, 32_767).astype("<i2")
    size = round(rate * BLOCK_SECONDS)
    for at in range(0, len(frames) - size + 1, size):
        yield Captured(start + (at + size) / rate, frames[at : at + size].tobytes(), rate, frames.shape[1])
