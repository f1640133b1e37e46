"""Between rounds: waiting for the press, and asking about new words."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.host import phrases
from companion.host.effects import Prepare, Remember
from companion.host.lines import bomb as lines
from companion.host.match import MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.questions import yes_or_no
from companion.host.stage import Action, Stage

if TYPE_CHECKING:
    from companion.host.bomb.match import BombMatch


class BetweenRounds(MatchScene):
    def __init__(self, match: BombMatch) -> None:
        super().__init__(match)
        self._match = match

    def enter(self) -> None:
        match, stage = self._match, self.stage
        starter = match.game.starter
        stage.say(lines.to_start(match.title(), starter, is_robot=match.is_robot(starter)))
        stage.do(Prepare(match.lines_ahead()))
        stage.wait_for_button()

    def press(self) -> None:
        self._match.deal()

    def hold(self) -> None:
        open_menu(self)

    def actions(self) -> list[Action]:
        start = Action(lines.NEXT_ROUND, phrases.NEXT_ROUND, self._match.deal, in_menu=False)
        return [start, pause_action(self), *self._match.between_turns()]


def offer_to_remember(stage: Stage, word: str) -> None:
    def remember(word: str) -> None:
        stage.options = replace(stage.options, own_words=stage.options.own_words | {word})
        stage.do(Remember(word))
        stage.report("remembered", word=word)

    stage.push(yes_or_no(stage, lines.remember(word), partial(remember, word)))
