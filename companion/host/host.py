"""The host takes an input and returns effects. Live play, `replay` and `demo` all run this class."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.english.talk import core
from companion.host.floor import SLIP
from companion.host.house_rules import set_rule
from companion.host.interruptions import Asleep, device_changed
from companion.host.manners import Manners
from companion.host.showing import view_of
from companion.host.stage import Stage
from companion.host.understanding import usable_phrases
from companion.messages import events, inputs
from companion.messages.effects import Ballot, Cue, Effect, Listen, SetVolume, Show, Sound
from companion.messages.inputs import ByHand, Device, DeviceChanged, Heard, Hold, Input, Press
from companion.messages.views import View


class Host:
    def __init__(self, stage: Stage, opening: Callable[[], object]) -> None:
        self.stage, self._opening, self._scene = stage, opening, stage.scenes[-1]
        self._manners, self._has_nudged = Manners(stage), False
        self._listen: Listen | None = None
        self._view: View | None = None

    def start(self, now: float, devices: Iterable[DeviceChanged] = ()) -> list[Effect]:
        """Open the evening, saying first what is wrong with the devices."""
        self.stage.clock.now = now
        self.stage.do(SetVolume(self.stage.rules.volume), Sound(Cue.READY))
        for change in devices:
            device_changed(self.stage, change)
        self._opening()
        return self._finish(now)

    def handle(self, happening: Input, now: float) -> list[Effect]:
        stage = self.stage
        stage.clock.now = now
        match happening:
            case inputs.ButtonDown(at):
                stage.floor.button_down_at = at
            case inputs.HeardUpTo():
                stage.health.note_progress(happening, now)
                device_changed(stage, DeviceChanged(now, Device.RECOGNISER, working=True))
            case inputs.Spoken(line=line):
                stage.speech.spoken(line)
                stage.floor.active_at = now
            case DeviceChanged():
                device_changed(stage, happening)
            case inputs.RuleChosen(rule=rule, choice=choice):
                set_rule(stage, rule, choice)
            case inputs.Seated(players=players):
                stage.evening.options = replace(stage.evening.options, players=players)
                stage.evening.last_players = players and stage.evening.last_players
                stage.do(events.Seated(list(players)))
                stage.scenes[0].reseat()
            case inputs.Invited(invitation=invitation):
                stage.evening.invitation = invitation
            case ByHand() if not stage.floor.is_stale(happening):
                stage.floor.active_at = now
                self._by_hand(happening)
            case Heard(began=began) if began >= stage.floor.scene_began and self._scene.listens:
                self._manners.hear(happening, self._scene)
            case Heard() if stage.scenes[0].takes_answers:
                self._manners.hear(happening, stage.scenes[0])
        self._settle(happening.at)
        self._scene.advance()
        if now >= self._sleep_at:
            stage.push(Asleep(stage))
        elif now >= self._nudge_at:
            self._has_nudged = True
            self._scene.nudge()
        return self._finish(happening.at)

    @property
    def wake_at(self) -> float:
        """When the host next needs a `TimePassed`."""
        floor = self.stage.floor
        is_barred = floor.wants_button and floor.free_at > self.stage.clock.now
        return min(self._scene.wake_at, self._sleep_at, self._nudge_at, floor.free_at if is_barred else math.inf)

    @property
    def _sleep_at(self) -> float:
        if self._scene.takes_answers or not self._scene.listens or self.stage.speech.is_speaking:
            return math.inf
        return self.stage.floor.active_at + 60 * self.stage.rules.idle_minutes

    @property
    def _nudge_at(self) -> float:
        if self._has_nudged or self.stage.speech.is_speaking or self._scene is not self.stage.scenes[-1]:
            return math.inf
        return self.stage.floor.active_at + self._scene.patience

    def _by_hand(self, hand: ByHand) -> None:
        if isinstance(hand, Press | Hold) and not hand.phone:
            self.stage.floor.button_down_at = math.inf
        if self.stage.floor.is_slip(hand):
            return
        match hand:
            case inputs.Typed(at, text):
                self._manners.hear(Heard(at, at, {core(text): 1.0}, text, transcript=text), self._scene, hand.phone)
            case inputs.Chosen(at, choice) if self._scene.heeds(at):
                actions = self._manners.actions(self._scene, at)
                by_label = (action for action in actions if action.command.label == choice)
                action = next((each for each in actions if each.command.intent == choice), next(by_label, None))
                if action is not None:
                    self._manners.obey(action, at, hand.phone)
            case Press() | Hold() if hand.phone and self._view and self._view.voting:
                self.stage.do(Ballot(hand.phone, stands=isinstance(hand, Press)))
            case Press() | Hold():
                self._button(hand)

    def _button(self, gesture: Press | Hold) -> None:
        stage, scene, is_put = self.stage, self._scene, self._scene.is_put
        if stage.speech.must_be_heard or not scene.heeds(gesture.at):
            return
        stage.speech.hush()
        stage.evening.memory.talks &= isinstance(gesture, Press) and not scene.awaits_reply
        if not is_put:  # the press only skips to the question
            stage.floor.new_scene()
            scene.enter()
        elif isinstance(gesture, Press):
            scene.press(gesture.at)
        else:
            scene.hold()

    def _settle(self, at: float) -> None:
        """Enter whichever scene is now on top."""
        while self.stage.scenes[-1] is not self._scene:
            self._scene.leave(at)
            self._scene, self._has_nudged = self.stage.scenes[-1], False
            self.stage.floor.active_at = self.stage.clock.now
            self._manners.new_scene()
            self.stage.floor.new_scene(SLIP if self._view else 0)  # nothing was pressed before the first
            self._scene.enter()
            self._scene.advance()

    def _finish(self, at: float) -> list[Effect]:
        self._settle(at)
        stage, scene = self.stage, self._scene
        if scene.is_put and stage.floor.take_wait():
            stage.do(events.Waiting())
        effects = stage.take_effects()
        if effects:  # nothing changes without some effect, and most inputs have none
            actions = self._manners.actions(scene, stage.clock.now)
            phrases = usable_phrases(actions, among_answers=scene.takes_answers)
            topical = frozenset[str]().union(*(action.command.ways.telling_words for action in actions))
            expected = scene.also_expects().union(phrase for phrase, _ in phrases)
            wants_words = scene.takes_answers or scene.takes_words
            listen = Listen(expected, wants_words, stage.own_words, topical, scene.lead_ins)
            view = view_of(stage)
            effects += [listen] * (listen != self._listen) + [Show(view)] * (view != self._view)
            self._listen, self._view = listen, view
        return effects
