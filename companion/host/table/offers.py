"""Questions that the box raises by itself, once in a family's life."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.english import common
from companion.english.intents import NO_PHRASINGS, Phrasings
from companion.host.dialogue.actions import NO_OPEN_ANSWER, Action, OpenAnswer, Step, harmless, nothing
from companion.host.dialogue.button import PressOrHold
from companion.host.dialogue.questions import Question
from companion.host.dialogue.stage import Stage
from companion.messages.effects import Save

Lesson = tuple[str, str]  # as `Family.is_first_time` takes it


class Offer(Question):
    """Only an answer uses up its lessons. It outlasts a digression, and if play goes on it is put at a later game."""

    def __init__(
        self,
        stage: Stage,
        text: str,
        lessons: Sequence[Lesson],
        yes: Step,
        also_no: Phrasings = NO_PHRASINGS,
        more: Sequence[Action] = (),
        open_answer: OpenAnswer[Any] = NO_OPEN_ANSWER,
    ) -> None:
        self._lessons = lessons
        answers = [harmless(common.YES, yes), harmless(common.NO.also(also_no), nothing)]
        super().__init__(stage, text, [*answers, *(each.unlisted for each in more)], PressOrHold, open_answer)

    def actions(self, at: float) -> list[Action]:
        return [*super().actions(at), *(action.unexpected for action in self.stage.scenes[0].actions(at))]

    def _closing(self, answer: Action) -> Action:
        def do() -> None:
            for lesson in self._lessons:
                self.stage.family.is_first_time(*lesson)
            self.stage.do(Save((self.stage.family.memory,)))
            answer.do()

        return super()._closing(replace(answer, do=do))
