"""The real gpiozero, over a stand-in for lgpio that has the chips of each Pi."""

import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import gpiozero.pins
import pytest
from gpiozero.pins import local

from companion.devices.panel import gpio
from companion.support.errors import UserError

PI_3, PI_4, PI_5 = 0xA02082, 0xC03114, 0xC04170  # revision codes
INNER = [f"gpio-brcmstb@107d{address}" for address in ("508500", "508520", "517c00", "517c20")]
RP1 = "pinctrl-rp1"
BOARDS = {
    "Pi 3": (PI_3, {0: "pinctrl-bcm2835", 1: "brcmvirt-gpio", 2: "raspberrypi-exp-gpio"}, 0),
    "Pi 4": (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    "Pi 5, first kernels": (PI_5, dict(enumerate([*INNER, RP1])), 4),
    "Pi 5, with udev's link from 4 to 0": (PI_5, {0: RP1, 4: RP1, **dict(enumerate(INNER, 10))}, 0),
    "Pi 5, recent kernels": (PI_5, dict(enumerate([*INNER, RP1], 11)), 15),
    "Pi 5, recent kernels and a USB serial lead": (PI_5, {0: "ftdi-cbus", **dict(enumerate([*INNER, RP1], 11))}, 15),
}


class LgpioError(Exception):
    pass


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = SimpleNamespace(labels={}, forbidden=set(), handles=[], lgpio=MagicMock(error=LgpioError))

    def open_chip(number):
        if number not in pi.labels or number in pi.forbidden:
            raise LgpioError("can not open gpiochip")
        pi.handles.append(number << 16)
        return number << 16

    def build(revision, labels):
        monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
        pi.labels = labels
        for name in ("gpiomem", *(f"gpiochip{number}" for number in labels)):
            (tmp_path / name).touch()

    pi.build = build
    pi.lgpio.gpiochip_open, pi.lgpio.gpiochip_close = open_chip, pi.handles.remove
    pi.lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle >> 16}", pi.labels[handle >> 16]]
    pi.lgpio.gpio_get_mode.return_value = 2  # an output
    monkeypatch.setitem(sys.modules, "lgpio", pi.lgpio)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "is_raspberry_pi", lambda: True)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(gpio, "time", SimpleNamespace(sleep=lambda _: None))
    yield pi
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds the stand-in
    vars(gpiozero.pins).pop("lgpio", None)


@pytest.mark.parametrize("board", BOARDS)
def test_the_pins_are_on_the_headers_chip(pi, board):
    revision, labels, header = BOARDS[board]
    pi.build(revision, labels)
    with closing(gpio.pin_factory()) as factory, gpiozero.LED(27, pin_factory=factory) as light:
        light.on()
        pi.lgpio.gpio_write.assert_called_with(header << 16, 27, True)
        assert pi.handles == [header << 16], "no other chip is left open"


def test_it_waits_for_udev_at_power_on(pi):
    pi.build(*BOARDS["Pi 5, recent kernels"][:2])
    pi.forbidden.update(pi.labels)
    gpio.time.sleep = lambda _: pi.forbidden.remove(min(pi.forbidden))
    with closing(gpio.pin_factory()) as factory:
        assert factory.chip == 15


def test_another_chip_is_never_driven_in_its_place(pi):
    pi.build(*BOARDS["Pi 5, first kernels"][:2])
    pi.forbidden.add(4)
    with pytest.raises(UserError, match=r"gpiochip0 \(gpio-brcmstb.*gpiochip4 \(can not open gpiochip\)"):
        gpio.pin_factory()
    assert not pi.handles
