"""The parent's side of a device process: whether it is working, and telling the host when that changes."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from companion.devices.soundcard.choosing import Wanted, Why
from companion.devices.soundcard.listing import free_devices
from companion.devices.soundcard.probing import count_usb_cards
from companion.messages.inputs import Device, DeviceChanged, Input
from companion.messages.sound import Missing, Opened
from companion.support.workers import Worker

log = logging.getLogger(__name__)

STALLED = 1.0  # seconds; less than the bang will wait, so a dead microphone never costs a round
STARTING, FIRST_BLOCK = 20.0, 4.0
_MODULES = {
    Device.MICROPHONE: "companion.devices.soundcard.capture",
    Device.SPEAKER: "companion.devices.soundcard.playback",
}
LOOK_EVERY = 2.0  # seconds
FALLBACKS = {why.value for why in (Why.OTHER_CARD, Why.HDMI, Why.JACK, Why.USB_FOR_THE_OTHER)}


class SoundDevice:
    def __init__(
        self, device: Device, name: str, post: Callable[[Input], None], on_message: Callable[[object], None]
    ) -> None:
        self._device, self._post, self._on_message = device, post, on_message
        self.working = False
        self.opened: Opened | None = None
        self.fault = ""
        self.known = threading.Event()  # set once it has either worked or failed
        self._seen_at = time.monotonic()
        self._wanted = Wanted(name)
        self._is_changing = False  # so the end of its process is no fault
        self._usb = 0
        self._look_at = 0.0
        self._worker = Worker(
            _MODULES[device],
            greeting=lambda: [self._wanted],
            receive=lambda child: child.receive(self._patience),
            on_message=self._receive,
            on_lost=self._lose,
        )
        self._patience = STARTING
        self.start, self.stop = self._worker.start, self._worker.stop

    def names(self) -> list[str]:
        """The devices that could serve: those that are free now, and those that were when this one was opened."""
        known = [self.opened.name, *self.opened.others] if self.opened else []
        return sorted({*known, *free_devices("input" if self._device is Device.MICROPHONE else "output")})

    def choose(self, name: str) -> None:
        self._wanted = Wanted(name)
        self._is_changing = self.working
        self._worker.restart()

    def send(self, order: object) -> None:
        if self.working:
            self._worker.send(order)

    def _receive(self, message: object) -> None:
        if isinstance(message, Missing):
            self._lose(message.reason)
        elif isinstance(message, Opened):
            self.opened, self._patience = message, FIRST_BLOCK
            self._usb = count_usb_cards(self._device)
        else:
            self._seen_at = time.monotonic()
            if not self.working:
                assert self.opened is not None
                log.info("%s: %s, because %s", self._device.value, self.opened.name, self.opened.why)
                self._wanted = replace(self._wanted, lost=self.opened)
                self.working = True
                self.fault = ""
                self._patience = STALLED
                self._worker.mark_healthy()
                self._post(DeviceChanged(self._seen_at, self._device, working=True))
                self.known.set()
            self._on_message(message)
            if self._seen_at > self._look_at:
                self._look_for_usb()

    def _look_for_usb(self) -> None:
        """Move from a fallback, such as the jack, to a USB device that is plugged in later or is slow to boot."""
        self._look_at = self._seen_at + LOOK_EVERY
        before, self._usb = self._usb, count_usb_cards(self._device)
        assert self.opened is not None
        if self._usb > before and self.opened.why in FALLBACKS:
            self.choose("")

    def _lose(self, reason: str) -> None:
        self._patience = STARTING
        if self._is_changing:
            self._is_changing = self.working = False
            return
        is_news, self.working = not self.fault, False
        self.fault = reason
        if is_news:
            log.warning("no %s: %s", self._device.value, reason)
            # Dated from its last sign of life, so that the fuse gets the lost second back.
            self._post(DeviceChanged(self._seen_at, self._device, working=False))
            self.known.set()
