"""A family's first round, which nobody loses."""

from dataclasses import replace
from functools import partial

from companion.english import fuse as lines
from companion.host.fuse.round import TimedRound
from companion.host.fuse.view import FuseView
from companion.host.stage import Action
from companion.messages.views import View

FUSE = (20, 25)  # seconds; time for everyone to have a go


class PracticeRound(TimedRound):
    def actions(self, at: float) -> list[Action]:
        return [Action(lines.END_PRACTICE, partial(self._call_off, lines.FOR_REAL)), *super().actions(at)]

    def show(self, view: View) -> View:
        view = super().show(view)
        assert isinstance(view.game, FuseView)
        return replace(view, game=replace(view.game, title=lines.PRACTICE_TITLE))

    def _prompt(self) -> str:
        examples = () if self.match.round.said else self.match.ideas(1)
        return " ".join([super()._prompt(), *map(lines.for_example, examples)])

    def _name_the_loser(self) -> None:
        self._call_off(lines.practice_is_over(self.match.round.holder))
