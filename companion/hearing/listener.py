"""Live hearing: the microphone's blocks go to the recogniser's process, and its news to the host."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from companion.errors import UserError
from companion.hearing.engine import EngineName
from companion.host.effects import Effect, Listen, Ticking
from companion.host.inputs import Device, DeviceChanged, Heard, HeardUpTo, Input
from companion.soundcard.device import SoundDevice
from companion.soundcard.messages import Captured
from companion.workers import Worker

log = logging.getLogger(__name__)

LOADING = 100.0  # seconds
HUNG = 8.0  # seconds of sound with no word from the recogniser


class Listener:
    def __init__(self, engine: EngineName, model: Path | None, microphone: str, post: Callable[[Input], None]) -> None:
        self._post = post
        self._listen, self._ticking = Listen(), Ticking(on=False)
        self._is_ready = False
        self._first_answer = threading.Event()
        self._error: UserError | None = None
        self._unanswered = 0.0
        self.gaps = 0  # times that sound was lost
        self.microphone = SoundDevice(Device.MICROPHONE, microphone, post, self._captured)
        self._recogniser = Worker(
            "companion.hearing.worker",
            greeting=lambda: [(engine, model), self._listen, self._ticking],
            on_message=self._receive,
            on_lost=self._lose,
        )
        self._recogniser.patience = LOADING

    def start(self) -> None:
        self._recogniser.start()
        self.microphone.start()

    def wait_until_ready(self) -> None:
        self._first_answer.wait()
        if self._error is not None:
            raise self._error
        self.microphone.known.wait()

    def stop(self) -> None:
        self.microphone.stop()
        self._recogniser.stop()

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Listen):
            self._listen = effect
            self._recogniser.send(effect)
        elif isinstance(effect, Ticking):
            self._ticking = effect
            self._recogniser.send(effect)

    def overhear(self, message: object) -> None:
        """Pass sound to the recogniser: the microphone's, or the speaker's so that it can be taken out."""
        if self._is_ready and not self._listen.is_off:
            self._recogniser.send(message)

    def _captured(self, block: object) -> None:
        assert isinstance(block, Captured)
        if block.after_a_gap:
            self.gaps += 1
            if self.gaps.bit_count() == 1:  # ever more rarely
                log.warning("sound from the microphone was lost (%d so far)", self.gaps)
        self.overhear(block)
        if self._is_ready and not self._listen.is_off:
            self._unanswered += len(block.pcm) / (2 * block.channels * block.rate)
            if self._unanswered > HUNG:
                self._recogniser.restart()

    def _receive(self, message: object) -> None:
        self._unanswered = 0
        if isinstance(message, Heard | HeardUpTo):
            self._post(message)
            return
        if isinstance(message, UserError):
            self._error = message
        else:
            self._is_ready, self._recogniser.patience = True, None
            self._recogniser.mark_healthy()
            self._post(DeviceChanged(time.monotonic(), Device.RECOGNISER, working=True))
        self._first_answer.set()

    def _lose(self, reason: str) -> None:
        self._recogniser.patience = LOADING
        if self._is_ready:
            log.warning("restarting the recogniser: %s", reason)
            self._is_ready = False
            self._post(DeviceChanged(time.monotonic() - self._unanswered, Device.RECOGNISER, working=False))
        elif not self._first_answer.is_set():
            self._error = UserError("the recogniser stopped while loading its model; --verbose shows why")
            self._first_answer.set()
