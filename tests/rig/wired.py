"""Runs the real command with mock GPIO pins and rigged luck, both worked from a socket.

python -m tests.rig.wired SOCKET_FD COMMAND...
"""

import json
import os
import socket
import sys
import threading
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gpiozero
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli.main import main
from companion.devices.panel.gpio import Pins
from companion.host.dialogue.luck import Rigged
from companion.live import box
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


def obey():
    for line in wire.makefile():
        match json.loads(line):
            case ["deal", card, face, fuse]:
                luck.always.update(card=card, face=Face(face), fuse=fuse)
            case ["button", down]:
                pin = gpiozero.Device.pin_factory.pin(Pins.button)
                pin.drive_low() if down else pin.drive_high()
        tell(done=True)


os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
gpiozero.Device.pin_factory = MockFactory(pin_class=WatchedPin)
box.Luck = lambda _: luck
threading.Thread(target=obey, daemon=True).start()
sys.exit(main(sys.argv[2:]))
