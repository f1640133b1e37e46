"""The bang came with a challenge open, so the vote decides who loses."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.host import phrases
from companion.host.lines import bomb as lines
from companion.host.match import MatchScene
from companion.host.questions import Either
from companion.host.stage import Action
from companion.words.lexicon import MASK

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
        now = self._match.game.round
        word = self.stage.lexicon.for_display(now.latest.word or "") if now and now.latest else ""
        self.stage.push(Either(self.stage, lines.vote("" if word == MASK else word), answers))

    def _settle(self, stands: bool) -> None:
        self.stage.report("voted", stands=stands)
        self._match.end_round(self._match.game.vote(stands=stands))
