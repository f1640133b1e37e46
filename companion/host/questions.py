"""Questions and menus. Each can be answered by voice, or by the button alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english.talk import core
from companion.host.stage import Action, Scene, Stage
from companion.messages import events
from companion.messages.effects import SetVolume
from companion.messages.views import View

QUIETEST, LOUDEST = 1, 10


class Question(Scene):
    def __init__(self, stage: Stage, text: str, answers: Sequence[Action]) -> None:
        super().__init__(stage)
        self.text, self._line = text, stage.speech.latest
        # Whatever the box offers can be said back to it.
        self._answers = [
            replace(answer, command=answer.command.also(core(answer.command.label)), do=partial(self._answer, answer))
            for answer in answers
        ]
        self.choices = [answer for answer in self._answers if answer.in_menu]

    @property
    def is_put(self) -> bool:
        return self.stage.speech.has_reached(self._line)

    def enter(self) -> None:
        self.stage.say(self.text, self.hint())
        self._line, offered = self.stage.speech.latest, [choice.command for choice in self.choices]
        self.stage.do(events.Asked(self.text, [each.label for each in offered], [each.intent for each in offered]))
        self.stage.floor.wants_button = True

    def hint(self) -> str:
        raise NotImplementedError

    def actions(self, at: float) -> list[Action]:
        return self._answers

    def show(self, view: View) -> View:
        return replace(view, question=self.text)

    def _answer(self, answer: Action) -> None:
        self.stage.close(self)
        answer.do()


class Choice(Question):
    """A press reads the next choice, and a hold takes it."""

    current = 0

    def hint(self) -> str:
        return common.how_to_choose(self.choices[self.current].command.label)

    def press(self, at: float) -> None:
        self.current = (self.current + 1) % len(self.choices)
        offered = self.choices[self.current].command
        self.stage.say(common.offer(offered.label))
        self.stage.do(events.Offered(offered.label, offered.intent))

    def hold(self) -> None:
        self.choices[self.current].do()


class Either(Question):
    """A press takes the first answer, and a hold the second."""

    def hint(self) -> str:
        return common.press_or_hold(self.choices[0].command.label, self.choices[1].command.label)

    def press(self, at: float) -> None:
        self.choices[0].do()

    def hold(self) -> None:
        self.choices[1].do()


class Menu(Choice):
    """Whatever the scene beneath can do now. It also serves as the pause."""

    def __init__(self, beneath: Scene) -> None:
        stage = beneath.stage
        # The scene beneath says its piece again whenever the menu closes.
        say_again = Action(replace(common.SAY_AGAIN, phrasings=()), nothing)
        actions = [action for action in beneath.actions(stage.clock.now) if action.in_menu]
        super().__init__(stage, common.PAUSED, [Action(common.CARRY_ON, nothing, matters=False), *actions, say_again])
        self.choices += volume_actions(stage)  # these leave the menu open, to be heard and taken again

    def enter(self) -> None:
        self.stage.do(events.Paused())
        super().enter()


def volume_actions(stage: Stage) -> list[Action]:
    def change(step: int) -> None:
        level = min(max(stage.rules.volume + step, QUIETEST), LOUDEST)
        stage.evening.change(volume=level)
        stage.do(SetVolume(level), events.Volume(level))
        stage.say(common.volume(level))

    steps = {common.LOUDER: +1, common.QUIETER: -1}
    return [Action(command, partial(change, step), matters=False) for command, step in steps.items()]


def invitation_actions(stage: Stage) -> list[Action]:
    invitation = stage.evening.invitation
    return [Action(common.THE_CODE, partial(stage.say, invitation), matters=False)] if invitation else []


def nothing() -> None:
    """The answer that only closes its question."""


def yes_or_no(
    stage: Stage,
    text: str,
    yes: Callable[[], object],
    no: Callable[[], object] = nothing,
    *,
    also_yes: Sequence[str] = (),
    also_no: Sequence[str] = (),
    more: Sequence[Action] = (),
) -> Either:
    answers = [
        Action(common.YES.also(*also_yes), yes, matters=False),
        Action(common.NO.also(*also_no), no, matters=False),
    ]
    return Either(stage, text, [*answers, *(replace(action, in_menu=False) for action in more)])


def never_mind(go_back: Callable[[], object] = nothing) -> Action:
    return Action(common.NEVER_MIND, go_back, matters=False)


def naming(players: Sequence[str], chosen: Callable[[str], object]) -> list[Action]:
    return [Action(common.naming(player), partial(chosen, player)) for player in players]


def ask(stage: Stage, text: str, choices: Sequence[Action]) -> None:
    stage.push(Choice(stage, text, [*choices, never_mind()]))
