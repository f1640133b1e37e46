"""The parent's side of a device process: whether it is working, and telling the host when that changes."""

import logging
import threading
import time
from collections.abc import Callable

from companion.host.inputs import Device, DeviceChanged, Input
from companion.soundcard.messages import Missing, Opened
from companion.workers import Worker

log = logging.getLogger(__name__)

STALLED = 1.0  # seconds; less than the bang will wait, so a dead microphone never costs a round
STARTING, FIRST_BLOCK = 20.0, 4.0
_MODULES = {Device.MICROPHONE: "companion.soundcard.capture", Device.SPEAKER: "companion.soundcard.playback"}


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
        self._worker = Worker(_MODULES[device], greeting=lambda: [name], on_message=self._receive, on_lost=self._lose)
        self._worker.patience = STARTING
        self.start, self.stop = self._worker.start, self._worker.stop

    def send(self, order: object) -> None:
        if self.working:
            self._worker.send(order)

    def _receive(self, message: object) -> None:
        if isinstance(message, Missing):
            self._lose(message.reason)
        elif isinstance(message, Opened):
            self.opened, self._worker.patience = message, FIRST_BLOCK
        else:
            self._seen_at = time.monotonic()
            if not self.working:
                log.info("%s: %s", self._device.value, self.opened and f"{self.opened.name}, {self.opened.rate} Hz")
                self.working, self.fault, self._worker.patience = True, "", STALLED
                self._worker.mark_healthy()
                self._post(DeviceChanged(self._seen_at, self._device, working=True))
                self.known.set()
            self._on_message(message)

    def _lose(self, reason: str) -> None:
        self._worker.patience = STARTING
        is_news, self.working = not self.fault, False
        self.fault = reason
        if is_news:
            log.warning("no %s: %s", self._device.value, reason)
            # Dated from its last sign of life, so that the fuse gets the lost second back.
            self._post(DeviceChanged(self._seen_at, self._device, working=False))
            self.known.set()
