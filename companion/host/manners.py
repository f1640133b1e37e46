"""How the box takes what is said: it obeys, checks, begs pardon, or lets talk go by."""

import math
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english.talk import addresses_the_box, after_no, is_acknowledgement, is_assent
from companion.host.questions import Check, voice_actions
from companion.host.speech import Line
from companion.host.stage import Action, Scene, Stage
from companion.host.understanding import YES_NO, Certainty, Understood, understand
from companion.messages import events
from companion.messages.effects import Ballot, Cue, Sound
from companion.messages.inputs import Heard
from companion.messages.views import FAILS, STANDS

MOST_PARDONS = 2  # in a row, for what may only be talk
PROMPTLY = 3.0  # seconds after the box has spoken


class Manners:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._pardons = 0
        self._talked_after: Line | None = None  # the box no longer has the last word

    def new_scene(self) -> None:
        self._pardons = 0

    def actions(self, scene: Scene, at: float) -> list[Action]:
        """The scene's own, and those that are always open."""
        if not scene.listens:
            return []
        always = [
            Action(common.SAY_AGAIN, scene.say_again, matters=False),
            Action(common.HELP, scene.help, matters=False),
        ]
        return [*scene.actions(at), *self._stage.scenes[0].asides(), *always, *voice_actions(self._stage)]

    def hear(self, heard: Heard, scene: Scene, phone: str = "") -> None:
        """The one place that decides between a command, half a command, and anything else."""
        stage = self._stage
        if not scene.heeds(heard.at):
            return
        meant = understand(heard, scene, self.actions(scene, heard.at))
        if heard.may_go_on and (meant.action or not scene.takes_answers):
            return
        if meant.action and not self._is_for_the_box(heard, scene, meant.action):
            meant = Understood(Certainty.TALK)
        elif meant.action and meant.certainty is Certainty.SURE and self._may_be_an_aside(heard, meant.action):
            meant = Understood(Certainty.LIKELY, meant.action)
        is_likely = meant.certainty is Certainty.LIKELY
        if (action := meant.action) and meant.certainty is Certainty.SURE:
            if not heard.typed and heard.began < stage.floor.scene_began:
                scene.miss(action)
            else:
                scene.vet(action, heard, partial(self._obey_speech, action, heard, phone))
        elif action and (action.matters or is_likely) and not (scene.takes_answers or isinstance(scene, Check)):
            scene.vet(action, heard, partial(self._check, scene, action))
        elif is_likely and scene.takes_answers and not heard.typed:
            stage.do(Sound(Cue.NOT_HEARD))  # or half of "pass it back" could answer the card
        elif not scene.hear(heard) and not heard.may_go_on:
            self._talked_after = stage.speech.latest
            self._beg_pardon(heard, scene, meant)

    def obey(self, action: Action, began: float = math.inf, phone: str = "") -> None:
        stage, intent = self._stage, action.command.intent
        stage.floor.active_at, self._pardons = stage.clock.now, 0
        if phone and intent in (STANDS, FAILS):
            stage.do(Ballot(phone, stands=intent == STANDS))
        elif not stage.floor.is_doubled(intent, began):
            stage.floor.note(intent)
            if phone:
                stage.floor.bar_hands()
            stage.speech.hush()
            stage.do(events.Command(action.command.label, intent))
            action.do()

    def _obey_speech(self, action: Action, heard: Heard, phone: str) -> None:
        self._stage.evening.memory.talks = True
        self.obey(action, math.inf if heard.typed else heard.began, phone)  # typed lines come in order

    def _is_for_the_box(self, heard: Heard, scene: Scene, action: Action) -> bool:
        """A bare "yes" or "what?" answers whoever spoke last, and one that comes before the question is a cheer."""
        if heard.typed:
            return True
        if not scene.is_put:
            return action.command.intent not in YES_NO
        has_last_word = self._talked_after is not self._stage.speech.latest and not heard.doubt
        return scene.awaits_reply or has_last_word or not is_assent(heard.best_text)

    def _may_be_an_aside(self, heard: Heard, action: Action) -> bool:
        """People say "okay" all the time, and "yes" to each other."""
        if heard.doubt:
            return action.is_drastic or is_assent(heard.best_text) or is_assent(heard.transcript)
        is_late = heard.began > self._stage.floor.active_at + PROMPTLY
        return is_late and not heard.typed and is_acknowledgement(heard.transcript)

    def _check(self, scene: Scene, action: Action) -> None:
        def put_right(heard: Heard) -> Action | None:
            """People answer a wrong guess with what they did say. A yes or a no is the guess's."""
            instead = replace(heard, transcript=after_no(heard.transcript))
            meant = understand(instead, scene, self.actions(scene, heard.at))
            is_plain = meant.certainty is Certainty.SURE and not heard.doubt
            return meant.action if is_plain and meant.action and meant.action.command.intent not in YES_NO else None

        self._stage.speech.hush()
        self._stage.push(Check(self._stage, action.command, partial(self.obey, action), put_right))

    def _beg_pardon(self, heard: Heard, scene: Scene, meant: Understood) -> None:
        """First "Sorry?", and then what can be said now."""
        stage = self._stage
        stage.do(*[events.NotUnderstood()] * bool(heard.typed))
        if meant.certainty is Certainty.TALK or stage.speech.is_speaking:
            return
        is_addressed = addresses_the_box(heard.transcript) or (heard.typed and not scene.takes_answers)
        is_a_try = scene.awaits_reply or meant.certainty is Certainty.LIKELY
        if is_addressed or (is_a_try and not heard.doubt and self._pardons < MOST_PARDONS):
            self._pardons += 1
            scene.help() if self._pardons % 2 == 0 else stage.say(stage.vary(common.SORRY))
