"""The ear's own network. In one pass it marks where an answer lies, and encodes it for Moonshine to read.

docs/training.md says how it was made.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.support.audio import RATE, Samples
from companion.support.networks import open_session

WEIGHTS = Path(__file__).with_name("encoder.onnx")
WINDOW = 64 * 512  # samples; it was trained to find answers in this much
FRAME, FIRST_FRAME = 384, 447  # samples between frames, and to the middle of the first
WIDTH = 288  # of a frame's state
MARGIN = 4  # frames on each side of an answer, which may hold its faint edges
BEFORE_A_SENTENCE, AFTER_A_SENTENCE = 0.25, 0.15  # seconds, likewise
FAINTEST_MARK, FEWEST_FRAMES = 0.1, 5

States = NDArray[np.float32]  # a row for each frame


@dataclass(frozen=True)
class Stretch:
    began: float
    ended: float
    chance: float = 0  # that it is one person's answer, and is over

    def overlap(self, other: "Stretch") -> float:
        """The share of this stretch that lies within the other."""
        return max(0, min(self.ended, other.ended) - max(self.began, other.began)) / (self.ended - self.began)


@dataclass(frozen=True)
class Speech:
    """What an engine is given to read."""

    sound: Samples
    states: States | None = None  # None if it is longer than this network was trained to read
    is_an_answer: bool = False


class Window:
    """A few seconds of sound, from the moment `began`."""

    def __init__(self, sound: Samples, began: float) -> None:
        self.sound, self.began = sound, began

    def up_to(self, moment: float) -> "Window":
        """The part before that moment in which answers can be found. The network takes anything longer for talk."""
        if len(self.sound) <= WINDOW:
            return self
        start = max(0, min(len(self.sound), round((moment - self.began) * RATE)) - WINDOW)
        return Window(self.sound[start : start + WINDOW], self.began + start / RATE)

    def answers(self) -> Iterator[Stretch]:
        """Each run of marked frames, without the edges where the marks fade."""
        marks = self._encoded[1]
        marked = np.flatnonzero(marks > FAINTEST_MARK)
        for run in np.split(marked, np.flatnonzero(np.diff(marked) > 1) + 1):
            clear = run[marks[run] > marks[run].max(initial=0) / 2]
            if len(clear) >= FEWEST_FRAMES:
                chance = float(np.quantile(marks[clear], 0.75))
                yield Stretch(self._time_of(clear[0]), self._time_of(clear[-1] + 1), chance)

    def speech(self, stretch: Stretch, *, is_an_answer: bool) -> Speech:
        first, last = max(0, self._frame_at(stretch.began) - MARGIN), self._frame_at(stretch.ended) + MARGIN
        states = self._encoded[0][first:last]
        if is_an_answer:
            return Speech(self.sound[first * FRAME : FIRST_FRAME + last * FRAME], states, is_an_answer=True)
        sound = self.sound_of(Stretch(stretch.began - BEFORE_A_SENTENCE, stretch.ended + AFTER_A_SENTENCE))
        return Speech(sound, states if len(sound) <= WINDOW else None)

    def sound_of(self, stretch: Stretch) -> Samples:
        return self.sound[
            max(0, round((stretch.began - self.began) * RATE)) : round((stretch.ended - self.began) * RATE)
        ]

    @cached_property
    def _encoded(self) -> tuple[States, NDArray[np.float32]]:
        peak = np.abs(self.sound).max() + np.float32(1e-9)
        states, marks = load_encoder().run(None, {"sound": self.sound[None] / (2 * peak)})
        return states[0], marks[0]

    def _time_of(self, frame: int) -> float:
        return self.began + (FIRST_FRAME + int(frame) * FRAME) / RATE

    def _frame_at(self, moment: float) -> int:
        return round(((moment - self.began) * RATE - FIRST_FRAME) / FRAME)


@cache
def load_encoder() -> onnxruntime.InferenceSession:
    return open_session(WEIGHTS)
