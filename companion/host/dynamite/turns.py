"""A turn of Dynamite, with the box's die or with the real one."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english import dynamite as lines
from companion.english.talk import number_counted
from companion.games.dynamite import NUMBERS, SIDES, slots_of
from companion.host.dynamite.corrections import ask_which, ask_which_pieces
from companion.host.dynamite.counting import Counting
from companion.host.dynamite.table import DynamiteTable
from companion.host.match import MatchScene
from companion.host.questions import ask
from companion.host.stage import Action
from companion.messages import events
from companion.messages.inputs import Heard
from companion.messages.views import Place

BEFORE_ROLLING = 2.0  # seconds that the robot gives the table to move the last player's pieces
NOT_ON_THE_DIE = (4, 5, 6)


class Turn(MatchScene[DynamiteTable]):
    def say_again(self) -> None:
        # The last move is what a child is most likely to have missed.
        self.stage.say(self.match.last_told)
        self.enter()

    def actions(self, at: float) -> list[Action]:
        return [self.pausing, *self.match.between_turns()]

    def interpret(self, heard: Heard) -> Action | None:
        return self.match.roster().interpret(heard)

    def help(self) -> None:
        self.stage.say(self.match.whose_turn(), lines.TELL_HELP if self.match.has_real_die else lines.ROLL_HELP)

    def _prompt(self, how: str) -> None:
        match = self.match
        self.stage.say(match.narrator.turn(match.game, match.numbers), match.once(match.board.value, how))
        self.stage.do(events.Turn(match.game.roller.player))


class BoxRolls(Turn):
    @property
    def press_label(self) -> str:
        return (lines.PLUNGE if self.match.game.must_plunge else lines.ROLL).label

    def enter(self) -> None:
        if self.match.game.must_plunge:
            self.stage.say(
                self.match.once("plunge", lines.PRESS_THE_PLUNGER[0]) or self.stage.vary(lines.PRESS_THE_PLUNGER)
            )
        else:
            self._prompt(lines.HOW_TO_ROLL)
        self.stage.floor.wants_button = True

    def press(self, at: float) -> None:
        self.match.throw()

    def actions(self, at: float) -> list[Action]:
        throw = Action(lines.PLUNGE if self.match.game.must_plunge else lines.ROLL, self.match.throw, in_menu=False)
        return [throw, *super().actions(at)]


class RobotRolls(Turn):
    """It rolls by itself, with the box's die and plunger, once the table has had time to follow the last move."""

    _rolls_at = math.inf

    def enter(self) -> None:
        self._rolls_at = math.inf
        self.stage.say(lines.ROBOT_PLUNGES if self.match.game.must_plunge else self.stage.vary(lines.ROBOT_ROLLS))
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
    def __init__(self, match: DynamiteTable) -> None:
        super().__init__(match)
        self._counting, self._line = Counting(match.pieces_just_laid), match.stage.speech.latest

    @property
    def wake_at(self) -> float:
        return self._counting.wake_at

    def enter(self) -> None:
        self._prompt(lines.HOW_TO_TELL)
        self._line, self.stage.floor.wants_button = self.stage.speech.latest, True

    def leave(self, at: float) -> None:
        self._counting.forget()

    def advance(self) -> None:
        self._counting.advance(self.stage.clock.now)

    def vet(self, action: Action, heard: Heard, go_on: Callable[[], object]) -> None:
        if not heard.typed and (number := number_counted(heard.best_text)):
            is_building = self.match.game.has_begun and not self.stage.speech.has_reached(self._line)
            self._counting.hear(number, heard.at, go_on, is_building=is_building)
        else:
            go_on()

    def press(self, at: float) -> None:
        ask(self.stage, lines.WHAT_DID_YOU_ROLL, self._rolls(in_menu=True))

    def actions(self, at: float) -> list[Action]:
        blasts = [Action(self.match.narrator.side_blew(n), partial(self._blew, n), in_menu=False) for n in range(SIDES)]
        slips = [Action(lines.wrong_roll(n), partial(self._roll_again, n), in_menu=False) for n in NUMBERS]
        others = (replace(action, place=Place.MENU) if action.place else action for action in super().actions(at))
        return [*self._rolls(in_menu=False), *blasts, *others, *slips]

    def _rolls(self, *, in_menu: bool) -> list[Action]:
        numbers = [Action(lines.rolled(n), partial(self.match.build, n), in_menu, place=Place.HAND) for n in NUMBERS]
        ask_side = partial(ask_which, self.stage, lines.WHICH_SIDE_BLEW, self.match.narrator.naming_side, self._blew)
        refuse = partial(self.stage.say, lines.NO_SUCH_FACE)
        impossible = [Action(lines.rolled(n, is_possible=False), refuse, False, matters=False) for n in NOT_ON_THE_DIE]
        return [*numbers, Action(lines.EXPLOSION, ask_side, in_menu, place=Place.HAND), *impossible]

    def _roll_again(self, number: int) -> None:
        if self.match.can_undo_a_roll:
            self.match.undo()
        elif self.match.game.has_begun:
            self.stage.say(lines.TOO_LATE_TO_CHANGE)
            return
        if self.match.has_real_die:
            self.match.build(number)

    def _blew(self, side: int) -> None:
        at_risk = [slot for slot in slots_of(side) if slot in self.match.game.bridges]
        question = lines.any_stay_in(self.match.narrator.side(side))
        others = [Action(self.match.narrator.naming_side(n), partial(self._blew, n)) for n in range(SIDES) if n != side]
        ask_which_pieces(self.match, question, at_risk, (), partial(self.match.blast, side), others)
