"""The robot holds the bomb: it thinks, says its word, and passes. It knows no more of the fuse than anyone else."""

import math

from companion.english import fuse as lines
from companion.games.options import Strength
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.timer import Fuse
from companion.messages.effects import Prepare

# Seconds to think of a first word, and how many words it picks among.
THINKING = {Strength.GENTLE: (4.0, 9.0), Strength.FAIR: (2.0, 5.0), Strength.SHARP: (0.6, 2.0)}
VOCABULARY = {Strength.GENTLE: 8, Strength.FAIR: 25, Strength.SHARP: 80}
SLOWING = 0.08  # for each word that is already used up


class RobotTurn:
    def __init__(self, match: FuseMatch, began: float) -> None:
        """It thinks only while the fuse burns, so `began` is in seconds of burning."""
        self._stage = match.stage
        self._has_spoken = False
        luck = match.stage.luck
        self._ready = began + luck.seconds("thinking", *THINKING[match.robot]) * (1 + SLOWING * len(match.round.said))
        words = match.ideas(VOCABULARY[match.robot])
        self._word = luck.pick("word", words) if words else None
        if self._word is not None:
            self._stage.do(Prepare((lines.robot_says(self._word),)))

    def wake_at(self, fuse: Fuse) -> float:
        return math.inf if self._word is None or self._has_spoken else fuse.time_when_burnt(self._ready)

    def advance(self, fuse: Fuse) -> str | None:
        """Returns its word once that has been said."""
        if self._word is not None and self._stage.clock.now >= self.wake_at(fuse):
            self._has_spoken = True
            self._stage.speech.say(lines.robot_says(self._word), must_be_heard=True)
        return self._word if self._has_spoken and not self._stage.speech.is_speaking else None
