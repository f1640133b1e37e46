"""The button, buzzer and light on their pins."""

import contextlib
import os
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from companion.devices.panel.buzzer import Buzzer
from companion.devices.panel.gestures import Edge
from companion.messages import events
from companion.messages.effects import Effect, Listen, Sound, Ticking
from companion.messages.inputs import Device
from companion.support.errors import UserError

CONTACT_BOUNCE = 0.02  # seconds; longer swallows taps
DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # a Pi 5, a Pi 4, and those before
TRIES, PAUSE = 40, 0.25  # at power-on, udev may not yet have given the chips to the group gpio


class BuzzerKind(Enum):
    ACTIVE = "active"  # sounds its own pitch when switched on
    PASSIVE = "passive"  # must be driven at a pitch
    NONE = "none"  # the pin is left alone


@dataclass(frozen=True)
class Pins:
    """Where each part is wired, in BCM numbering."""

    button: int = 17
    buzzer: int = 18
    light: int = 27
    buzzer_kind: BuzzerKind = BuzzerKind.ACTIVE

    @property
    def are_distinct(self) -> bool:
        return len({self.button, self.buzzer, self.light}) == 3


def is_raspberry_pi() -> bool:
    # A gpiochip proves nothing: many laptops have one.
    try:
        return b"Raspberry Pi" in Path("/sys/firmware/devicetree/base/model").read_bytes()
    except OSError:
        return False


def pin_factory() -> Any:
    """Return gpiozero's back end for this machine's pins, or None if it has none."""
    if not os.environ.get("GPIOZERO_PIN_FACTORY") and not is_raspberry_pi():
        return None
    try:
        import gpiozero

        if os.environ.get("GPIOZERO_PIN_FACTORY"):
            gpiozero.Device.ensure_pin_factory()
            return gpiozero.Device.pin_factory
        # Asked for by name, since gpiozero's own search would hide the reason for a failure.
        from gpiozero.pins.lgpio import LGPIOFactory

        with warnings.catch_warnings(action="ignore"):
            return LGPIOFactory(chip=_header_chip())
    except Exception as error:  # lgpio raises its own bare errors, even on import
        raise UserError(f"the GPIO pins cannot be used: {error}") from error


def _header_chip() -> int:
    """Find the GPIO chip behind a Pi's header. Its number changes from kernel to kernel, and its label does not."""
    for _ in range(TRIES):
        numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*"))
        labels = {number: _label(number) for number in numbers}
        for number, label in labels.items():
            if label in HEADER_LABELS:
                return number
        time.sleep(PAUSE)
    found = ", ".join(f"gpiochip{number} ({label})" for number, label in labels.items())
    raise UserError(f"the header's chip was not found among: {found or 'no chips at all'}")


def _label(number: int) -> str:
    """Return the chip's label, or else why it cannot be read."""
    import lgpio

    try:
        handle = lgpio.gpiochip_open(number)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
    except lgpio.error as error:
        return str(error)
    return str(label)


class Panel:
    def __init__(self, pins: Pins, factory: Any, post: Callable[[Edge], None]) -> None:
        import gpiozero

        self._faults: set[Device] = set()
        self._is_awake = False
        try:
            with contextlib.ExitStack() as devices:
                self._light = devices.enter_context(gpiozero.LED(pins.light, pin_factory=factory))
                button = gpiozero.Button(pins.button, bounce_time=CONTACT_BOUNCE, pin_factory=factory)
                devices.enter_context(button)
                self.buzzer = _open_buzzer(pins, factory, devices)
                self._devices = devices.pop_all()
        except Exception as error:
            raise UserError(f"the GPIO pins cannot be used: {error or type(error).__name__}") from error
        button.when_pressed = lambda: post(Edge(time.monotonic(), down=True))
        button.when_released = lambda: post(Edge(time.monotonic(), down=False))
        if button.is_pressed:
            post(Edge(time.monotonic(), down=True, at_power_on=True))

    def apply(self, effect: Effect) -> None:
        match effect:
            case Sound() | Ticking() if self.buzzer is not None:
                self.buzzer.obey(effect)
            case Listen():
                self._is_awake = not effect.is_off
                self._show_status()
            case events.Device(device, working):
                self._faults = self._faults - {device} if working else self._faults | {device}
                self._show_status()

    def close(self) -> None:
        self._devices.close()

    def _show_status(self) -> None:
        if self._faults:
            self._light.blink(0.25, 0.25)
        elif self._is_awake:
            self._light.on()
        else:
            self._light.off()


def _open_buzzer(pins: Pins, factory: Any, devices: contextlib.ExitStack) -> Buzzer | None:
    import gpiozero

    if pins.buzzer_kind is BuzzerKind.NONE:
        return None
    is_passive = pins.buzzer_kind is BuzzerKind.PASSIVE
    kind = gpiozero.PWMOutputDevice if is_passive else gpiozero.Buzzer
    device = devices.enter_context(kind(pins.buzzer, pin_factory=factory))

    def sound(pitch: float) -> None:
        if is_passive and pitch:
            device.frequency = round(pitch)
        device.value = (0.5 if is_passive else 1) if pitch else 0

    buzzer = Buzzer(sound)
    devices.callback(buzzer.close)
    return buzzer
