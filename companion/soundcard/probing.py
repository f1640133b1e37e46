"""Find a device by name, and a rate and channel count that it accepts."""

import time
from collections.abc import Callable
from itertools import product
from typing import Any, Literal, TypeVar

from companion.soundcard.messages import Missing, Opened

Direction = Literal["input", "output"]
Stream = TypeVar("Stream")

RATES = (48_000, 44_100, 16_000, 32_000, 22_050, 8_000)
RETRY_SECONDS = 1.0


class NoDeviceError(Exception):
    pass


def matching(devices: list[dict[str, Any]], direction: Direction, name: str, default: int) -> list[dict[str, Any]]:
    """The devices worth trying, best first. Indexes change between boots, so only names are trusted."""
    able = [device for device in devices if device[f"max_{direction}_channels"] > 0]
    if not name:
        return sorted(able, key=lambda device: (device["index"] != default, "usb" not in device["name"].lower()))
    exact = [device for device in able if device["name"].lower() == name.lower()]
    if found := exact or [device for device in able if name.lower() in device["name"].lower()]:
        return found
    others = ", ".join(repr(device["name"]) for device in able) or "none"
    raise NoDeviceError(f"no {direction} device is called {name!r} (found: {others})")


def open_first(
    devices: list[dict[str, Any]], start: Callable[[int, int, int], Stream], refusal: type[Exception]
) -> tuple[Stream, Opened]:
    """`start` takes a device's index, a rate and a channel count."""
    reason = "none is plugged in"
    for device in devices:
        others = tuple(other["name"] for other in devices if other is not device)
        for rate, channels in product(dict.fromkeys((int(device["default_samplerate"]), *RATES)), (1, 2, 4, 6, 8)):
            try:
                return start(device["index"], rate, channels), Opened(device["name"], rate, others)
            except refusal as error:
                reason = f"{device['name']} would not open: {error}"
    raise NoDeviceError(reason)


def wait_for_device(
    direction: Direction, name: str, start: Callable[[Any, int, int, int], Stream], report: Callable[[object], None]
) -> tuple[Stream, Opened]:
    """Keep trying until a device opens. `start` takes the sounddevice module first."""
    while True:
        try:
            import sounddevice  # here, because the import itself fails without PortAudio or a sound server

            default = sounddevice.default.device[direction]
            devices = matching(list(sounddevice.query_devices()), direction, name, default)
            return open_first(devices, lambda *how: start(sounddevice, *how), sounddevice.PortAudioError)
        except NoDeviceError as error:
            report(Missing(str(error)))
            time.sleep(RETRY_SECONDS)
            sounddevice._terminate()  # the only way to make PortAudio look again
            sounddevice._initialize()
        except OSError as error:
            report(Missing(str(error)))
            time.sleep(RETRY_SECONDS)
