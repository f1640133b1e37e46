"""Sound as the program passes it around: mono float samples."""

from pathlib import Path
from typing import cast

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from companion.errors import UserError

Samples = NDArray[np.float32]

RATE = 16_000  # what the recognisers expect
LONGEST_RECORDING = 600  # seconds


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def resample(sound: Samples, rate: float, new_rate: float) -> Samples:
    return sound if rate == new_rate else cast(Samples, soxr.resample(sound, rate, new_rate))


def read_sound(path: Path, rate: int = RATE) -> Samples:
    """Read a recording of any rate and any number of channels."""
    if not path.is_file():
        raise UserError(f"{path}: no such recording")
    try:
        with soundfile.SoundFile(path) as file:
            if file.frames > LONGEST_RECORDING * file.samplerate:
                raise UserError(f"{path}: longer than the limit of {LONGEST_RECORDING} seconds")
            sound = file.read(dtype="float32", always_2d=True).mean(axis=1)
            return resample(np.nan_to_num(sound, posinf=1, neginf=-1), file.samplerate, rate)
    except soundfile.LibsndfileError as error:
        raise UserError(f"{path}: not a readable recording ({error.error_string})") from error


def write_sound(path: Path, sound: Samples) -> None:
    try:
        with path.open("wb") as file:
            soundfile.write(file, np.clip(sound, -1, 1), RATE, subtype="PCM_16", format="WAV")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
