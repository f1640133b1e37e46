"""Tells a muted or stuck microphone from a quiet room. Both may give a flat line, since some speakerphones gate.

A flat line is a fault only if this microphone has shown that it would be hearing something now: the room's hiss,
the fuse, or the box's own voice. Each false alarm withdraws that evidence, so none can go on recurring.
"""

import math
from collections import deque
from itertools import pairwise

import numpy as np

from companion.hearing.delay import DelayFinder
from companion.hearing.echo import OwnVoice
from companion.messages.tunes import TICK_PERIOD
from companion.support.audio import RATE, Frames

FLAT, RAIL = 2.5 / 32_768, 0.98
STEADY = 2.5  # the most by which the level of a hiss varies
TICKS, TICK_SLACK = 4, 0.1
MOSTLY = 0.8  # of the power

# In seconds.
HISS, HISS_AFTER_GATING = 2.0, 8.0  # a gate would have shut by now
FIZZ = 2.0
WITHOUT_HISS, WITHOUT_FUSE, WITHOUT_THE_BOX = 1.0, 1.5, 1.0
WITHOUT_ANYTHING = 12.0  # of a burning fuse, at which nobody keeps quite silent
UNHEARD_WORD = 0.2


class MuteWatch:
    def __init__(self, own_voice: OwnVoice, delay: DelayFinder) -> None:
        self._own_voice, self._delay = own_voice, delay
        self.is_working: bool | None = None  # unknown until there is a sound, or too long without
        self._now, self._flat_for, self._flat_since = 0.0, 0.0, math.inf
        self._ticking_since = self._first_lit_at = math.inf
        self._trusted_from, self._hiss_needed = -math.inf, HISS
        self._steady_for, self._quietest, self._loudest = 0.0, math.inf, 0.0
        self._fizzed_for = 0.0
        self._onsets: deque[float] = deque(maxlen=TICKS)
        self._expects_hiss = self._expects_the_fuse = False

    @property
    def doubted_since(self) -> float | None:
        """When a flat line began, if the box's next sound would show whether it is a fault."""
        can_tell = self._expects_hiss or self._hears_the_box or self.is_working is None
        return self._flat_since if self._flat_for and can_tell else None

    def tick(self, *, on: bool) -> None:
        self._ticking_since = self._now if on else math.inf
        self._first_lit_at = min(self._first_lit_at, self._ticking_since)

    def feed(self, frames: Frames, seconds: float, ends_at: float) -> float:
        """Returns the moment from which `is_working` has been as it is."""
        self._now, channels = ends_at, frames.T.copy()
        is_railed = (np.abs(channels) > RAIL).mean(axis=1) > 0.9
        if not (is_railed | (np.ptp(channels, axis=1) < FLAT)).all():
            self._note_sound(channels, seconds)
            return ends_at
        self._flat_since, self._flat_for = min(self._flat_since, ends_at - seconds), self._flat_for + seconds
        self._expects_hiss |= bool(is_railed.any())  # no gate holds it there
        if self._is_fault():
            self.is_working = False
        return self._flat_since

    @property
    def _hears_the_box(self) -> bool:
        return self._delay.matched_at > self._trusted_from

    def _is_fault(self) -> bool:
        since = self._flat_since
        if self.is_working is None:
            # It may only be cancelling the box's voice. That is risked once a round depends on it.
            unheard = self._own_voice.seconds_sounding(self._first_lit_at, self._now)
        else:
            unheard = self._own_voice.seconds_sounding(since, self._now) if self._hears_the_box else 0
        return (
            unheard >= WITHOUT_THE_BOX
            or (self._expects_hiss and self._flat_for >= WITHOUT_HISS)
            or (self._expects_the_fuse and self._now - max(since, self._ticking_since) >= WITHOUT_FUSE)
            or (self.is_working is None and self._now - self._ticking_since >= WITHOUT_ANYTHING)
        )

    def _note_sound(self, channels: Frames, seconds: float) -> None:
        if self.is_working is False or self._own_voice.seconds_sounding(self._flat_since, self._now) > UNHEARD_WORD:
            self._trusted_from, self._expects_the_fuse = self._now, False
        elif self._flat_for:
            self._hiss_needed = HISS_AFTER_GATING
            self._onsets.append(self._now)
            beats = [abs(later - earlier - TICK_PERIOD) < TICK_SLACK for earlier, later in pairwise(self._onsets)]
            self._expects_the_fuse |= self._onsets[0] > self._ticking_since and sum(beats) == TICKS - 1
        self._note_fizz(channels, seconds)
        level = float(np.median(np.abs(np.diff(channels[:, ::8])), axis=1).max())  # a tick is too short to move it
        self._quietest, self._loudest = min(self._quietest, level), max(self._loudest, level)
        if self._flat_for or self._fizzed_for or level < FLAT or self._loudest > STEADY * self._quietest:
            self._steady_for, self._quietest, self._loudest = 0, level, level
        self._steady_for += seconds
        self._expects_hiss = (self._expects_hiss and not self._flat_for) or self._steady_for >= self._hiss_needed
        self.is_working, self._flat_for, self._flat_since = True, 0, math.inf

    def _note_fizz(self, channels: Frames, seconds: float) -> None:
        """A microphone that hears the fizz is not flat between the ticks, so it has no beats to count.

        Nor is the fizz the room's hiss, since it ends with the round.
        """
        if self._flat_for or self._now < self._ticking_since:
            self._fizzed_for = 0
        elif _is_above_speech(channels, seconds):
            self._fizzed_for += seconds
        self._expects_the_fuse |= self._fizzed_for >= FIZZ


def _is_above_speech(channels: Frames, seconds: float) -> bool:
    power = np.abs(np.fft.rfft(channels)[:, 1:]) ** 2
    return bool(power[:, round(seconds * RATE / 2) :].sum() > MOSTLY * power.sum())
