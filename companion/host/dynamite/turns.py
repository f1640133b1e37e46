"""A turn of Dynamite, with the box's die or with the real one."""

import math
from functools import partial

from companion.english import common
from companion.english import dynamite as lines
from companion.games.dynamite import NUMBERS, SIDES, slots_of
from companion.host.dynamite.corrections import ask_which, ask_which_pieces
from companion.host.dynamite.table import DynamiteTable
from companion.host.match import MatchScene
from companion.host.questions import ask
from companion.host.stage import Action
from companion.messages import events

BEFORE_ROLLING = 2.0  # seconds that the robot gives the table to move the last player's pieces


class Turn(MatchScene[DynamiteTable]):
    def press(self, at: float) -> None:
        self.match.throw()

    def say_again(self) -> None:
        # The last move is what a child is most likely to have missed.
        self.stage.say(self.match.last_told)
        self.enter()

    def actions(self, at: float) -> list[Action]:
        return [self.pause, *self.match.between_turns()]

    def _prompt(self, how: str) -> None:
        match = self.match
        self.stage.say(match.narrator.turn(match.game, match.numbers), "" if match.has_begun else how)
        self.stage.do(events.Turn(match.game.roller.player))


class BoxRolls(Turn):
    def enter(self) -> None:
        self.stage.say(lines.PRESS_THE_PLUNGER) if self.match.must_plunge else self._prompt(lines.HOW_TO_ROLL)
        self.stage.floor.wants_button = True

    def actions(self, at: float) -> list[Action]:
        throw = Action(lines.PLUNGE if self.match.must_plunge else lines.ROLL, self.match.throw, in_menu=False)
        return [throw, *super().actions(at)]


class RobotRolls(Turn):
    """It rolls by itself, with the box's die and plunger, once the table has had time to follow the last move."""

    _rolls_at = math.inf

    def enter(self) -> None:
        self._rolls_at = math.inf
        self.stage.say(lines.ROBOT_PLUNGES if self.match.must_plunge else lines.ROBOT_ROLLS)
        self.stage.do(events.Turn(common.ROBOT))

    @property
    def wake_at(self) -> float:
        return self._rolls_at

    def advance(self) -> None:
        now = self.stage.clock.now
        self._rolls_at = math.inf if self.stage.speech.is_speaking else min(self._rolls_at, now + BEFORE_ROLLING)
        if now >= self._rolls_at:
            self.match.throw()


class TableRolls(Turn):
    def enter(self) -> None:
        self._prompt(lines.HOW_TO_TELL)
        self.stage.floor.wants_button = True

    def press(self, at: float) -> None:
        ask(self.stage, lines.WHAT_DID_YOU_ROLL, self._rolls(in_menu=True))

    def actions(self, at: float) -> list[Action]:
        blasts = [Action(self.match.narrator.side_blew(n), partial(self._blew, n), in_menu=False) for n in range(SIDES)]
        return [*self._rolls(in_menu=False), *blasts, *super().actions(at)]

    def _rolls(self, *, in_menu: bool) -> list[Action]:
        numbers = [Action(lines.rolled(n), partial(self.match.build, n), in_menu) for n in NUMBERS]
        ask_side = partial(ask_which, self.stage, lines.WHICH_SIDE_BLEW, self.match.narrator.naming_side, self._blew)
        return [*numbers, Action(lines.EXPLOSION, ask_side, in_menu)]

    def _blew(self, side: int) -> None:
        at_risk = [slot for slot in slots_of(side) if slot in self.match.game.bridges]
        ask_which_pieces(self.stage, lines.ANY_STAY_IN, at_risk, partial(self.match.blast, side))
