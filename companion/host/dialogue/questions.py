"""Questions. Each can be answered by voice, from a phone, or by the button alone."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from companion.english import common
from companion.english.intents import NO_PHRASINGS, Intent, Phrasings, saying
from companion.english.talk import core
from companion.host.dialogue.actions import NO_OPEN_ANSWER, Action, OpenAnswer, Status, Step, harmless, nothing
from companion.host.dialogue.button import PressOrHold, StepThrough
from companion.host.dialogue.stage import Scene, Stage
from companion.messages import events
from companion.messages.views import Place, View

PATIENCE = 12.0  # seconds of silence before a question is put again, or lapses
MOST_READ_OUT = 5  # choices


class Question(Scene):
    """Any answer closes it."""

    choice_place: Place | None = Place.HAND

    def __init__(
        self,
        stage: Stage,
        text: str,
        answers: Sequence[Action],
        button: Callable[[Stage, list[Action]], StepThrough | PressOrHold] = StepThrough,
        open_answer: OpenAnswer[Any] = NO_OPEN_ANSWER,
        help: str = "",
    ) -> None:
        super().__init__(stage)
        self.text = self.spoken_text = text
        self._answers = [self._closing(self._offered(answer) if answer.in_menu else answer) for answer in answers]
        self.choices = [answer for answer in self._answers if answer.in_menu and answer.is_possible]
        self.button = button(stage, self.choices)
        self._new_button = button
        labels = [choice.intent.label.rstrip("?") for choice in self.choices[:MOST_READ_OUT]]
        self._help = help or f"{text} {common.you_can_say(labels)}"
        self._open_answer, self._line = open_answer, stage.speech.latest

    def status(self) -> Status:
        hint = self.button.hint()
        was_asked = self.stage.speech.has_reached(self._line)
        help = f"{self._help} {hint}"
        reminder = f"{self.text} {hint}"
        return Status(help, reminder, PATIENCE, awaits_reply=True, question_was_asked=was_asked)

    def actions(self, at: float) -> list[Action]:
        return self._answers

    def open_answer(self) -> OpenAnswer[Any]:
        def take(value: object) -> Action | None:
            answer = self._open_answer.take(value)
            return self._closing(answer) if answer else None

        return OpenAnswer(self._open_answer.slot, take)

    def show(self, view: View) -> View:
        return replace(view, question=self.text)

    def enter(self) -> None:
        stage = self.stage
        offered = [choice.intent for choice in self.choices]
        stage.say(self.spoken_text, "" if stage.family.memory.talks else self.button.hint())
        stage.do(events.Asked(self.text, [each.label for each in offered], [each.id for each in offered]))
        self._line = stage.speech.latest
        stage.guard.wants_button = True

    def press(self, at: float) -> None:
        self.button.press()

    def hold(self) -> None:
        self.button.hold()

    def _offered(self, answer: Action) -> Action:
        place = answer.place if answer.place is Place.MENU else self.choice_place or answer.place
        return replace(answer, intent=_with_label_as_phrasing(answer.intent), place=place)

    def _closing(self, answer: Action) -> Action:
        def do() -> None:
            self.stage.close(self)
            answer.do()

        return replace(answer, do=do)


class Menu(Question):
    """The table opened it, and may think better of that: it also takes whatever the scene beneath would."""

    def __init__(self, stage: Stage, text: str, choices: Sequence[Action], help: str = "") -> None:
        again = harmless(common.YES, self._list_the_choices).unexpected  # or a stray yes might start a round
        beneath = stage.scenes[-1].actions(stage.clock.now) if stage.match else []
        super().__init__(stage, text, [*choices, again, *(action.unexpected for action in beneath)], help=help)

    def _list_the_choices(self) -> None:
        self.stage.push(self)
        self.stage.say(self._help)


class LapsingQuestion(Question):
    """It may have been set off by talk, so silence withdraws it."""

    def status(self) -> Status:
        return replace(super().status(), patience=math.inf)

    def enter(self) -> None:
        self.button = self._new_button(self.stage, self.choices)  # so that no earlier press leads to a yes
        super().enter()

    def advance(self) -> None:
        self.wake_at = self.stage.after_silence(PATIENCE)
        if self.stage.clock.now >= self.wake_at:
            self.stage.close(self)
            if self.stage.scenes[-1].status().is_against_the_fuse:
                self.stage.scenes[-1].pause()  # or the fuse might burn in an empty room


class KeepsAsking(Scene):
    """Puts its question again whenever a digression, such as the rules, is over."""

    def __init__(
        self, stage: Stage, ask: Step, background: Sequence[Action] = (), when_reseated: Step = nothing
    ) -> None:
        super().__init__(stage)
        self._ask, self._background, self.when_reseated = ask, background, when_reseated

    def background_actions(self) -> list[Action]:
        return list(self._background)

    def enter(self) -> None:
        self._ask()


def ask(stage: Stage, text: str, choices: Sequence[Action]) -> None:
    stage.push(Question(stage, text, [*choices, never_mind()]))


def offer(stage: Stage, text: str, choices: Sequence[Action]) -> None:
    """As `ask`, but any other request is taken too."""
    stage.push(Menu(stage, text, [*choices, never_mind()]))


def ask_yes_or_no(
    stage: Stage,
    text: str,
    yes: Step,
    no: Step = nothing,
    *,
    also_yes: Phrasings = NO_PHRASINGS,
    also_no: Phrasings = NO_PHRASINGS,
    more: Sequence[Action] = (),
    open_answer: OpenAnswer[Any] = NO_OPEN_ANSWER,
) -> None:
    stage.push(Question(stage, text, _yes_and_no(yes, no, also_yes, also_no, more), PressOrHold, open_answer))


def ask_did_you_say(stage: Stage, guess: Intent, yes: Step, open_answer: OpenAnswer[Any]) -> None:
    """Asks "Did you say...?", which gives way to any other request."""
    others = stage.scenes[0].background_actions()
    answers = _yes_and_no(yes, nothing, guess.phrasings, common.NEVER_MIND.phrasings, others)
    stage.push(LapsingQuestion(stage, common.did_you_say(guess.label), answers, PressOrHold, open_answer))


def confirm(stage: Stage, text: str, yes: Step, more: Sequence[Action] = ()) -> None:
    """Asks before something drastic. It starts on No, so it takes a plain yes, or a press and then a hold."""
    answers = _yes_and_no(yes, nothing, NO_PHRASINGS, common.CARRY_ON.phrasings + common.CANCEL, more)
    stage.push(LapsingQuestion(stage, text, answers, partial(StepThrough, current=1)))


def never_mind(go_back: Step = nothing) -> Action:
    return harmless(common.NEVER_MIND, go_back)


def player_choices(players: Sequence[str], chosen: Callable[[str], object]) -> list[Action]:
    return [Action(common.naming(player), partial(chosen, player)) for player in players]


def _yes_and_no(yes: Step, no: Step, also_yes: Phrasings, also_no: Phrasings, more: Sequence[Action]) -> list[Action]:
    answers = [harmless(common.YES.also(also_yes), yes), harmless(common.NO.also(also_no), no)]
    return [*answers, *(action.unlisted for action in more)]


@lru_cache(256)
def _with_label_as_phrasing(intent: Intent) -> Intent:
    """Whatever the box offers can be said back to it."""
    return intent.also(saying(core(intent.label)))
