"""What a guest's phone may not do alone. It takes a press on the box's own button."""

from collections.abc import Callable
from dataclasses import replace

from companion.english import box as lines
from companion.host.dialogue.actions import Status, Step
from companion.host.dialogue.interruptions import Asleep
from companion.host.dialogue.stage import Scene, Stage
from companion.messages import events
from companion.messages.effects import PressAnswered, PressOutcome
from companion.messages.inputs import Purpose
from companion.messages.views import View

PATIENCE = 15.0  # seconds


class AwaitingAPress(Scene):
    """Its line must be heard to the end, so that a press meant for the game allows nothing."""

    def __init__(self, stage: Stage, text: str, answer: Callable[[PressOutcome], object]) -> None:
        super().__init__(stage)
        self._text, self._answer = text, answer
        self._outcome = PressOutcome.NOT_PRESSED

    def status(self) -> Status:
        return Status(listens=False, question_was_asked=not self.stage.speech.must_be_heard)

    def show(self, view: View) -> View:
        return replace(view, question=self._text)

    def enter(self) -> None:
        self.stage.speech.say(self._text, must_be_heard=True)
        self.stage.do(events.Asked(self._text, [], []))
        self.stage.guard.wants_button = True

    def leave(self, at: float) -> None:
        """However it ends, it is answered once."""
        self.stage.close(self)
        self._answer(self._outcome)

    def advance(self) -> None:
        self.wake_at = self.stage.after_silence(PATIENCE)
        if self.stage.clock.now >= self.wake_at:
            self.stage.close(self)

    def press(self, at: float) -> None:
        if not self.stage.phone:
            self._outcome = PressOutcome.PRESSED
            self.stage.close(self)

    def hold(self) -> None:
        self.stage.close(self)


def at_the_box(stage: Stage, step: Step) -> Step:
    """Returns the step, guarded: asked for from a phone, it waits for a press. Whoever speaks is at the box already."""

    def answer(outcome: PressOutcome) -> None:
        if outcome is PressOutcome.PRESSED:
            step()
        else:
            stage.say(lines.NOTHING_CHANGED)

    def guarded() -> None:
        if stage.phone:
            stage.push(AwaitingAPress(stage, lines.PRESS_TO_ALLOW, answer))
        else:
            step()

    return guarded


def ask_for_a_press(stage: Stage, purpose: Purpose) -> None:
    """For the settings page. It never stops a fuse."""

    def answer(outcome: PressOutcome) -> None:
        stage.say(lines.THANK_YOU if outcome is PressOutcome.PRESSED else lines.NOTHING_CHANGED)
        stage.do(PressAnswered(outcome))

    top = stage.scenes[-1]
    if top.status().is_against_the_fuse:
        stage.do(PressAnswered(PressOutcome.BUSY))
        return
    stage.speech.hush()
    if isinstance(top, AwaitingAPress):  # neither gets it, or a parent's press could let in a guest who asked first
        stage.do(PressAnswered(PressOutcome.BUSY))
        stage.close(top)
        return
    if isinstance(top, Asleep):
        stage.close(top)
    stage.push(AwaitingAPress(stage, lines.ASKING_FOR_A_PRESS[purpose], answer))
