"""Every sound without words, made from sine waves and noise. The noise is seeded, so each is the same every time."""

from collections.abc import Callable, Iterable
from functools import cache
from random import Random  # numpy's own would cost the speaker's process 7 MB

import numpy as np

from companion.messages.effects import Cue
from companion.messages.tunes import TICK, TICK_PERIOD, TUNES, Note
from companion.support.audio import Samples, resample
from companion.support.loudness import levelled

RATE = 48_000  # at which they are made
EDGE_SECONDS = 0.003  # fading each note in and out avoids a click
TONE_HEIGHT = 0.3
# The ear hears nothing above 8 kHz, and a 16 kHz microphone's own filter has shut by 9. So this hides no word.
FIZZ_BAND = (9000, 15_000)
FIZZ_RMS = 0.04
FIZZ_SECONDS = 2
FIZZ_DIP = 0.01  # seconds; the loop starts from nothing, since the ear could hear it start with a click
C5, E5, G5, C6 = 523.3, 659.3, 784.0, 1046.5

Wave = np.ndarray


@cache
def sound_of(cue: Cue, rate: int) -> Samples:
    wave = _EFFECTS[cue]() if cue in _EFFECTS else notes(TUNES[cue], RATE)
    return levelled(resample(wave.astype(np.float32), RATE, rate), rate)


def tick(rate: int) -> Samples:
    """A loop that is the same however much fuse is left."""
    return notes([TICK, (0, TICK_PERIOD - TICK[1])], rate)


def fizz(rate: int) -> Samples:
    """A loop of hiss that flutters, with sparks. At 16 kHz it is silence."""
    flutter = np.abs(1 + 0.4 * _noise(FIZZ_SECONDS, 2, 25))
    sparks = np.maximum(0, _noise(FIZZ_SECONDS, 30, 300) - 2)
    hiss = _noise(FIZZ_SECONDS, *FIZZ_BAND) * (flutter + 3 * sparks)
    # Made afresh at the speaker's rate, from as much of its spectrum as that can hold.
    loop = np.fft.irfft(_spectrum(hiss / hiss.std(), *FIZZ_BAND), FIZZ_SECONDS * rate) * rate / RATE
    rise = np.tanh(np.arange(len(loop)) / (FIZZ_DIP * rate)) ** 2
    return np.asarray(FIZZ_RMS * loop * rise * rise[::-1], np.float32)


def notes(tune: Iterable[Note], rate: int) -> Samples:
    def note(pitch: float, seconds: float) -> Samples:
        time = np.arange(round(seconds * rate)) / rate
        fade = np.minimum(1, np.minimum(time, seconds - time) / EDGE_SECONDS)
        return np.asarray(TONE_HEIGHT * fade * np.sin(2 * np.pi * pitch * time), np.float32)

    return np.concatenate([note(*each) for each in tune])


def _bang() -> Wave:
    """A crack, a thump whose pitch drops, and a roar that darkens as it dies."""
    seconds = 1.1
    time = _time(seconds)
    crack = _noise(seconds, 800, 7000) * _decay(seconds, 0.03)
    thump = _sine(45 + 130 * np.exp(-time / 0.07)) * _decay(seconds, 0.3)
    roar = _noise(seconds, 150, 1500) * _decay(seconds, 0.17)
    rumble = _noise(seconds, 40, 400) * _decay(seconds, 0.35)
    # Overdriving it adds the harmonics by which a small speaker suggests bass.
    blast: Wave = np.tanh(0.7 * crack + 2 * thump + roar + rumble)
    return np.asarray(blast * np.minimum(1, (seconds - time) / 0.4))


def _rattle() -> Wave:
    """A die bounces ever faster and more softly."""
    times = (0, 0.11, 0.2, 0.27, 0.33, 0.375, 0.41, 0.435)
    pitches = (1610, 1320, 1130, 1110, 1750, 1830, 1590, 1680)
    return _mix((at, (1 - 1.5 * at) * _knock(pitch, 0.011)) for at, pitch in zip(times, pitches, strict=True))


def _plunger() -> Wave:
    """A ratchet that speeds up as the handle goes down, a clunk, and a held breath."""
    clicks = [(0.36 * np.sqrt(step / 9), 0.6 * _knock(1500 - 80 * step, 0.008)) for step in range(9)]
    return _mix([*clicks, (0.38, _knock(330, 0.03)), (0.6, np.zeros(1))])


def _planks() -> Wave:
    """Hollow wood, tumbling further and further down."""
    times = (0, 0.07, 0.19, 0.24, 0.38, 0.45, 0.56)
    pitches = (620, 480, 560, 390, 440, 310, 260)
    return _mix((at, (1 - at) * _knock(pitch, 0.03)) for at, pitch in zip(times, pitches, strict=True))


def _fanfare() -> Wave:
    tune = [(0, G5 / 2, 0.12), (0.13, C5, 0.12), (0.26, E5, 0.12), (0.39, G5, 0.22), (0.65, E5, 0.12)]
    chord = [(0.78, pitch, 0.7) for pitch in (C5, E5, G5, C6)]
    melody = [(at, _brass(pitch, seconds)) for at, pitch, seconds in tune]
    return _mix([*melody, *((at, 0.55 * _brass(pitch, seconds)) for at, pitch, seconds in chord)])


def _brass(pitch: float, seconds: float) -> Wave:
    """The higher harmonics come in later, as they do from a trumpet."""
    time = _time(seconds)
    wavering = pitch * (1 + 0.004 * np.sin(2 * np.pi * 6 * time))
    harmonics = [_sine(n * wavering) * (1 - _decay(seconds, 0.006 * n)) / n for n in range(1, 8)]
    return np.asarray(np.sum(harmonics, axis=0) * np.minimum(1, (seconds - time) / (0.3 * seconds)))


def _knock(pitch: float, ringing: float) -> Wave:
    """Something hard is struck. The overtones are those of a wooden bar."""
    seconds = 6 * ringing
    time = _time(seconds)
    modes = [np.sin(2 * np.pi * n * pitch * time) * _decay(seconds, ringing / n) / n for n in (1, 2.76, 5.4)]
    return np.asarray(np.sum(modes, axis=0) + 0.3 * _noise(seconds, 500, 6000) * _decay(seconds, 0.002))


def _mix(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Each part starts at its own time."""
    delayed = [np.pad(wave, (round(at * RATE), 0)) for at, wave in parts]
    length = max(map(len, delayed))
    return np.asarray(np.sum([np.pad(wave, (0, length - len(wave))) for wave in delayed], axis=0))


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _decay(seconds: float, time_constant: float) -> Wave:
    return np.asarray(np.exp(-_time(seconds) / time_constant))


def _sine(pitches: Wave) -> Wave:
    """Its pitch is given for every sample."""
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def _noise(seconds: float, low: int, high: int) -> Wave:
    white = np.frombuffer(Random(low).randbytes(round(seconds * RATE)), np.int8).astype(float)
    noise = np.fft.irfft(_spectrum(white, low, high), len(white))
    return np.asarray(noise / noise.std())


def _spectrum(wave: Wave, low: int, high: int) -> Wave:
    """Of the part that lies in that band."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    return np.asarray(np.fft.rfft(wave) * ((low <= hertz) & (hertz <= high)))


_EFFECTS: dict[Cue, Callable[[], Wave]] = {
    Cue.BANG: _bang,
    Cue.DIE: _rattle,
    Cue.PLUNGER: _plunger,
    Cue.PLANKS: _planks,
    Cue.WIN: _fanfare,
}
