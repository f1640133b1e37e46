"""Take the box's own voice out of what the microphone heard.

We know exactly what was played, so each clip is solved on its own: find the delay, fit the room's
filter, subtract, and mute whatever is too faint against the echo to be anything but its remains.
Nothing has to converge first, and the two devices' clocks may drift.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from companion.hearing.spectrum import Spectra, analyse, synthesise
from companion.messages.sound import Played
from companion.support.audio import RATE, Samples, resample

EARLIEST, LATEST = 0.15, 0.6  # seconds by which the echo may lead or lag its time stamp
FRAME = 1024
TAPS = range(-1, 7)  # in frames of 16 ms
REFITS = 2
BAND = 64  # frequencies solved at once; so few stay in the processor's cache, which is twice as quick
REMAINS = 0.03  # of the echo's power: the distortion and late reverberation that no filter of ours can fit
FADE = 0.72  # of power in each frame; a room that takes 0.7 s to fall silent
RINGS_FOR, MEMORY = 0.4, 10.0  # seconds


class OwnVoice:
    """The last few seconds of what the box played."""

    def __init__(self) -> None:
        self._blocks: deque[Played] = deque()
        self.lag = 0.0  # seconds by which the speaker is later than most

    def add(self, block: Played) -> None:
        self._blocks.append(block)
        while self._blocks[0].at < block.at - MEMORY:
            self._blocks.popleft()

    def forget(self) -> None:
        self._blocks.clear()

    def played_since(self, moment: float) -> bool:
        return bool(self._blocks) and self._blocks[-1].at > moment

    def could_be_heard(self, start: float, end: float) -> bool:
        return any(start - LATEST < block.at + self.lag < end + EARLIEST for block in self._blocks)

    def seconds_sounding(self, start: float, end: float) -> float:
        """For how much of that time it should have been reaching the microphone."""
        return sum(len(b.sound) / b.rate for b in self._blocks if start < b.at + self.lag < end - LATEST)

    def played(self, start: float, end: float, new_rate: int) -> Samples:
        """What went to the speaker in that time."""
        rate = self._blocks[-1].rate
        played = np.zeros(round((end - start) * rate) + 8, np.float32)
        for block in self._blocks:
            at = round((block.at - start) * rate)
            if block.rate == rate and 0 <= at < len(played):
                played[at : at + len(block.sound)] = block.sound[: len(played) - at]
        return resample(played, rate, new_rate)

    def remove(self, sound: Samples, start: float) -> Samples:
        """The sound, which began at `start`, without the echo."""
        played = self.played(start - self.lag - LATEST, start - self.lag + len(sound) / RATE + EARLIEST, RATE)
        offset = int(likeness(played, sound).argmax())
        played, cleaned = played[offset : offset + len(sound)], sound.copy()
        if len(sounding := np.flatnonzero(played)):  # a name fills little of the clip, and the rest needs no solving
            part = slice(max(0, sounding[0] - 2 * FRAME), sounding[-1] + round(RINGS_FOR * RATE))
            cleaned[part] = _without_echo(sound[part], played[part])
        return cleaned


def likeness(played: Samples, sound: Samples) -> Samples:
    """How well the sound matches the stretch of `played` that starts at each sample."""
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(sound, size).conj()
    # Whitening sharpens the peak, but in full it would amplify bands that hold only noise.
    match = np.fft.irfft(cross / (np.abs(cross) ** 0.75 + 1e-9), size)
    return np.abs(match[: len(played) - len(sound) + 1]).astype(np.float32)


def _without_echo(sound: Samples, played: Samples) -> Samples:
    heard = analyse(sound, FRAME)
    echo = _fitted(heard, analyse(played, FRAME))
    rest = heard - echo
    remains = REMAINS * np.abs(echo) ** 2
    for frame in range(1, len(remains)):
        remains[frame] = np.maximum(remains[frame], FADE * remains[frame - 1])
    power = np.abs(rest) ** 2
    gain = np.clip(1 - remains / (power + 1e-12), 0, 1)
    gain[power.sum(axis=1) < remains.sum(axis=1)] = 0
    return synthesise(rest * gain, len(sound))


def _fitted(heard: Spectra, played: Spectra) -> Spectra:
    """The part of `heard` that a short filter on `played` explains, solved for each frequency."""
    padded = np.pad(played.T, ((0, 0), (TAPS[-1], -TAPS[0])))
    taps = np.lib.stride_tricks.sliding_window_view(padded, len(heard), axis=1)
    # A faint ridge keeps bands that the box never played from being fitted to a player's voice.
    ridge = (1e-5 * np.mean(np.abs(played) ** 2) + 1e-20) * np.eye(len(TAPS))
    bands = (slice(low, low + BAND) for low in range(0, len(taps), BAND))
    return np.concatenate([_fitted_band(heard.T[band, None].copy(), taps[band].copy(), ridge) for band in bands]).T


def _fitted_band(target: Spectra, taps: Spectra, ridge: NDArray[np.float64]) -> Spectra:
    """The axes are frequency, tap and frame."""
    floor = 1e-3 * np.mean(np.abs(target) ** 2, axis=2, keepdims=True) + 1e-12
    weights, echo, conjugate = np.ones(target.shape, np.float32), target, taps.conj()
    for _ in range(1 + REFITS):
        weighted = conjugate * weights.astype(np.complex64)
        power = weighted @ taps.swapaxes(1, 2) + ridge * weights.sum(axis=2, keepdims=True)
        room = np.linalg.solve(power, weighted @ target.swapaxes(1, 2))
        echo = room.astype(np.complex64).swapaxes(1, 2) @ taps
        # Moments when a player is speaking too fit badly, and so count for less next time.
        weights = 1 / (np.abs(target - echo) ** 2 + floor)
    return echo[:, 0]
