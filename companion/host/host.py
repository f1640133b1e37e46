"""The host takes an input and returns effects. Live play, `replay` and `demo` all run this class."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.host import phrases
from companion.host.effects import Cue, Effect, Listen, SetVolume, Show
from companion.host.house_rules import rule_views, set_rule
from companion.host.inputs import (
    ButtonDown,
    Chosen,
    Device,
    DeviceChanged,
    Heard,
    HeardUpTo,
    Hold,
    Input,
    Press,
    RuleChosen,
    Seated,
    Spoken,
    Typed,
)
from companion.host.interruptions import Asleep, device_changed
from companion.host.lines import common as lines
from companion.host.menu import volume_actions
from companion.host.questions import yes_or_no
from companion.host.stage import Action, Scene, Stage
from companion.host.understanding import understand, usable_phrases
from companion.host.view import View
from companion.words.talk import core


class Host:
    def __init__(self, stage: Stage, opening: Callable[[], object]) -> None:
        self.stage = stage
        self._opening = opening
        self._scene = Scene(stage)
        self._entered_at = self._active_at = 0.0
        self._listen: Listen | None = None
        self._view: View | None = None

    def start(self, now: float, devices: Iterable[DeviceChanged] = ()) -> list[Effect]:
        """Open the evening, saying first what is wrong with the devices."""
        self.stage.now = self.stage.moment = now
        self.stage.do(SetVolume(self.stage.options.volume))
        self.stage.sound(Cue.READY)
        for change in devices:
            device_changed(self.stage, change)
        self._opening()
        return self._finish()

    def handle(self, happening: Input, now: float) -> list[Effect]:
        stage = self.stage
        stage.now, stage.moment = now, happening.at
        match happening:
            case ButtonDown(at):
                stage.button_down_at = at
            case HeardUpTo(at, doubted_since):
                stage.doubted_since = doubted_since
                # A report still on its way when the microphone failed would be the last, and hold up every bang.
                stage.heard_up_to, stage.ear_seen_at = None if Device.MICROPHONE in stage.faults else at, now
                device_changed(stage, DeviceChanged(now, Device.RECOGNISER, working=True))
            case Spoken(line=line):
                stage.spoken(line)
                self._active_at = stage.now
            case DeviceChanged():
                device_changed(stage, happening)
            case Press() | Hold():
                self._button(happening)
            case Typed(at, text):
                self._active_at = stage.now
                self._hear(Heard(at, at, {core(text): 1.0}, typed=text))
            case Chosen(label=label) if self._scene.heeds(happening):
                for action in [action for action in self._actions() if action.label == label][:1]:
                    self._act(action)
            case RuleChosen(rule=rule, choice=choice):
                set_rule(stage, rule, choice)
            case Seated(players=players):
                stage.options = replace(stage.options, players=players)
                stage.report("seated", players=list(players))
                stage.scenes[0].reseat()
            case Heard(at) if at >= self._entered_at and self._scene.listens:
                self._hear(happening)
            case Heard() if len(stage.scenes) > 1:
                stage.scenes[0].hear_late(happening)
        self._settle()
        self._scene.advance()
        if stage.now >= self._sleep_at:
            stage.push(Asleep(stage))
        return self._finish()

    @property
    def wake_at(self) -> float:
        """When the host next needs a `TimePassed`."""
        button_counts_at = self.stage.ignore_button_until if self.stage.wait_is_unreported else math.inf
        return min(self._scene.wake_at, self._sleep_at, button_counts_at)

    @property
    def _sleep_at(self) -> float:
        if self._scene.takes_answers or not self._scene.listens or self.stage.is_speaking:
            return math.inf
        return self._active_at + 60 * self.stage.options.idle_minutes

    def _button(self, gesture: Press | Hold) -> None:
        self.stage.button_down_at = None
        self._active_at = self.stage.now
        if gesture.at >= self.stage.ignore_button_until and self._scene.heeds(gesture):
            self.stage.hush()
            (self._scene.press if isinstance(gesture, Press) else self._scene.hold)()

    def _hear(self, heard: Heard) -> None:
        stage, scene = self.stage, self._scene
        if not scene.heeds(heard):
            return
        meant = understand(heard.candidates, self._actions(), stage.lexicon, among_answers=scene.takes_answers)
        if meant is not None and meant.is_sure:
            self._act(meant.action)
        elif meant is not None and meant.action.matters and not scene.takes_answers:
            stage.hush()
            stage.push(yes_or_no(stage, lines.did_you_say(meant.action.label), meant.action.do))
        elif meant is not None and meant.is_likeliest and scene.takes_answers:
            stage.sound(Cue.NOT_HEARD)  # or half of "pass it back" could answer the card
        else:
            scene.hear(heard)

    def _act(self, action: Action) -> None:
        self._active_at = self.stage.now
        self.stage.hush()
        self.stage.report("command", action=action.label)
        action.do()

    def _actions(self) -> list[Action]:
        if not self._scene.listens:
            return []
        again = Action(lines.SAY_AGAIN, phrases.SAY_AGAIN, self._scene.say_again, matters=False)
        return [*self._scene.actions(), again, *volume_actions(self.stage)]

    def _settle(self) -> None:
        """Enter whichever scene is now on top."""
        while self.stage.scenes and self.stage.scenes[-1] is not self._scene:
            self._scene.leave()
            self.stage.wait_is_unreported = False
            self._scene = self.stage.scenes[-1]
            self._entered_at = self._active_at = self.stage.now
            self._scene.enter()
            self._scene.advance()

    def _finish(self) -> list[Effect]:
        self._settle()
        stage, answers = self.stage, self._scene.takes_answers
        if stage.wait_is_unreported and stage.now >= stage.ignore_button_until:
            stage.wait_is_unreported = False
            stage.report("waiting", **{"for": "button"})
        if stage.effects:  # nothing changes without some effect, and most inputs have none
            expected = frozenset(phrase for phrase, _ in usable_phrases(self._actions(), among_answers=answers))
            listen = Listen(expected | self._scene.also_expects(), answers or self._scene.takes_words, stage.own_words)
            view = View(players=stage.options.players, rules=rule_views(stage))
            for scene in stage.scenes:
                view = scene.show(view)
            view = replace(view, choices=tuple(a.label for a in self._scene.actions() if a.in_menu))
            if listen != self._listen:
                stage.do(listen)
            if view != self._view:
                stage.do(Show(view))
            self._listen, self._view = listen, view
        effects, stage.effects = stage.effects, []
        return effects
