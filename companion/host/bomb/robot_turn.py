"""The robot holds the bomb: it thinks, says its word, and passes when it has finished saying it."""

import math

from companion.host import robot
from companion.host.bomb.fuse import Fuse
from companion.host.effects import Prepare
from companion.host.lines import bomb as lines
from companion.host.options import Strength
from companion.host.stage import Stage
from companion.words.verdicts import Puzzle


class RobotTurn:
    def __init__(self, stage: Stage, strength: Strength, puzzle: Puzzle, began: float) -> None:
        """It thinks only while the fuse burns, so `began` is in seconds of burning."""
        self._stage, self._has_spoken = stage, False
        self._word, seconds = robot.think(strength, puzzle, stage.luck)
        self._ready = began + seconds
        if self._word is not None:
            stage.do(Prepare((lines.robot_says(self._word),)))

    def wake_at(self, fuse: Fuse) -> float:
        if self._word is None or self._has_spoken or not fuse.is_burning:
            return math.inf
        return fuse.lit_at + self._ready - fuse.burnt(fuse.lit_at)

    def advance(self, fuse: Fuse) -> str | None:
        """Returns its word once that has been said."""
        if self._word is not None and self._stage.now >= self.wake_at(fuse):
            self._has_spoken = True
            self._stage.say(lines.robot_says(self._word))
        return self._word if self._has_spoken and not self._stage.is_speaking else None
