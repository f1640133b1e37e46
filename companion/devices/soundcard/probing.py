"""Finds the sound cards, and opens the best device that will open, at a rate and channel count that it accepts."""

import fcntl
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from companion.devices.soundcard.choosing import Direction, NoDeviceError, Option, Wanted, options
from companion.messages.inputs import Device
from companion.messages.sound import Missing, Opened

Stream = TypeVar("Stream")
Start = Callable[[Any, int, int, int], Stream]  # takes the sounddevice module, an index, a rate and a channel count

RATES = (48_000, 44_100, 16_000, 32_000, 22_050, 8_000)
CHANNELS = {"input": (2, 1, 4, 6, 8), "output": (1, 2, 4, 6, 8)}  # a microphone may be on the right alone
RETRY_SECONDS = 1.0
ALSA_SETTINGS = ("/etc/asound.conf", "~/.asoundrc")
DEFAULT_CARD = "ALSA_PCM_CARD"
CARDS = Path("/proc/asound")  # unlike PortAudio's list, the kernel's is true of a card that is in use
_STREAMS = {Device.MICROPHONE: "pcm*c", Device.SPEAKER: "pcm*p"}


def wait_for_device(
    direction: Direction, wanted: Wanted, start: Start[Stream], report: Callable[[object], None]
) -> tuple[Stream, Opened]:
    """Keep trying until a device opens."""
    while True:
        try:
            with listing_lock():
                if "sounddevice" in sys.modules:
                    _list_afresh(sys.modules["sounddevice"])
                import sounddevice  # here, because the import itself fails without PortAudio or a sound server

                return open_best(sounddevice, direction, wanted, start)
        except (NoDeviceError, OSError) as error:
            report(Missing(str(error)))
            time.sleep(RETRY_SECONDS)


def open_best(sounddevice: Any, direction: Direction, wanted: Wanted, start: Start[Stream]) -> tuple[Stream, Opened]:
    devices = list(sounddevice.query_devices())
    default = sounddevice.default.device[direction]
    able = [device["name"] for device in devices if device[f"max_{direction}_channels"]]
    reason = "none is plugged in"
    found = options(devices, direction, wanted, default, is_configured=_is_configured(), two_way=_two_way_cards())
    for option in found:
        rates = dict.fromkeys((int(option.device["default_samplerate"]), *RATES))
        with _device_index(option, sounddevice) as index:
            if index is None:
                continue
            for rate, channels in product(rates, CHANNELS[direction]):
                try:
                    stream = start(sounddevice, index, rate, channels)
                except sounddevice.PortAudioError as error:
                    reason = f"{option.name} would not open: {error}"
                else:
                    why = "the settings name it" if wanted.name else option.why.value
                    return stream, Opened(option.name, rate, why, tuple(name for name in able if name != option.name))
    raise NoDeviceError(reason)


def count_usb_cards(device: Device) -> int:
    """Count the USB cards that could serve as this device."""
    return sum((card / "usbid").exists() for card in _cards_with(device))


def _two_way_cards() -> set[str]:
    """Return the numbers of the cards that both listen and play."""
    both = _cards_with(Device.MICROPHONE) & _cards_with(Device.SPEAKER)
    return {card.name.removeprefix("card") for card in both}


def _cards_with(device: Device) -> set[Path]:
    try:
        return {stream.parent for stream in CARDS.glob(f"card[0-9]*/{_STREAMS[device]}")}
    except OSError:  # one was pulled out as we looked
        return set()


def _is_configured() -> bool:
    """Whether someone has set ALSA's default."""
    return "ALSA_CARD" in os.environ or any(Path(file).expanduser().exists() for file in ALSA_SETTINGS)


@contextmanager
def _device_index(option: Option, sounddevice: Any) -> Iterator[Any]:
    """Yield the index by which to open it, or None if it has gone."""

    def index_of(*names: str) -> Any:
        indexes = {device["name"]: device["index"] for device in sounddevice.query_devices()}
        return next((indexes[name] for name in names if name in indexes), None)

    if option.hdmi_card is None:
        yield index_of(option.name)
        return
    os.environ[DEFAULT_CARD] = option.hdmi_card
    try:
        _list_afresh(sounddevice)
        yield index_of("sysdefault", "default")  # the first is the card's own, whatever the user has made the second
    finally:
        del os.environ[DEFAULT_CARD]


def _list_afresh(sounddevice: Any) -> None:
    sounddevice._terminate()  # the only way to make PortAudio list the devices afresh
    sounddevice._initialize()


@contextmanager
def listing_lock() -> Iterator[None]:
    """Let one process list devices at a time. PortAudio skips a busy device, and opens each one to list it."""
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
