"""The box checks itself aloud: its speaker and button, and then its microphone, whose level it sets."""

from collections.abc import Sequence
from dataclasses import replace

from companion.english import box as lines
from companion.host.dialogue.actions import Action, Request, Status, Step, harmless
from companion.host.dialogue.stage import Scene, Stage
from companion.messages import events
from companion.messages.effects import AdjustMicrophone, Save
from companion.messages.inputs import Loudness, LoudnessChecked
from companion.messages.views import Place, View

# With the lines, these come to under a minute.
WAIT_FOR_A_PRESS, WAIT_FOR_THE_WORD = 12.0, 5.0  # seconds
MOST_TRIES = 3
LESSON = ("box", "check")


def is_due(stage: Stage) -> bool:
    """On a new box, at every start until somebody has been there to press the button."""
    is_new = stage.family.last_game is None and not stage.family.has_had(*LESSON)
    return stage.options.stay_on and is_new


class SelfCheck:
    def __init__(self, stage: Stage, then: Step, instead: Sequence[Action]) -> None:
        """`instead` is what the table may ask for, which ends the check."""
        self.stage, self._then = stage, then
        self.ways_out = [harmless(lines.SKIP_THE_CHECK, self._skip, place=Place.HAND), *instead]
        self._was_pressed = self._was_heard = False
        self._tries = 0

    def begin(self) -> None:
        self.stage.go(_AskingForAPress(self, lines.CAN_YOU_HEAR_ME))

    def button_tried(self, *, was_pressed: bool) -> None:
        self._was_pressed = was_pressed
        self.stage.say(lines.BUTTON_WORKS if was_pressed else lines.NO_PRESS)
        self.stage.go(_AskingForTheWord(self, lines.SAY_BANANA))

    def word_tried(self, since: float, *, was_heard: bool) -> None:
        self._was_heard = was_heard
        self._tries += 1
        if self._was_pressed or was_heard or self._tries > 1:
            self.stage.do(AdjustMicrophone(since, was_heard))
            self.stage.go(AwaitingTheLevel(self, ""))
        else:  # nobody is there, and an empty room is nothing to set the level by
            self._report(lines.NOT_HEARD, lines.HOW_TO_CHECK_AGAIN)

    def loudness_checked(self, level: Loudness) -> None:
        self._was_heard &= level is not Loudness.UNKNOWN  # it was typed, or said over the question
        self.stage.say(lines.ADJUSTED.get(level, ""))
        if (level in lines.ADJUSTED or not self._was_heard) and self._tries < MOST_TRIES:
            self.stage.go(_AskingForTheWord(self, lines.SAY_BANANA_AGAIN))
            return
        if self._was_pressed:  # without the button, nobody could open the settings
            self._note_that_it_is_done()
        if not self._was_heard:
            self._report(lines.NOT_HEARD, lines.HOW_TO_CHECK_AGAIN)
        else:
            self._report(lines.LEVEL_ADVICE.get(level, lines.ALL_WORKS if self._was_pressed else lines.HEARD_WELL))

    def _skip(self) -> None:
        self._note_that_it_is_done()
        self._then()

    def _note_that_it_is_done(self) -> None:
        if self.stage.family.is_first_time(*LESSON):
            self.stage.do(Save((self.stage.family.memory,)))

    def _report(self, *verdict: str) -> None:
        self.stage.say(*verdict)
        self.stage.do(events.Checked(button=self._was_pressed, microphone=self._was_heard))
        self._then()


class _Step(Scene):
    """It asks for one thing, and goes on without it after a silence."""

    patience: float

    def __init__(self, check: SelfCheck, text: str) -> None:
        super().__init__(check.stage)
        self.check, self._text = check, text

    def status(self) -> Status:
        return Status(help=self._text)

    def actions(self, at: float) -> list[Action]:
        return self.check.ways_out

    def show(self, view: View) -> View:
        return replace(view, question=self._text)

    def enter(self) -> None:
        if self._text:
            self.stage.say(self._text)
            self.stage.do(events.Asked(self._text, [], []))

    def consider(self, request: Request) -> None:
        """With the level still wrong, much is misheard. Asking about each guess would make the check endless."""
        if not request.is_a_guess:
            super().consider(request)

    def advance(self) -> None:
        self.wake_at = self.stage.after_silence(self.patience)
        if self.stage.clock.now >= self.wake_at:
            self.give_up()

    def press(self, at: float) -> None:
        """It moves on, or a child who kept pressing would keep the silence from ever coming."""
        self.give_up()

    def hold(self) -> None:
        self.give_up()

    def give_up(self) -> None: ...


class _AskingForAPress(_Step):
    patience = WAIT_FOR_A_PRESS

    def enter(self) -> None:
        super().enter()
        self.stage.guard.wants_button = True

    def press(self, at: float) -> None:
        self._felt()

    def hold(self) -> None:
        self._felt()

    def _felt(self) -> None:
        if not self.stage.phone:
            self.check.button_tried(was_pressed=True)

    def give_up(self) -> None:
        self.check.button_tried(was_pressed=False)


class _AskingForTheWord(_Step):
    patience = WAIT_FOR_THE_WORD
    _quiet_since: float | None = None  # the box's own voice must not set the level

    def actions(self, at: float) -> list[Action]:
        heard = harmless(lines.BANANA, lambda: self._end(was_heard=True), in_menu=False)
        return [heard, *super().actions(at)]

    def advance(self) -> None:
        if self.stage.speech.is_speaking:
            self._quiet_since = None
        elif self._quiet_since is None:
            self._quiet_since = self.stage.clock.now
        super().advance()

    def repeat(self) -> None:
        """It counts as a try, since "banana" may be misheard as "pardon"."""
        self.give_up()

    def give_up(self) -> None:
        self._end(was_heard=False)

    def _end(self, *, was_heard: bool) -> None:
        since = self.stage.clock.now if self._quiet_since is None else self._quiet_since
        self.check.word_tried(since, was_heard=was_heard)


class AwaitingTheLevel(_Step):
    patience = WAIT_FOR_THE_WORD

    def give_up(self) -> None:
        self.check.loudness_checked(Loudness.UNKNOWN)


def loudness_checked(stage: Stage, news: LoudnessChecked) -> None:
    if isinstance(scene := stage.scenes[-1], AwaitingTheLevel):
        scene.check.loudness_checked(news.level)
