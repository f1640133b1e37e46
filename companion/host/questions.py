"""Questions and menus. Each can be answered by voice, or by the button alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.host import phrases
from companion.host.lines import common as lines
from companion.host.stage import Action, Scene, Stage
from companion.host.view import View
from companion.words.talk import core


class Question(Scene):
    def __init__(self, stage: Stage, text: str, answers: Sequence[Action]) -> None:
        super().__init__(stage)
        self.text = text
        # Whatever the box offers can be said back to it.
        self._answers = [
            replace(answer, phrases=(*answer.phrases, core(answer.label)), do=partial(self._answer, answer))
            for answer in answers
        ]
        self.choices = [answer for answer in self._answers if answer.in_menu]

    def enter(self) -> None:
        self.stage.say(self.text, self.hint())
        self.stage.report("asked", question=self.text, choices=[choice.label for choice in self.choices])
        self.stage.wait_for_button()

    def hint(self) -> str:
        return ""

    def actions(self) -> list[Action]:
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
        return lines.how_to_choose(self.choices[self.current].label)

    def press(self) -> None:
        self.current = (self.current + 1) % len(self.choices)
        label = self.choices[self.current].label
        self.stage.say(lines.offer(label))
        self.stage.report("offered", choice=label)

    def hold(self) -> None:
        self.choices[self.current].do()


class Either(Question):
    """A press takes the first answer, and a hold the second."""

    def hint(self) -> str:
        return lines.press_or_hold(self.choices[0].label, self.choices[1].label)

    def press(self) -> None:
        self.choices[0].do()

    def hold(self) -> None:
        self.choices[1].do()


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
        Action(lines.YES, (*phrases.YES, *also_yes), yes, matters=False),
        Action(lines.NO, (*phrases.NO, *also_no), no, matters=False),
    ]
    return Either(stage, text, [*answers, *(replace(action, in_menu=False) for action in more)])


def never_mind(go_back: Callable[[], object] = nothing) -> Action:
    return Action(lines.NEVER_MIND, (*phrases.NEVER_MIND, *phrases.UNDO), go_back, matters=False)


def naming(players: Sequence[str], chosen: Callable[[str], object]) -> list[Action]:
    return [Action(player, phrases.naming(player), partial(chosen, player)) for player in players]


def ask_who(stage: Stage, text: str, players: Sequence[str], chosen: Callable[[str], object]) -> None:
    stage.push(Choice(stage, text, [*naming(players, chosen), never_mind()]))
