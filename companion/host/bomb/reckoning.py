"""The bang has sounded, but a slow ear may still owe a verdict, or the microphone may prove to have been muted."""

from collections.abc import Callable

from companion.host.interruptions import EAR
from companion.host.stage import Scene, Stage

LONGEST_RECKONING = 5.0  # seconds


class Reckoning(Scene):
    """Puts off naming the loser. Meanwhile the round beneath it gets those verdicts, through `hear_late`."""

    def __init__(
        self, stage: Stage, fuse_ended_at: float, settle: Callable[[], None], call_off: Callable[[], None]
    ) -> None:
        super().__init__(stage)
        self._fuse_ended_at, self._settle, self._call_off = fuse_ended_at, settle, call_off
        self._gives_up_at = stage.now + LONGEST_RECKONING

    @property
    def wake_at(self) -> float:
        return self._gives_up_at

    def advance(self) -> None:
        stage, ended_at = self.stage, self._fuse_ended_at
        if stage.faults & EAR:
            self._call_off()
        elif stage.now >= self._gives_up_at or not (stage.may_yet_hear(ended_at) or stage.may_have_missed(ended_at)):
            self._settle()
