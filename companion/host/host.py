"""The host takes an input and returns effects. Live play, `replay` and `demo` all run this class."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english.patterns import fixed_lines
from companion.host.dialogue import screens
from companion.host.dialogue.actions import Step
from companion.host.dialogue.consent import ask_for_a_press
from companion.host.dialogue.guard import DOUBLE_TAP
from companion.host.dialogue.interruptions import Asleep, device_changed
from companion.host.dialogue.policy import DialoguePolicy
from companion.host.dialogue.questions import KeepsAsking, confirm
from companion.host.dialogue.stage import Stage
from companion.host.lobby.self_check import loudness_checked
from companion.host.table.house_rules import set_rule
from companion.host.table.looks import choose_look
from companion.host.table.settings import say_a_sample, take_settings
from companion.host.view import view_of
from companion.messages import events, inputs
from companion.messages.effects import Ballot, Cue, Effect, Listen, Prepare, Pronounce, SetPace, SetVolume, Show, Sound
from companion.messages.inputs import ByHand, Chosen, Device, DeviceChanged, Heard, Hold, Input, Press, Typed
from companion.messages.views import View
from companion.understanding.understand import listen_for


class Host:
    def __init__(self, stage: Stage, opening: Step) -> None:
        self.stage = stage
        self._opening = opening
        self._policy = DialoguePolicy(stage)
        self._scene = stage.scenes[-1]  # the last to be entered
        self._has_reminded = False
        self._listen: Listen | None = None
        self._view: View | None = None

    def start(self, now: float, devices: Iterable[DeviceChanged] = ()) -> list[Effect]:
        """Opens the evening, saying first what is wrong with the devices."""
        self.stage.clock.now = now
        options, pronunciations = self.stage.options, self.stage.family.pronunciations
        self.stage.do(SetVolume(options.volume), SetPace(options.pace), Pronounce(pronunciations), Sound(Cue.READY))
        self.stage.do(Prepare(tuple(fixed_lines(common))))
        for change in devices:
            device_changed(self.stage, change)
        if self.stage.screens.address:
            screens.announce(self.stage)
        self._opening()
        return self._finish(now)

    def handle(self, happening: Input, now: float) -> list[Effect]:
        self.stage.clock.now = now
        self.stage.phone = happening.phone if isinstance(happening, ByHand) else ""
        if isinstance(happening, Heard):
            self._by_voice(happening)
        elif isinstance(happening, ByHand):
            self._by_hand(happening)
        else:
            self._handle_news(happening)
        self._enter_top_scene(happening.at)
        self._scene.advance()
        self._enter_top_scene(happening.at)  # the passing of time may have ended the scene too
        if now >= self._sleep_at:
            self.stage.push(Asleep(self.stage))
        elif now >= self._remind_at:
            self._has_reminded = True
            self.stage.say(self._scene.status().reminder)
        return self._finish(happening.at)

    @property
    def wake_at(self) -> float:
        """When the host next needs a `TimePassed`."""
        guard = self.stage.guard
        report_waiting_at = guard.free_at if guard.wants_button and guard.free_at > self.stage.clock.now else math.inf
        return min(self._scene.wake_at, self._sleep_at, self._remind_at, report_waiting_at)

    @property
    def _sleep_at(self) -> float:
        status = self._scene.status()
        may_sleep = status.listens and not status.is_against_the_fuse
        return self.stage.after_silence(60 * self.stage.options.idle_minutes) if may_sleep else math.inf

    @property
    def _remind_at(self) -> float:
        return math.inf if self._has_reminded else self.stage.after_silence(self._scene.status().patience)

    def _handle_news(self, news: Input) -> None:
        """Of the devices."""
        stage = self.stage
        match news:
            case inputs.ButtonDown(at):
                stage.guard.button_down_at = at
            case inputs.HeardUpTo():
                stage.health.note_progress(news, stage.clock.now)
                device_changed(stage, DeviceChanged(stage.clock.now, Device.RECOGNISER, working=True))
            case inputs.Spoken(line=line):
                stage.speech.spoken(line)
                stage.guard.active_at = stage.clock.now
            case DeviceChanged(device=device):
                if device is Device.BUTTON:
                    stage.guard.button_down_at = math.inf
                device_changed(stage, news)
            case inputs.ScreensChanged():
                screens.screens_changed(stage, news)
            case inputs.LoudnessChecked():
                loudness_checked(stage, news)
            case _:
                self._handle_a_dialog(news)

    def _handle_a_dialog(self, news: Input) -> None:
        """A change made in one of a phone's dialogs, or on its settings page."""
        stage = self.stage
        match news:
            case inputs.RuleChosen(rule=rule, choice=choice):
                set_rule(stage, rule, choice)
            case inputs.Seated(players=players):
                self._seat(players)
            case inputs.LookChosen():
                choose_look(stage, news)
            case inputs.PressWanted(purpose=purpose):
                ask_for_a_press(stage, purpose)
            case inputs.SampleWanted():
                say_a_sample(stage, news)
            case inputs.Reconfigured():
                take_settings(stage, news)
                if "players" in news.changed:
                    self._seat(news.options.players)

    def _seat(self, players: tuple[str, ...]) -> None:
        stage = self.stage
        stage.next_options = replace(stage.next_options, players=players)
        if not players:
            stage.last_players = []
        stage.do(events.Seated(list(players)))
        if isinstance(stage.scenes[0], KeepsAsking):
            stage.scenes[0].when_reseated()

    def _by_voice(self, heard: Heard) -> None:
        """Speech that began before this scene is dropped, unless there is a round beneath, which may want it."""
        bottom = self.stage.scenes[0]
        if heard.began >= self.stage.guard.scene_began and self._scene.status().listens:
            self._policy.hear(heard, self._scene)
        elif bottom.status().is_against_the_fuse:
            self._policy.hear(heard, bottom)

    def _by_hand(self, hand: ByHand) -> None:
        stage, scene = self.stage, self._scene
        if isinstance(hand, Press | Hold) and not hand.phone:
            stage.guard.button_down_at = math.inf
        if stage.guard.is_stale_or_double(hand) or hand.at > scene.status().deadline:
            return
        stage.guard.active_at = stage.clock.now
        match hand:
            case Typed() if isinstance(scene, Asleep):
                stage.close(scene)
            case Typed():
                self._policy.hear(hand, scene, hand.phone)
            case Chosen():
                self._choose(hand)
            case Press() | Hold():
                self._button(hand)

    def _choose(self, tap: Chosen) -> None:
        actions = self._policy.available_actions(self._scene, self._scene.actions(tap.at))
        action = next((each for each in actions if each.intent.id == tap.choice), None)
        if action and action.is_drastic:
            confirm(self.stage, common.offer(action.intent.label), partial(self._policy.obey, action))
        elif action:
            self._policy.obey(action, tap.at, tap.phone)

    def _button(self, gesture: Press | Hold) -> None:
        stage = self.stage
        scene = self._scene
        status = self._scene.status()
        if gesture.phone and self._view and self._view.voting:
            stage.do(Ballot(gesture.phone, stands=isinstance(gesture, Press)))
            return
        if stage.speech.must_be_heard:
            return
        stage.speech.hush()
        stage.name_correction = None
        if isinstance(gesture, Hold) or status.awaits_reply:
            stage.family.note_whether_they_talk(False)
        if not status.question_was_asked:  # the press only skips to the question
            stage.guard.new_scene()
            scene.enter()
        elif isinstance(gesture, Press):
            scene.press(gesture.at)
        else:
            scene.hold()

    def _enter_top_scene(self, at: float) -> None:
        while self.stage.scenes[-1] is not self._scene:
            self._scene.leave(at)
            self._scene = self.stage.scenes[-1]
            self._has_reminded = False
            self._policy.misses = 0
            self.stage.guard.active_at = self.stage.clock.now
            is_the_first = self._view is None  # so no press can have been meant for an earlier one
            self.stage.guard.new_scene(0 if is_the_first else DOUBLE_TAP)
            self._scene.enter()
            self._scene.advance()

    def _finish(self, at: float) -> list[Effect]:
        self._enter_top_scene(at)
        if self._scene.status().question_was_asked and self.stage.guard.should_report_waiting():
            self.stage.do(events.Waiting())
        effects = self.stage.take_effects()
        return [*effects, *self._updates()] if effects else []  # most inputs have no effect, and so change nothing

    def _updates(self) -> list[Effect]:
        """What the ear and the displays need to be told."""
        stage = self.stage
        scene = self._scene
        actions = self._scene.actions(self.stage.clock.now)
        everything = self._policy.available_actions(scene, actions)
        slot = scene.open_answer().slot
        listen = listen_for(everything, slot, stage.lexicon, stage.own_words)
        view = view_of(stage, actions)
        updates: list[Effect] = []
        if listen != self._listen:
            updates.append(listen)
        if view != self._view:
            updates.append(Show(view))
        self._listen, self._view = listen, view
        return updates
