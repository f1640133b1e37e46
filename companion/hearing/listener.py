"""Live hearing: the microphone's blocks go to the recogniser's process, and its news to the host."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from companion.devices.soundcard.device import SoundDevice
from companion.hearing.engine import EngineName
from companion.hearing.own_words import SpeechNews
from companion.messages.effects import Effect, Listen, Ticking
from companion.messages.inputs import Device, DeviceChanged, Heard, HeardUpTo, Input
from companion.messages.sound import Captured, Lag, Opened
from companion.support.errors import UserError
from companion.support.workers import Child, Worker

log = logging.getLogger(__name__)

LOADING, HEARING = 100.0, 12.0  # seconds of its own work that the recogniser may spend in silence
OWED = 1.5  # seconds of sound, after which it always has something to report
SIGNAL = {True: "has a signal", False: "gives a flat line: it is muted or stuck"}


def check_engine(engine: EngineName, model: Path | None) -> None:
    """Raise a UserError unless it loads."""
    child = Child("companion.hearing.worker")
    try:
        child.connection.send((engine, model))
        reply = child.wait_for_work(LOADING)
    except OSError as error:
        raise UserError(f"it could not be loaded: {error}") from error
    finally:
        child.kill()
    if isinstance(reply, UserError):
        raise reply


class Listener:
    def __init__(self, engine: EngineName, model: Path | None, microphone: str, post: Callable[[Input], None]) -> None:
        self.engine, self._model, self._post = engine, model, post
        self._listen, self._ticking = Listen(), Ticking(on=False)
        self._lag = Lag(0)
        self.on_lag: Callable[[Lag], None] = lambda _: None
        self.on_sound: Callable[[Opened, Captured], None] = lambda *_: None
        self._is_ready = False
        self._first_answer = threading.Event()
        self._error: UserError | None = None
        self._unanswered = 0.0
        self.gaps = 0  # times that sound was lost
        self.microphone = SoundDevice(Device.MICROPHONE, microphone, self._microphone_changed, self._captured)
        self._recogniser = Worker(
            "companion.hearing.worker",
            greeting=lambda: [(self.engine, self._model), self._listen, self._ticking, self._lag],
            receive=self._next_message,
            on_message=self._receive,
            on_lost=self._lose,
        )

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

    def change_engine(self, engine: EngineName, model: Path | None) -> None:
        self.engine, self._model = engine, model
        self._recogniser.restart()

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Listen):
            self._listen = effect
            self._recogniser.send(effect)
        elif isinstance(effect, Ticking):
            self._ticking = effect
            self._recogniser.send(effect)
        elif isinstance(effect, SpeechNews):
            self._recogniser.send(effect)

    def overhear(self, message: object) -> None:
        """Pass sound to the recogniser: the microphone's, or the speaker's and its words, to be taken out."""
        if self._is_ready and not self._listen.is_off:
            self._recogniser.offer(message)

    def _captured(self, block: object) -> None:
        assert isinstance(block, Captured)
        if block.after_a_gap:
            self.gaps += 1
            if self.gaps.bit_count() == 1:  # ever more rarely
                log.warning("sound from the microphone was lost (%d so far)", self.gaps)
        self.overhear(block)
        if opened := self.microphone.opened:
            self.on_sound(opened, block)
        if self._is_ready and not self._listen.is_off:
            self._unanswered += block.seconds

    def _microphone_changed(self, change: Input) -> None:
        self._recogniser.send(change)
        self._post(change)

    def _next_message(self, child: Child) -> object:
        if self._is_ready:
            return child.wait_for_work(HEARING, is_owed=lambda: self._unanswered > OWED)
        return child.wait_for_work(LOADING)

    def _receive(self, message: object) -> None:
        self._unanswered = 0
        match message:
            case Heard() | HeardUpTo():
                self._post(message)
            case DeviceChanged(working=working):
                if self.microphone.working:  # or else it is old news
                    log.log(logging.DEBUG if working else logging.WARNING, "the microphone %s", SIGNAL[working])
                    self._post(message)
            case Lag(seconds):
                log.info("the speaker lags by %.1f s", seconds)
                self._lag = message
                self.on_lag(message)
            case UserError():
                self._error = message
                self._first_answer.set()
            case _:
                self._is_ready = True
                self._recogniser.mark_healthy()
                self._post(DeviceChanged(time.monotonic(), Device.RECOGNISER, working=True))
                self._first_answer.set()

    def _lose(self, reason: str) -> None:
        if self._is_ready:
            log.warning("restarting the recogniser: %s", reason)
            self._is_ready = False
            self._post(DeviceChanged(time.monotonic() - self._unanswered, Device.RECOGNISER, working=False))
        elif not self._first_answer.is_set():
            self._error = UserError(f"the recogniser could not load its model: {reason}")
            self._first_answer.set()
