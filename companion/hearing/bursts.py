"""Where one person's word might lie, and what can be measured of it and its company without a recogniser."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from companion.hearing import pitch
from companion.hearing.endpoints import CHUNK, level
from companion.hearing.tape import Tape
from companion.hearing.ticks import without_ticks
from companion.support.audio import Samples

# In chunks of 32 ms.
SHORTEST, LONGEST = 4, 36  # of a word within talk
BEFORE, AFTER = 56, 12  # the company that is looked at; a word within talk waits for the second
LEAD = 12  # the engine hears a word best with this much of the room before it

ALONE = 0.25  # a voice this much quieter than the burst is at another table
HUSHED = 0.03  # the engine gets the company no louder than this, against the burst


class Shape(Enum):
    """How a burst is marked off. The gate was fitted to these, so a change here needs scripts/fit_gate.py."""

    WHOLE = auto()  # by silence
    PAUSED = auto()  # by silence before it, and by a pause that may not last
    SET_OFF = auto()  # by short pauses within talk
    RISING = auto()  # by standing above talk that goes on


# Within talk: the share of its peak above which a burst stays, and its longest dip below that.
OUTLINES = {Shape.SET_OFF: (0.18, 3), Shape.RISING: (0.4, 7)}
# The chunks before and after it that may hold its faint edges, and so are not hushed.
MARGINS = {Shape.WHOLE: (LEAD, 3), Shape.PAUSED: (LEAD, 3), Shape.SET_OFF: (3, 3), Shape.RISING: (6, 8)}


@dataclass(frozen=True)
class Burst:
    start: int
    end: int
    shape: Shape


def within_talk(tape: Tape, first: int) -> Iterator[Burst]:
    """Every burst since that chunk that is the length of a word, and is the loudest thing in its own outline."""
    first = max(first, tape.start)
    voices = tape.voices(first, tape.end)
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(voices, SHORTEST), 2 * SHORTEST + 1).max(axis=1)
    for peak in np.flatnonzero((voices == nearby) & (voices > 0)):
        for shape, (floor, dip) in OUTLINES.items():
            loud = np.flatnonzero(voices >= floor * voices[peak])
            run = next(run for run in np.split(loud, np.flatnonzero(np.diff(loud) > dip) + 1) if run[-1] >= peak)
            if voices[run].max() == voices[peak] and SHORTEST <= run[-1] + 1 - run[0] <= LONGEST:
                yield Burst(first + int(run[0]), first + int(run[-1]) + 1, shape)


def is_alone(tape: Tape, burst: Burst) -> bool:
    return bool(tape.voices(burst.start - BEFORE, burst.start).max() <= ALONE * _peak(tape, burst))


def noise(tape: Tape, burst: Burst, room: float) -> float:
    """The room's level, as a share of the burst's."""
    return room / _peak(tape, burst)


def measure(tape: Tape, burst: Burst, room: float) -> dict[str, float]:
    """Each is near the range from 0 to 1."""
    peak, start, end = _peak(tape, burst), burst.start, burst.end
    before, after = tape.voices(start - BEFORE, start)[::-1] / peak, tape.voices(end, end + AFTER) / peak
    company = _spoken(tape, start - BEFORE, start - 1, peak), _spoken(tape, end + 2, end + AFTER, peak)
    return {
        **{shape.name.lower(): float(shape is burst.shape) for shape in Shape},
        "length": (end - start) / LONGEST,
        "noise": _decibels(room / peak),
        "pause before": _pause(before),
        "pause after": _pause(after),
        "loudest before": _decibels(before.max()),
        "loudest just before": _decibels(before[2:AFTER].max()),
        "loudest after": _decibels(after[2:].max()),
        "talk before": float(np.mean(before > ALONE * max(before.max(), ALONE))),
        **pitch.compare(tape.sound(start, end), *company),
    }


def clip(tape: Tape, burst: Burst, room: float) -> Samples:
    """For the engine: the burst, with its company turned down so that it is not read as a sentence."""
    before, after = MARGINS[burst.shape]
    sound = without_ticks(tape.sound(burst.start - LEAD, burst.end + after))
    levels = np.array([level(chunk) for chunk in sound.reshape(-1, CHUNK)])
    # What has come and gone before the burst's own faint start is company too.
    loud_before = np.flatnonzero(levels[: LEAD - 2] > ALONE * levels[LEAD:].max())
    company = LEAD - before if before < LEAD else max(loud_before + 3, default=0)
    gains = np.minimum(1, max(room, HUSHED * levels[LEAD:].max()) / (levels + 1e-9))
    gains[min(company, LEAD - 2) :] = 1
    sound *= np.interp(np.arange(len(sound)) / CHUNK - 0.5, range(len(gains)), gains).astype(np.float32)
    return sound


def _peak(tape: Tape, burst: Burst) -> float:
    return max(map(level, tape.sound(burst.start, burst.end).reshape(-1, CHUNK))) + 1e-9


def _spoken(tape: Tape, start: int, end: int, peak: float) -> Samples:
    return tape.sound(start, end).reshape(-1, CHUNK)[tape.voices(start, end) > HUSHED * peak].ravel()


def _pause(voices: Samples) -> float:
    """How much of it passes before a voice that matters, not counting the burst's own edge."""
    return float(min(np.flatnonzero(voices[1:] > ALONE), default=len(voices)) / len(voices))


def _decibels(ratio: float) -> float:
    """From 0 at 40 dB below to 1 at the same level, and a little beyond."""
    return float(1 + np.log10(np.clip(ratio, 0.01, 3)) / 2)
