"""Scenes that cut in without being asked for: sleep, and a device that fails."""

from dataclasses import replace

from companion.host.effects import Cue
from companion.host.inputs import Device, DeviceChanged, Heard
from companion.host.lines import common as lines
from companion.host.stage import Scene, Stage
from companion.host.view import View

EAR = frozenset({Device.MICROPHONE, Device.RECOGNISER})
NEEDED_IN_A_ROUND = EAR | {Device.SPEAKER, Device.VOICE}
BUZZED_CODES = {Device.SPEAKER: Cue.NO_SPEAKER, Device.VOICE: Cue.NO_VOICE}


class Asleep(Scene):
    listens = False

    def enter(self) -> None:
        self.stage.earlier_answers.clear()  # the evening is over
        self.stage.say(lines.ASLEEP)
        self.stage.report("asleep")
        self.stage.wait_for_button()

    def press(self) -> None:
        self.stage.close(self)

    def hold(self) -> None:
        self.press()

    def hear(self, heard: Heard) -> None:
        self.press()  # only a keyboard can reach us now

    def show(self, view: View) -> View:
        return replace(view, question=lines.ASLEEP)


class AwaitingDevices(Scene):
    """Holds the fuse until what broke is back, or the table goes on without it."""

    def __init__(self, stage: Stage, device: Device) -> None:
        super().__init__(stage)
        self.missing = {device}

    def enter(self) -> None:
        self.stage.say(lines.FUSE_HELD)
        self.stage.report("paused")
        self.stage.wait_for_button()

    def press(self) -> None:
        self.stage.close(self)

    def hold(self) -> None:
        self.press()

    def show(self, view: View) -> View:
        return replace(view, question=lines.FUSE_HELD)


def device_changed(stage: Stage, change: DeviceChanged) -> None:
    device = change.device
    if change.working == (device not in stage.faults):
        return
    stage.faults ^= {device}
    stage.report("device", device=device.value, working=change.working)
    stage.say(lines.DEVICE_BACK.get(device, "") if change.working else lines.DEVICE_FAULTS[device])
    if not change.working and device in BUZZED_CODES:
        stage.sound(BUZZED_CODES[device])
    if change.working and device in BUZZED_CODES and stage.scenes and not _awaiting(stage):
        stage.scenes[-1].say_again()  # nobody heard it the first time
    if device is Device.BUTTON:
        stage.button_down_at = None
    if device not in NEEDED_IN_A_ROUND:
        return
    if device in EAR:
        stage.heard_up_to = None
    if waiting := _awaiting(stage):
        waiting.missing = (waiting.missing | {device}) & stage.faults
        if not waiting.missing:
            stage.close(waiting)
    elif not change.working and stage.scenes and stage.scenes[-1].takes_answers:
        stage.push(AwaitingDevices(stage, device))


def _awaiting(stage: Stage) -> AwaitingDevices | None:
    return next((scene for scene in stage.scenes if isinstance(scene, AwaitingDevices)), None)
