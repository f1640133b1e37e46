"""Runs the real command with mock GPIO pins and rigged luck, both worked from a socket.

python -m tests.rig.wired SOCKET_FD COMMAND...
"""

import json
import math
import os
import socket
import sys
import threading
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gpiozero
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli.main import main
from companion.devices.panel.gestures import Gestures
from companion.devices.panel.gpio import Pins
from companion.host.dialogue.luck import Rigged
from companion.host.fuse import timer
from companion.live import box, loop
from companion.messages.inputs import Hold, Press
from companion.words.puzzle import Face

wire = socket.socket(fileno=int(sys.argv[1]))
luck = Rigged(int(os.environ.get("SEED", "0")))


def tell(**message):
    wire.sendall(json.dumps(message).encode() + b"\n")


class WatchedPin(MockPWMPin):
    def _change_state(self, value):
        changed = super()._change_state(value)
        self.clear_states()  # or the mock's own history would grow like a leak
        if changed and self.info.name == f"GPIO{Pins.buzzer}":
            tell(at=time.monotonic(), buzzer=bool(value))
        return changed


class WatchedGestures(Gestures):
    was_read, is_released = threading.Event(), threading.Event()

    def advance(self, now):
        inputs = super().advance(now)
        if any(isinstance(each, Press | Hold) for each in inputs):
            self.was_read.set()
        if self.was_read.is_set() and self.wake_at == math.inf:
            self.is_released.set()
        return inputs


class WatchedFuse(timer.Fuse):
    latest = None

    def __init__(self, seconds):
        super().__init__(seconds)
        WatchedFuse.latest = self


def work_the_button(*, hold):
    """Returns once the box has seen it let go, so that the next press is not taken for a bounce."""
    pin = gpiozero.Device.pin_factory.pin(Pins.button)
    WatchedGestures.was_read.clear()
    WatchedGestures.is_released.clear()
    pin.drive_low()
    if hold:
        WatchedGestures.was_read.wait()
    pin.drive_high()
    WatchedGestures.is_released.wait()


def obey():
    for line in wire.makefile():
        match json.loads(line):
            case ["deal", card, face, fuse]:
                luck.always.update(card=card, face=Face(face), fuse=fuse)
            case ["end the fuse"]:
                WatchedFuse.latest.ends_at = time.monotonic()
            case ["press" | "hold" as gesture]:
                work_the_button(hold=gesture == "hold")
        tell(done=True)


os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
gpiozero.Device.pin_factory = MockFactory(pin_class=WatchedPin)
box.Luck = lambda _: luck
loop.Gestures, timer.Fuse = WatchedGestures, WatchedFuse
threading.Thread(target=obey, daemon=True).start()
sys.exit(main(sys.argv[2:]))
