"""A piece of training material, and how a set of them is kept on disk."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.support.audio import RATE, Samples
from scripts.train.sources import WORK

STEP = RATE // 100
AUDIBLE = 1 / 32  # of the loudest moment


class Kind(Enum):
    WORD = auto()  # said alone, as an answer is; it may be a compound
    SENTENCE = auto()
    LEAD_IN = auto()
    OUTBURST = auto()  # a laugh, or a sound effect
    BACKGROUND = auto()


class Word(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Clip:
    kind: Kind
    sound: NDArray[np.float16]
    text: str  # empty if it is unknown
    speaker: str
    words: tuple[Word, ...] = ()  # of a sentence that has been aligned
    is_held_out: bool = False  # its speaker is for tuning, and never for training
    doubtful: frozenset[str] = frozenset()  # words of the text that a recogniser was unsure of


def trimmed(sound: Samples) -> Samples:
    """Without its silent ends."""
    levels = sound[: len(sound) // STEP * STEP].reshape(-1, STEP).std(axis=1)
    loud = np.flatnonzero(levels >= max(levels.max() * AUDIBLE, min(3 * np.quantile(levels, 0.05), levels.max() / 12)))
    return sound[loud[0] * STEP : (loud[-1] + 1) * STEP]


def packed(sound: Samples) -> NDArray[np.float16]:
    """At unit level, and in half the memory."""
    return (sound / (sound.std() + 1e-9)).astype(np.float16)


def cached(make: Callable[[], Iterable[Clip]]) -> list[Clip]:
    """Each set is made once, so a run that was stopped goes on from the next."""
    path = WORK / "clips" / f"{make.__name__}.pickle"
    if not path.is_file():
        print(f"making {make.__name__}", flush=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_bytes(pickle.dumps(list(make())))
        path.with_suffix(".partial").rename(path)
    clips: list[Clip] = pickle.loads(path.read_bytes())
    return clips
