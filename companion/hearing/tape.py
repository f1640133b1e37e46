"""The last few seconds of sound, in chunks that are counted from the first."""

from collections import deque
from itertools import islice
from typing import Self

import numpy as np

from companion.hearing.endpoints import CHUNK
from companion.support.audio import Samples

LENGTH = 140  # chunks: the longest burst with its company on both sides


class Tape:
    def __init__(self) -> None:
        self._chunks: deque[Samples] = deque(maxlen=LENGTH)
        self._voices: deque[float] = deque(maxlen=LENGTH)
        self.end = 0
        self.turn_began = 0  # whatever was said before this has been dealt with, and is nobody's company

    @classmethod
    def of(cls, sound: Samples, start: int) -> Self:
        """A piece of sound that has no company."""
        tape = cls()
        tape.end = start
        for chunk in sound.reshape(-1, CHUNK):
            tape.add(chunk, 0)
        return tape

    @property
    def start(self) -> int:
        return self.end - len(self._chunks)

    def add(self, chunk: Samples, voice: float) -> None:
        """`voice` is its level if it is speech, and otherwise nothing."""
        self._chunks.append(chunk)
        self._voices.append(voice)
        self.end += 1

    def sound(self, start: int, end: int) -> Samples:
        """Silent where the tape does not reach."""
        sound = np.zeros((end - start, CHUNK), np.float32)
        for number in range(max(start, self.start), min(end, self.end)):
            sound[number - start] = self._chunks[number - self.start]
        return sound.ravel()

    def voices(self, start: int, end: int) -> Samples:
        """The level of this turn's speech in each chunk."""
        voices = np.zeros(end - start, np.float32)
        first, last = max(start, self.start, self.turn_began), min(end, self.end)
        if first < last:
            voices[first - start : last - start] = list(islice(self._voices, first - self.start, last - self.start))
        return voices
