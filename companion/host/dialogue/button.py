"""The two ways in which one button answers a question."""

from companion.english import common
from companion.host.dialogue.actions import Action
from companion.host.dialogue.stage import Stage
from companion.messages import events


class StepThrough:
    """A press reads out the next choice, and a hold takes it."""

    def __init__(self, stage: Stage, choices: list[Action], current: int = 0) -> None:
        self._stage, self._choices, self.current = stage, choices, current

    def hint(self) -> str:
        return common.how_to_choose(self._choices[self.current].intent.label)

    def press(self) -> None:
        self.current = (self.current + 1) % len(self._choices)
        offered = self._choices[self.current].intent
        self._stage.say(common.offer(offered.label))
        self._stage.do(events.Offered(offered.label, offered.id))

    def hold(self) -> None:
        self._choices[self.current].do()


class PressOrHold:
    """A press takes the first choice, and a hold the second."""

    def __init__(self, stage: Stage, choices: list[Action], hint: str = "") -> None:
        first, second, *_ = choices
        self.press, self.hold = first.do, second.do
        self._hint = hint or common.press_or_hold(first.intent.label, second.intent.label)

    def hint(self) -> str:
        return self._hint
