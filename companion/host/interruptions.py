"""Scenes that cut in without being asked for: sleep, and a device that fails."""

import math
from dataclasses import replace

from companion.english import common
from companion.host.health import EAR, VOICE
from companion.host.stage import Scene, Stage
from companion.messages import events
from companion.messages.effects import Cue, Sound
from companion.messages.inputs import Device, DeviceChanged, Heard
from companion.messages.views import View

BUZZED_CODES = {Device.SPEAKER: Cue.NO_SPEAKER, Device.VOICE: Cue.NO_VOICE}


class Interruption(Scene):
    """It says why it is there, and any use of the button ends it."""

    line: str
    event: events.Event

    def enter(self) -> None:
        self.stage.say(self.line)
        self.stage.do(self.event)
        self.stage.floor.wants_button = True

    def help(self) -> None:
        self.stage.say(self.line)

    def press(self, at: float) -> None:
        self.hold()

    def hold(self) -> None:
        self.stage.close(self)

    def show(self, view: View) -> View:
        return replace(view, question=self.line)


class Asleep(Interruption):
    line, event, listens = common.ASLEEP, events.Asleep(), False
    press_label = common.WAKE_UP

    def enter(self) -> None:
        self.stage.evening.end()
        super().enter()

    def hear(self, heard: Heard) -> bool:
        self.hold()  # only a keyboard can reach us now
        return True


class AwaitingDevices(Interruption):
    """Holds the fuse until what broke is back, or the table goes on without it."""

    line, event = common.FUSE_HELD, events.Paused()
    press_label = common.PLAY_ON
    missing: frozenset[Device] = frozenset()


def device_changed(stage: Stage, change: DeviceChanged) -> None:
    device, top = change.device, stage.scenes[-1]
    if not stage.health.note_change(change):
        return
    waiting = next((scene for scene in stage.scenes if isinstance(scene, AwaitingDevices)), None)
    stage.do(events.Device(device, change.working))
    stage.say(common.DEVICE_BACK.get(device, "") if change.working else common.DEVICE_FAULTS[device])
    if device in VOICE and not change.working:
        stage.do(Sound(BUZZED_CODES[device]))
    elif device in VOICE and not waiting:
        top.say_again()  # nobody heard it the first time
    elif device is Device.BUTTON:
        stage.floor.button_down_at = math.inf
    if device in EAR | VOICE:
        if not waiting and not change.working and top.needs_devices:
            stage.push(waiting := AwaitingDevices(stage))
        if waiting:
            waiting.missing = (waiting.missing | {device}) & stage.health.faults
            if not waiting.missing:
                stage.close(waiting)
