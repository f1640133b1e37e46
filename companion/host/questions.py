"""Questions and menus. Each can be answered by voice, or by the button alone."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english.commands import NO_WAYS, Command, Ways, saying
from companion.english.talk import core
from companion.host.stage import Action, Scene, Stage
from companion.messages import events
from companion.messages.effects import SetPace, SetVolume
from companion.messages.inputs import Heard
from companion.messages.views import Place, View

QUIETEST, LOUDEST = 1, 10
SLOWEST, FASTEST, PACE_STEP = 0.7, 1.3, 0.15
MOST_READ_OUT = 5  # choices

Interpreter = Callable[[Heard], Action | None]


class Question(Scene):
    awaits_reply, patience = True, 12.0

    def __init__(
        self, stage: Stage, text: str, answers: Sequence[Action], otherwise: Interpreter | None = None
    ) -> None:
        super().__init__(stage)
        self.text, self._line, self._otherwise = text, stage.speech.latest, otherwise
        # Whatever the box offers can be said back to it.
        self._answers = [
            self._closing(replace(answer, command=answer.command.also(saying(core(answer.command.label)))))
            if answer.in_menu
            else self._closing(answer)
            for answer in answers
        ]
        self.choices = [answer for answer in self._answers if answer.in_menu and answer.is_possible]

    @property
    def is_put(self) -> bool:
        return self.stage.speech.has_reached(self._line)

    def enter(self) -> None:
        self.stage.say(self.wording(), "" if self.stage.evening.memory.talks else self.hint())
        self._line, offered = self.stage.speech.latest, [choice.command for choice in self.choices]
        self.stage.do(events.Asked(self.text, [each.label for each in offered], [each.intent for each in offered]))
        self.stage.floor.wants_button = True

    def wording(self) -> str:
        return self.text

    def hint(self) -> str:
        """How to answer with the button."""
        raise NotImplementedError

    def help(self) -> None:
        labels = [choice.command.label.rstrip("?") for choice in self.choices]
        self.stage.say(self.text, common.you_can_say(labels[:MOST_READ_OUT]), self.hint())

    def nudge(self) -> None:
        self.stage.say(self.text, self.hint())

    def interpret(self, heard: Heard) -> Action | None:
        return self._closing(answer) if self._otherwise and (answer := self._otherwise(heard)) else None

    def actions(self, at: float) -> list[Action]:
        return self._answers

    def place_of(self, action: Action) -> Place | None:
        return Place.HAND if action.in_menu else action.place

    def show(self, view: View) -> View:
        return replace(view, question=self.text)

    def _closing(self, answer: Action) -> Action:
        def do() -> None:
            self.stage.close(self)
            answer.do()

        return replace(answer, do=do)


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


class Check(Either):
    """A guess at what was said. It may have been talk, so it gives way to any other request, and to silence."""

    def __init__(self, stage: Stage, guess: Command, yes: Callable[[], object], otherwise: Interpreter) -> None:
        answers = _yes_and_no(yes, nothing, guess.ways, common.NEVER_MIND.ways, stage.scenes[0].asides())
        super().__init__(stage, common.did_you_say(guess.label), answers, otherwise)

    def nudge(self) -> None:
        self.stage.close(self)


class Confirmation(Choice):
    """Before something drastic. It takes a plain yes, or a press and then a hold, and lapses if nobody answers."""

    def __init__(self, stage: Stage, text: str, yes: Callable[[], object], more: Sequence[Action]) -> None:
        super().__init__(stage, text, _yes_and_no(yes, nothing, NO_WAYS, common.CARRY_ON.ways, more))

    def enter(self) -> None:
        self.current = 1  # no
        super().enter()

    def nudge(self) -> None:
        self.stage.close(self)
        if (beneath := self.stage.scenes[-1]).needs_devices:  # the table may have left, so no fuse is lit
            beneath.pause()


class Menu(Choice):
    """Whatever the scene beneath can do now. It also serves as the pause, in which people talk among themselves."""

    awaits_reply, patience = False, math.inf

    def __init__(self, beneath: Scene, requests: Sequence[Action], otherwise: Interpreter, *, by_button: bool) -> None:
        """Of the `requests`, it adds those that no menu lists. Unless the button opened it, a press carries on."""
        stage, self._beneath, self._by_button = beneath.stage, beneath, by_button
        # The scene beneath says its piece again whenever the menu closes.
        say_again = Action(replace(common.SAY_AGAIN, ways=NO_WAYS), nothing)
        actions = [action for action in beneath.actions(stage.clock.now) if action.in_menu]
        carry_on = Action(common.CARRY_ON, nothing, matters=False, place=Place.HAND)
        unlisted = [action for action in requests if not action.in_menu]
        super().__init__(stage, common.PAUSED, [carry_on, *actions, say_again, *unlisted], otherwise)
        self.choices += voice_actions(stage)[:2]  # these leave the menu open, to be heard and taken again

    def enter(self) -> None:
        self.stage.do(events.Paused())
        super().enter()

    def hint(self) -> str:
        return super().hint() if self._by_button else common.PAUSE_HINT

    def press(self, at: float) -> None:
        if self._by_button:
            super().press(at)
        else:
            self.stage.close(self)

    def hold(self) -> None:
        if self._by_button:
            super().hold()
        else:
            self.stage.close(self)
            self._beneath.hold()

    def place_of(self, action: Action) -> Place | None:
        return Scene.place_of(self, action)

    def wording(self) -> str:
        memory = self.stage.evening.memory
        return f"{self.text} {common.MENU_HELP}" if memory.talks and memory.is_first("any", "resume") else self.text


class Asking(Scene):
    """Puts its question again whenever a digression, such as the rules, is over."""

    def __init__(
        self,
        stage: Stage,
        question: Callable[[], Scene],
        start_over: Callable[[], object] | None = None,
        asides: Sequence[Action] = (),
    ) -> None:
        """A question about who plays a game starts over if the names change."""
        super().__init__(stage)
        self._question, self._start_over, self._asides = question, start_over, asides

    def asides(self) -> list[Action]:
        return list(self._asides)

    def reseat(self) -> None:
        if self._start_over is not None:
            self.stage.speech.hush()
            self._start_over()

    def enter(self) -> None:
        self.stage.push(self._question())


def voice_actions(stage: Stage) -> list[Action]:
    def change_volume(step: int) -> None:
        level = min(max(stage.rules.volume + step, QUIETEST), LOUDEST)
        stage.evening.change(volume=level)
        stage.do(SetVolume(level), events.Volume(level))
        stage.say(common.volume(level))

    def change_pace(step: float) -> None:
        stage.evening.change(pace=round(min(max(stage.rules.pace + step, SLOWEST), FASTEST), 2))
        stage.do(SetPace(stage.rules.pace))
        stage.say(common.PACE)

    changes = {common.LOUDER: partial(change_volume, +1), common.QUIETER: partial(change_volume, -1)}
    changes |= {common.SLOWER: partial(change_pace, -PACE_STEP), common.FASTER: partial(change_pace, PACE_STEP)}
    return [Action(command, change, matters=False) for command, change in changes.items()]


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
    also_yes: Ways = NO_WAYS,
    also_no: Ways = NO_WAYS,
    more: Sequence[Action] = (),
    otherwise: Interpreter | None = None,
) -> Either:
    return Either(stage, text, _yes_and_no(yes, no, also_yes, also_no, more), otherwise)


def _yes_and_no(
    yes: Callable[[], object], no: Callable[[], object], also_yes: Ways, also_no: Ways, more: Sequence[Action]
) -> list[Action]:
    return [
        Action(common.YES.also(also_yes), yes, matters=False),
        Action(common.NO.also(also_no), no, matters=False),
        *(replace(action, in_menu=False) for action in more),
    ]


def never_mind(go_back: Callable[[], object] = nothing) -> Action:
    return Action(common.NEVER_MIND, go_back, matters=False)


def naming(players: Sequence[str], chosen: Callable[[str], object]) -> list[Action]:
    return [Action(common.naming(player), partial(chosen, player)) for player in players]


def ask(stage: Stage, text: str, choices: Sequence[Action]) -> None:
    stage.push(Choice(stage, text, [*choices, never_mind()]))
