"""Learns how long the box's own sounds take to reach the microphone. Some wireless speakers are seconds late."""

import math
from collections import deque

import numpy as np

from companion.hearing.echo import EARLIEST, OwnVoice, likeness
from companion.hearing.endpoints import CHUNK_SECONDS
from companion.support.audio import RATE, Samples, resample

LONGEST = 3.2  # seconds
USUAL = 0.25  # the sound card's buffers and the room; only what is beyond this is lag
SCRAP = 0.4  # less than this of a line may be little but a tick
COARSE_RATE = 4_000  # enough to find the place, for a quarter of the work
WINDOW = 144  # chunks; enough for a sound and its latest echo
EVERY = {False: 12, True: 48}  # chunks between looks, by whether the delay is known
CLEAR = 14  # by which a true match stands above the rest; other voices reach about 9
SPREAD = 1.48  # a standard deviation, in medians
NEAR, BETTER = 0.1, 1.5  # a delay more than so many seconds from the known one must match this much better


class DelayFinder:
    def __init__(self, own_voice: OwnVoice) -> None:
        self._own_voice = own_voice
        self._heard: deque[Samples] = deque(maxlen=WINDOW)
        self._unread, self._delay = 0, math.nan
        self.matched_at = -math.inf  # the microphone has proved that it hears the box since then

    def feed(self, chunk: Samples, ends_at: float) -> None:
        self._heard.append(chunk)
        self._unread += 1
        start = ends_at - len(self._heard) * CHUNK_SECONDS
        if self._unread >= EVERY[not math.isnan(self._delay)] and self._own_voice.played_since(start):
            self._unread = 0
            if (delay := self._measure(start, ends_at)) is not None:
                self._delay, self.matched_at = delay, start
                self._own_voice.lag = max(0, round(delay - USUAL, 1))

    def _measure(self, start: float, end: float) -> float | None:
        # Only sound whose known echo is in the window is sought. Without that rival, a tick would match any other tick.
        played = self._own_voice.played(start, end - self._own_voice.lag, COARSE_RATE)
        if np.count_nonzero(played) < SCRAP * COARSE_RATE:
            return None
        heard = resample(np.concatenate(self._heard), RATE, COARSE_RATE)
        before, after = (round(seconds * COARSE_RATE) for seconds in (LONGEST, self._own_voice.lag + EARLIEST))
        match = likeness(np.pad(played, (before, after)), heard)
        delays = LONGEST - np.arange(len(match)) / COARSE_RATE
        best = int(match.argmax())
        # Against its own neighbours, since any two sounds that overlap match better than a sound and silence.
        around = match[np.abs(delays - delays[best]) < 2 * NEAR]
        if match[best] <= CLEAR * SPREAD * np.median(around):
            return None
        # A name that is said twice matches in two places.
        known = match[np.abs(delays - self._delay) < NEAR].max(initial=0)
        return float(delays[best]) if match[best] > BETTER * known or match[best] == known else None
