"""A round's phases, and its secret fuse.

Invariants:
- The fuse burns only in BURNING, and so only while the table can be heard.
- Nothing follows BANGED. A trigger that the table of transitions does not list changes nothing.
"""

import math
from enum import Enum, auto

from companion.host.dialogue.stage import Stage
from companion.messages.effects import Cue, Sound, Ticking

HEAD_START = 1.5  # seconds; a word counts if it ends this long before the fuse is lit, by when the last letter is out


class Phase(Enum):
    READING = auto()  # the box says the prompt or the score; then the fuse is lit
    BURNING = auto()  # and for a moment after the fuse has run out, if a verdict is on its way
    HELD = auto()  # under a menu or a fault
    BANGED = auto()  # the loser is not named while the ear owes a verdict, or may prove to have been muted


class Trigger(Enum):
    READ = auto()
    LIGHT = auto()
    COVER = auto()
    BANG = auto()


TRANSITIONS = {
    Phase.READING: {Trigger.LIGHT: Phase.BURNING, Trigger.COVER: Phase.HELD},
    Phase.BURNING: {Trigger.READ: Phase.READING, Trigger.COVER: Phase.HELD, Trigger.BANG: Phase.BANGED},
    Phase.HELD: {Trigger.READ: Phase.READING},
    Phase.BANGED: {},
}


class RoundTimer:
    def __init__(self, stage: Stage, seconds: float) -> None:
        self._stage = stage
        self.phase = Phase.READING
        self.fuse = Fuse(seconds)
        self.counts_from = self.stopped_at = stage.clock.now  # the latest stretch in which a word could be said

    def counts(self, finished_at: float) -> bool:
        """Whether a word that was finished then was said against the fuse."""
        return self.counts_from < finished_at <= (math.inf if self.phase is Phase.BURNING else self.stopped_at)

    def fire(self, trigger: Trigger, at: float) -> None:
        stage, before = self._stage, self.phase
        self.phase = TRANSITIONS[before].get(trigger, before)
        if self.phase is before:
            return
        if self.phase is Phase.BURNING:
            self.fuse.light(at)
            self.counts_from = max(stage.guard.scene_began, at - HEAD_START)
            stage.guard.new_turn(block=0)
            stage.do(Sound(Cue.LIT), Ticking(on=True))
        elif before is Phase.BURNING:
            self.fuse.hold(at)
            self.stopped_at = at if self.phase is Phase.BANGED else stage.clock.now
            stage.guard.new_turn()
            stage.do(Ticking(on=False))


class Fuse:
    def __init__(self, seconds: float) -> None:
        self.ends_at = self._lit_at = math.inf  # while it is held
        self._left, self._pace = seconds, 1.0  # what is left is in seconds at full pace
        self._burnt_before, self.was_lit = 0.0, False

    def burnt(self, now: float) -> float:
        """For how many seconds it has been alight in all."""
        return self._burnt_before + max(0.0, now - self._lit_at)

    def time_when_burnt(self, seconds: float) -> float:
        return self._lit_at + seconds - self._burnt_before

    def light(self, now: float) -> None:
        self._lit_at = now
        self.ends_at = now + self._left / self._pace
        self.was_lit = True

    def hold(self, now: float) -> None:
        self._left = max(0.0, self.ends_at - max(now, self._lit_at)) * self._pace
        self._burnt_before = self.burnt(now)
        self._lit_at = math.inf
        self.ends_at = math.inf

    def set_pace(self, pace: float, now: float) -> None:
        if pace != self._pace:
            self.ends_at = now + (self.ends_at - now) * self._pace / pace
            self._pace = pace

    def last_at_least(self, seconds: float, now: float) -> None:
        if seconds:
            self._left = max(self._left, seconds * self._pace)
            self.ends_at = max(self.ends_at, now + seconds)
