"""The bang came with a challenge open, so the vote decides who loses."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.host import phrases
from companion.host.lines import bomb as lines
from companion.host.match import MatchScene
from companion.host.questions import Either
from companion.host.stage import Action

if TYPE_CHECKING:
    from companion.host.bomb.match import BombMatch


class Voting(MatchScene):
    def __init__(self, match: BombMatch) -> None:
        super().__init__(match)
        self._match = match

    def enter(self) -> None:
        answers = [
            Action(lines.WORD_STANDS, phrases.STANDS, partial(self._settle, True)),
            Action(lines.WORD_FAILS, phrases.FAILS, partial(self._settle, False)),
        ]
        self.stage.push(Either(self.stage, lines.VOTE, answers))

    def _settle(self, stands: bool) -> None:
        self.stage.report("voted", stands=stands)
        self._match.end_round(self._match.game.vote(stands=stands))
