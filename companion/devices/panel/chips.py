"""Finds the GPIO chip behind a Pi's header. Its number changes from kernel to kernel, and its label does not."""

import time
from pathlib import Path

from companion.support.errors import UserError

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # a Pi 5, a Pi 4, and those before
TRIES, PAUSE = 40, 0.25  # at power-on, udev may not yet have given the chips to the group gpio


def header_chip() -> int:
    for _ in range(TRIES):
        labels = {number: _label(number) for number in _numbers()}
        for number, label in labels.items():
            if label in HEADER_LABELS:
                return number
        time.sleep(PAUSE)
    found = ", ".join(f"gpiochip{number} ({label})" for number, label in labels.items())
    raise UserError(f"the header's chip was not found among: {found or 'no chips at all'}")


def _numbers() -> list[int]:
    return sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*"))


def _label(number: int) -> str:
    """Or else why it cannot be read."""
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
