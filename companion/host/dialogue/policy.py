"""How the box responds to what was meant: it obeys, checks, says "Sorry?", or lets talk go by."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.host.dialogue.actions import Action, OpenAnswer, Request, Step, harmless
from companion.host.dialogue.questions import ask_did_you_say
from companion.host.dialogue.screens import screen_actions
from companion.host.dialogue.speech import Line
from companion.host.dialogue.stage import Scene, Stage
from companion.host.dialogue.voice import pace_actions, volume_actions
from companion.messages import events
from companion.messages.effects import Ballot, Cue, Sound
from companion.messages.inputs import Heard, Typed
from companion.messages.views import FAILS, STANDS
from companion.understanding.meanings import Answer, Command, Expectation, Meaning, Talk, Unsure
from companion.understanding.understand import InsteadSlot, answer_in, understand

MOST_SORRIES = 2  # in a row, for what may only be talk
LATE_ANSWERS = 3.0  # seconds after a bang


class DialoguePolicy:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.misses = 0  # since the table was last understood, in this scene
        self._talked_after: Line | None = None  # the box's latest line when somebody last talked

    def available_actions(self, scene: Scene, scene_actions: list[Action]) -> list[Action]:
        """A scene's own actions, and those that are always open."""
        stage = self._stage
        if not scene.status().listens:
            return []
        repeat = harmless(common.SAY_AGAIN, scene.repeat)
        help = harmless(common.HELP, partial(self._help, scene))
        background = [*stage.scenes[0].background_actions(), *stage.standing_requests.actions()]
        background += [action.unexpected for action in screen_actions(stage)]
        we_know = [harmless(common.END_THE_LESSON, scene.enter).unexpected] if stage.speech.is_speaking else []
        return [*scene_actions, *background, repeat, help, *volume_actions(stage), *pace_actions(stage), *we_know]

    def hear(self, said: Heard | Typed, scene: Scene, phone: str = "") -> None:
        if said.at > scene.status().deadline:
            return
        open_answer = scene.open_answer()
        expected = self._expectation(scene, open_answer, said.at)
        if self._take_a_standing_request(said, phone) or self._correct_the_last_name(said, expected, phone):
            return
        match meaning := understand(said, expected):
            case Command(action, began):
                obey = partial(self._obey_speech, action, began, phone)
                scene.consider(self._request(meaning, said.at, obey, is_a_guess=False))
            case Answer(value, began):
                if meant := open_answer.take(value):
                    self._obey_speech(meant, began, phone)
            case Unsure(guess=Command()) if open_answer.slot.is_against_the_fuse:
                self._stage.do(Sound(Cue.NOT_HEARD))
            case Unsure(guess=Command(action) as guess):
                check = partial(self._check, action, expected, open_answer.take)
                scene.consider(self._request(guess, said.at, check, is_a_guess=True))
            case Unsure() | Talk():
                self._on_not_understood(meaning, scene)

    def obey(self, action: Action, began: float = math.inf, phone: str = "") -> None:
        """`began` is when the speaker began, or infinity if it was not spoken."""
        stage, intent = self._stage, action.intent
        stage.guard.active_at, self.misses = stage.clock.now, 0
        if phone and intent.id in (STANDS, FAILS):
            stage.do(Ballot(phone, stands=intent.id == STANDS))
        elif stage.guard.admit(intent.id, began):
            if phone:
                stage.guard.block_hands()
            stage.speech.hush()
            stage.name_correction = None
            stage.do(events.Command(intent.label, intent.id))
            action.do()

    def _expectation(self, scene: Scene, open_answer: OpenAnswer[Any], at: float) -> Expectation[Action]:
        stage, status, bang = self._stage, scene.status(), self._stage.last_bang
        return Expectation(
            options=self.available_actions(scene, scene.actions(at)),
            slot=open_answer.slot,
            lexicon=stage.lexicon,
            classify=stage.classify,
            names=(*stage.last_players, *stage.family.names),
            awaits_reply=status.awaits_reply,
            question_was_asked=status.question_was_asked,
            box_spoke_last=self._talked_after is not stage.speech.latest,
            quiet_since=stage.guard.active_at,
            answers_too_late=bang.would_take if bang and bang.at < at < bang.at + LATE_ANSWERS else None,
        )

    def _take_a_standing_request(self, said: Heard | Typed, phone: str) -> bool:
        """Does so if one of its sentences was said, and returns whether it was."""
        standing = self._stage.standing_requests.open_answer()
        value = answer_in(said, standing.slot, self._stage.lexicon)
        if value is not None and (meant := standing.take(value)):
            self._obey_speech(meant, math.inf, phone)
        return value is not None

    def _correct_the_last_name(self, said: Heard | Typed, expected: Expectation[Action], phone: str) -> bool:
        """Does so if that is what was said, and returns whether it was."""
        correction = self._stage.name_correction
        if correction is None:
            return False
        meaning = understand(said, replace(expected, slot=correction.slot))
        if isinstance(meaning, Answer) and (meant := correction.take(meaning.value)):
            self._obey_speech(meant, meaning.began, phone)
        return isinstance(meaning, Answer)

    def _request(self, command: Command[Action], at: float, proceed: Step, *, is_a_guess: bool) -> Request:
        is_late = command.began < self._stage.guard.scene_began
        return Request(command.option, at, proceed, is_late, command.counted, is_a_guess)

    def _obey_speech(self, action: Action, began: float, phone: str) -> None:
        self._stage.family.note_whether_they_talk(True)
        self.obey(action, began, phone)

    def _check(self, guess: Action, expected: Expectation[Action], take: Callable[[Any], Action | None]) -> None:
        def instead(meaning: Meaning[Action]) -> Action | None:
            assert isinstance(meaning, Command | Answer)
            return meaning.option if isinstance(meaning, Command) else take(meaning.value)

        self._stage.speech.hush()
        ask_did_you_say(
            self._stage, guess.intent, partial(self.obey, guess), OpenAnswer(InsteadSlot(expected), instead)
        )

    def _on_not_understood(self, meaning: Unsure[Action] | Talk, scene: Scene) -> None:
        """A first miss gets "Sorry?", and a second gets what can be said now."""
        stage = self._stage
        self._talked_after = stage.speech.latest
        if meaning.must_be_reported:
            stage.do(events.NotUnderstood())
        if isinstance(meaning, Talk) or stage.speech.is_speaking:
            return
        if meaning.is_addressed or self.misses < MOST_SORRIES:
            self.misses += 1
            is_first_miss = self.misses % 2 == 1
            if is_first_miss:
                stage.say(stage.vary(common.SORRY))
            else:
                self._help(scene)

    def _help(self, scene: Scene) -> None:
        self._stage.explain(scene.status().help)
