"""Mixes speech, cues and the fuse into the one output stream."""

import math
import threading
from collections import deque
from collections.abc import Iterator

import numpy as np

from companion.devices.soundcard.sounds import fizz, sound_of, tick
from companion.messages.effects import Hush, SetVolume, Sound, Ticking
from companion.messages.inputs import Spoken
from companion.messages.sound import Lag, Played, Speech
from companion.support.audio import Samples, resample

DECIBELS_A_STEP = 3
REST = 1.0  # seconds of silence after which our count of time starts again from the clock

Order = Speech | Hush | Sound | Ticking | SetVolume | Lag


class Mixer:
    def __init__(self, rate: int, *, latency: float = 0.0) -> None:
        """Start in silence. `latency` is the seconds for which a rendered block waits to be played."""
        self._rate, self._latency = rate, latency
        self._lock = threading.Lock()
        self._queue: deque[tuple[Samples, int | None]] = deque()  # speech, and the line that it ends
        self._cue = np.zeros(0, np.float32)
        self._tick, self._fizz = tick(rate), fizz(rate)
        self._fuse_position: int | None = None
        self._head_start = 0  # of the ticks, in frames
        self._gain, self._lag = 1.0, 0.0
        self._on_their_way: deque[Spoken] = deque()
        self._time, self._sounded_at = 0.0, -math.inf

    def obey(self, order: Order) -> None:
        # The slow work is done before taking the lock that the audio callback needs.
        match order:
            case Speech(sound, rate, ends_line):
                self._queue.append((resample(sound, rate, self._rate), ends_line))
            case Sound(cue):
                cue_sound = sound_of(cue, self._rate)
                with self._lock:
                    self._cue = np.concatenate([self._cue, cue_sound])
            case Hush():
                with self._lock:
                    self._queue.clear()
            case Ticking(on):
                # Early by the time that sound takes to come out, so that it falls with the buzzer's tick.
                head_start = round((self._latency + self._lag) * self._rate)
                with self._lock:
                    self._fuse_position, self._head_start = 0 if on else None, head_start
            case SetVolume(level):
                self._gain = 10 ** (DECIBELS_A_STEP * (level - 10) / 20)
            case Lag(seconds):
                self._lag = seconds

    def render(self, frames: int, now: float) -> tuple[Samples, list[Played | Spoken]]:
        """Return the next block, and reports of what was played. Speech waits for a cue to end."""
        news: list[Played | Spoken] = []
        block = np.zeros(frames, np.float32)
        if not (self._queue or len(self._cue) or self._fuse_position is not None):  # as it is most of the time
            self._time += frames / self._rate
            return block, [*self._arrived(now)]
        with self._lock:
            filled = min(frames, len(self._cue))
            block[:filled] = self._cue[:filled]
            self._cue = self._cue[filled:]
            while self._queue and filled < frames:
                sound, line = self._queue.popleft()
                taken = min(frames - filled, len(sound))
                block[filled : filled + taken] = sound[:taken]
                filled += taken
                if taken < len(sound):
                    self._queue.appendleft((sound[taken:], line))
                elif line is not None:
                    self._on_their_way.append(Spoken(now, line))
            ticking, fizzing = self._next_of_the_fuse(frames)
        # Echo removal needs blocks to join exactly, so within a run of sound we count samples.
        if self._time - self._sounded_at > REST:
            self._time, self._sounded_at = now, -math.inf
        is_sounding = bool(block.any())
        block = np.clip((block + ticking) * self._gain, -1, 1)
        if is_sounding:
            self._sounded_at = self._time
            news.insert(0, Played(self._time, block, self._rate))
        self._time += frames / self._rate
        # The fizz is not reported. It never reaches the ear, and cut into blocks it would click in what is subtracted.
        return np.clip(block + fizzing * self._gain, -1, 1), [*news, *self._arrived(now)]

    def _arrived(self, now: float) -> Iterator[Spoken]:
        while self._on_their_way and self._on_their_way[0].at + self._lag <= now:
            yield Spoken(now, self._on_their_way.popleft().line)

    def _next_of_the_fuse(self, frames: int) -> tuple[Samples | float, Samples | float]:
        """Its ticks, and its fizz."""
        if self._fuse_position is None:
            return 0.0, 0.0
        places = np.arange(self._fuse_position, self._fuse_position + frames)
        self._fuse_position += frames
        return self._tick[(places + self._head_start) % len(self._tick)], self._fizz[places % len(self._fizz)]
