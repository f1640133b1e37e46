"""The hearing benchmark's rooms: a clip as the box's microphone might get it."""

from functools import cache

import numpy as np

from companion.support.audio import RATE, Samples
from scripts.bench.hearing_clips import synthetic_talk

ROOMS = ("quiet", "table")
LEAD, TAIL = 1.0, 1.0  # seconds of the room alone, from which the ear learns its noise
PEAK = 0.3
HISS_DB, DIN_DB, ECHO_DB, TICK_DB = -50, -15, -6, -6  # each against the voice
ECHO_SECONDS = (0.3, 0.6)  # to fade by 60 dB, as in a kitchen or a living room
TICK_HZ, TICK_SECONDS, TICK_PERIOD = (2000, 4000), 0.012, 0.5  # an active buzzer chooses its own pitch
TALKERS = 6
FRAME = RATE // 100


def any_room(sound: np.ndarray, voice_level: float, random: np.random.Generator) -> Samples:
    """One of a wide range, from dead and still to worse than the table."""
    sound = (_with_echo(sound, random) if random.random() < 0.8 else sound) / voice_level
    sound = sound + _gain(random.uniform(-40, -9)) * _din(len(sound), random)
    return np.float32(PEAK * sound / np.abs(sound).max())


def render(clip: Samples, room: str, random: np.random.Generator) -> tuple[Samples, float]:
    """The clip in the room, and the second at which its voice ends."""
    sound = np.pad(clip - clip.mean(), (round(LEAD * RATE), round(TAIL * RATE)))
    voice = voiced(sound)
    if room == "table":
        sound = _with_echo(sound, random)
    sound = sound / _level(sound[voice]) + _gain(HISS_DB) * random.normal(size=len(sound))
    if room == "table":
        sound += _gain(DIN_DB) * _din(len(sound), random) + _gain(TICK_DB) * _ticks(len(sound), random)
    return np.float32(PEAK * sound / np.abs(sound).max()), voice.stop / RATE


def voiced(sound: np.ndarray) -> slice:
    """From the first to the last moment within 30 dB of the loudest, so that a recording's own margins do not count."""
    levels = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)
    loud = np.flatnonzero(levels >= levels.max() * _gain(-30))
    return slice(int(loud[0]) * FRAME, int(loud[-1] + 1) * FRAME)


def _with_echo(sound: np.ndarray, random: np.random.Generator) -> np.ndarray:
    length = round(random.uniform(*ECHO_SECONDS) * RATE)
    response = random.normal(size=length) * _gain(-60) ** np.linspace(0, 1, length)
    response[: RATE // 200] = 0  # the first reflection takes 5 ms longer than the voice
    response *= _gain(ECHO_DB) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(sound) + length).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]


def _din(length: int, random: np.random.Generator) -> np.ndarray:
    """Babble and pink noise, in equal parts."""
    talk = _unbroken_talk()
    starts = random.integers(len(talk), size=TALKERS)
    babble = sum(talk[(start + np.arange(length)) % len(talk)] for start in starts)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    pink = np.fft.irfft(np.fft.rfft(random.normal(size=length)) / np.sqrt(np.maximum(hertz, 100)), length)
    din = babble / _level(babble) + pink / _level(pink)
    return din / _level(din)


def _ticks(length: int, random: np.random.Generator) -> np.ndarray:
    time = np.arange(length) / RATE + random.uniform(0, TICK_PERIOD)
    return np.sqrt(2) * np.sin(2 * np.pi * random.uniform(*TICK_HZ) * time) * (time % TICK_PERIOD < TICK_SECONDS)


@cache
def _unbroken_talk() -> Samples:
    """Backwards, so that the babble holds no word that could fairly be accepted."""
    return np.concatenate([clip.load() for clip in synthetic_talk()[::5]])[::-1]


def _level(sound: np.ndarray) -> float:
    return float(np.sqrt(np.mean(sound**2)))


def _gain(decibels: float) -> float:
    return 10 ** (decibels / 20)
