"""The bang has sounded, but a slow ear may still owe a verdict on a word that was finished before it."""

from collections.abc import Callable

from companion.host.stage import Scene, Stage

LONGEST_RECKONING = 5.0  # seconds


class Reckoning(Scene):
    """Puts off naming the loser. Meanwhile the round beneath it gets those verdicts, through `hear_late`."""

    def __init__(self, stage: Stage, fuse_ended_at: float, settle: Callable[[], None]) -> None:
        super().__init__(stage)
        self._fuse_ended_at, self._settle = fuse_ended_at, settle
        self._gives_up_at = stage.now + LONGEST_RECKONING

    @property
    def wake_at(self) -> float:
        return self._gives_up_at

    def advance(self) -> None:
        if self.stage.now >= self._gives_up_at or not self.stage.may_yet_hear(self._fuse_ended_at):
            self._settle()
