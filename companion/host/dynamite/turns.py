"""A turn of Dynamite, with the box's die or with the real one."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from companion.games.dynamite import NUMBERS, SIDES, slots_of
from companion.host import phrases, robot
from companion.host.dynamite.corrections import ask_which_pieces, ask_who_changes_tower, naming_sides
from companion.host.lines import dynamite as lines
from companion.host.match import MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.questions import Choice, never_mind
from companion.host.stage import Action

if TYPE_CHECKING:
    from companion.host.dynamite.match import DynamiteMatch


class Turn(MatchScene):
    def __init__(self, match: DynamiteMatch) -> None:
        super().__init__(match)
        self._match = match

    def hold(self) -> None:
        open_menu(self)

    def say_again(self) -> None:
        # The last move is what a child is most likely to have missed.
        self.stage.say(self._match.last_told)
        self.enter()

    def actions(self) -> list[Action]:
        match = self._match
        actions = [pause_action(self), *match.between_turns()]
        if not match.has_rolled:
            change = partial(ask_who_changes_tower, match)
            actions.append(Action(lines.CHANGE_TOWERS, phrases.CHANGE_TOWERS, change, matters=False))
        return actions

    def _prompt(self, how: str) -> None:
        match = self._match
        self.stage.say(match.narrator.turn(match.game), "" if match.has_rolled else how)
        self.stage.report("turn", player=match.game.roller.player)
        self.stage.wait_for_button()


class BoxRolls(Turn):
    def enter(self) -> None:
        if self._match.must_plunge:
            self.stage.say(lines.PRESS_THE_PLUNGER)
            self.stage.wait_for_button()
        else:
            self._prompt(lines.HOW_TO_ROLL)

    def press(self) -> None:
        self._match.throw(self.stage.luck.roll)

    def actions(self) -> list[Action]:
        label, ways = (lines.PLUNGE, phrases.PLUNGE) if self._match.must_plunge else (lines.ROLL, phrases.ROLL)
        return [Action(label, ways, self.press, in_menu=False), *super().actions()]


class RobotRolls(Turn):
    """It rolls by itself, with the box's die and plunger, once the table has had time to follow the last move."""

    _rolls_at = math.inf

    def enter(self) -> None:
        self._rolls_at = math.inf
        self.stage.say(lines.ROBOT_PLUNGES if self._match.must_plunge else lines.robot_rolls(robot.NAME))
        self.stage.report("turn", player=robot.NAME)

    @property
    def wake_at(self) -> float:
        return self._rolls_at

    def advance(self) -> None:
        if self.stage.is_speaking:
            self._rolls_at = math.inf
        elif self._rolls_at == math.inf:
            self._rolls_at = self.stage.now + robot.BEFORE_ROLLING
        elif self.stage.now >= self._rolls_at:
            self.press()

    def press(self) -> None:
        self._match.throw(partial(robot.roll, self._match.robot, luck=self.stage.luck))


class TableRolls(Turn):
    def enter(self) -> None:
        self._prompt(lines.HOW_TO_TELL)

    def press(self) -> None:
        self.stage.push(Choice(self.stage, lines.WHAT_DID_YOU_ROLL, [*self._rolls(in_menu=True), never_mind()]))

    def actions(self) -> list[Action]:
        match = self._match
        blasts = [
            Action(match.narrator.side(side), phrases.side_blew(match.colours[side]), self._blew(side), in_menu=False)
            for side in range(SIDES)
        ]
        return [*self._rolls(in_menu=False), *blasts, *super().actions()]

    def _rolls(self, *, in_menu: bool) -> list[Action]:
        numbers = [Action(str(n), phrases.rolled(n), partial(self._match.build, n), in_menu) for n in NUMBERS]
        return [*numbers, Action(lines.EXPLOSION, phrases.EXPLOSION, self._ask_which_side, in_menu)]

    def _ask_which_side(self) -> None:
        sides = naming_sides(self._match, lambda side: self._blew(side)())
        self.stage.push(Choice(self.stage, lines.WHICH_SIDE_BLEW, [*sides, never_mind()]))

    def _blew(self, side: int) -> Callable[[], None]:
        match = self._match

        def blast(survivors: Collection[int]) -> None:
            match.blast(side, survivors)

        at_risk = [slot for slot in slots_of(side) if slot in match.game.bridges]
        return partial(ask_which_pieces, self.stage, lines.ANY_STAY_IN, at_risk, blast)
