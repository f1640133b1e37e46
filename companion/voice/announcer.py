"""Live speech: lines are rendered on a thread of their own and sent to the speaker's process."""

import logging
import queue
import threading
import time
from collections.abc import Callable

from companion.devices.soundcard.device import SoundDevice
from companion.english.box import NOW_THEN
from companion.messages.effects import Effect, Hush, Prepare, Pronounce, Say, SetPace, SetVolume, Sound, Ticking
from companion.messages.inputs import Device, DeviceChanged, Input, Spoken
from companion.messages.sound import Lag, Played, Speech
from companion.support.audio import silence
from companion.voice.cache import SpeechCache
from companion.voice.phrases import phrases
from companion.voice.synthesiser import SPEECH_RATE, DroppedError, VoiceError

log = logging.getLogger(__name__)

REST_AFTER_FAILURE = 20.0  # seconds; a broken synthesiser must not hold up every line
PATIENCE = 0.3  # seconds that the table waits in silence for a line to be made; any longer, and people ask again


class Announcer:
    """Speaks the host's lines. Every `Say` that is not hushed is answered with a `Spoken`, whatever fails."""

    def __init__(self, speech_cache: SpeechCache, speaker: str, post: Callable[[Input], None]) -> None:
        self._speech_cache, self._post = speech_cache, post
        self.overhear: Callable[[Played | Say], None] = lambda _: None  # told of all that the speaker plays
        self._lines: queue.SimpleQueue[Say] = queue.SimpleQueue()
        self._ahead: queue.LifoQueue[str] = queue.LifoQueue()  # the latest need is the most urgent
        self._is_idle = threading.Event()
        self._lock = threading.Lock()
        self._last_line = self._dropped_to = self._spoken_to = 0
        self._failed_at: float | None = None
        self._standing_orders: dict[type, Effect | Lag] = {}  # to be told again to a speaker that comes back
        self.speaker = SoundDevice(Device.SPEAKER, speaker, self._speaker_changed, self._receive)

    def start(self) -> None:
        self.speaker.start()
        for work in (self._speak, self._render_ahead):
            threading.Thread(target=work, name="announcer", daemon=True).start()

    def stop(self) -> None:
        self.speaker.stop()
        self._failed_at = float("inf")
        self._speech_cache.close()

    def apply(self, effect: Effect) -> None:
        match effect:
            case Say(line=line):
                self._last_line = line
                self._lines.put(effect)
            case Prepare(texts):
                for phrase in reversed(dict.fromkeys(phrases(" ".join(texts)))):
                    self._ahead.put(phrase)
            case SetPace(pace):
                self._speech_cache.set_pace(pace)
                self._ahead.put(NOW_THEN)
            case Pronounce(names):
                self._speech_cache.pronounce(names)
            case Hush():
                with self._lock:
                    self._dropped_to = self._last_line
                    self.speaker.send(effect)
            # Even with a buzzer in the settings: nothing can tell whether one is fitted.
            case Sound():
                self.speaker.send(effect)
            case SetVolume() | Ticking():
                self._standing_orders[type(effect)] = effect
                self.speaker.send(effect)

    def allow_for(self, lag: Lag) -> None:
        self._standing_orders[Lag] = lag
        self.speaker.send(lag)

    def _render_ahead(self) -> None:
        self._speech_cache.tidy()
        while True:
            phrase = self._ahead.get()
            self._is_idle.wait()
            if self._can_speak:
                try:
                    self._speech_cache.prepare(NOW_THEN)  # first, and again after any change of voice
                    self._speech_cache.prepare(phrase)
                except DroppedError:
                    self._ahead.put(phrase)
                except VoiceError as error:
                    log.debug("%s", error)  # the table is told if the line is ever wanted

    def _speak(self) -> None:
        while True:
            if self._lines.empty():
                self._is_idle.set()
            job = self._lines.get()
            self._is_idle.clear()
            self._say(job)

    def _say(self, job: Say) -> None:
        opening = threading.Timer(PATIENCE, self._break_the_silence, [job.line])
        opening.start()
        for phrase in phrases(job.text):
            speech = self._render(phrase) if job.line > self._dropped_to else None
            opening.cancel()
            opening.join()
            if speech:
                self._play(speech, job.line)
        self._play(Speech(silence(0.001, SPEECH_RATE), SPEECH_RATE, job.line), job.line)

    def _break_the_silence(self, line: int) -> None:
        is_silent = max(self._spoken_to, self._dropped_to) == line - 1
        if is_silent and (sound := self._speech_cache.sound_if_kept(NOW_THEN)) is not None:
            self.overhear(Say(NOW_THEN, line))  # the host's line does not have these words
            self._play(Speech(sound, SPEECH_RATE), line)

    def _play(self, speech: Speech, line: int) -> None:
        with self._lock:
            if not self.speaker.working:
                self._post(Spoken(time.monotonic(), line))
            elif line > self._dropped_to:
                self.speaker.send(speech)

    @property
    def _can_speak(self) -> bool:
        is_resting = self._failed_at is not None and time.monotonic() < self._failed_at + REST_AFTER_FAILURE
        return self.speaker.working and not is_resting

    def _render(self, phrase: str) -> Speech | None:
        if not self._can_speak:
            return None
        try:
            sound = self._speech_cache.sound_of(phrase)
        except VoiceError as error:
            log.warning("%s", error)
            self._failed_at = time.monotonic()
            self._post(DeviceChanged(self._failed_at, Device.VOICE, working=False))
            return None
        if self._failed_at is not None and self._speech_cache.can_synthesise:
            self._failed_at = None
            self._post(DeviceChanged(time.monotonic(), Device.VOICE, working=True))
        return Speech(sound, SPEECH_RATE)

    def _receive(self, message: object) -> None:
        if isinstance(message, Played):
            self.overhear(message)
        elif isinstance(message, Spoken):
            self._spoken_to = message.line
            self._post(message)

    def _speaker_changed(self, change: Input) -> None:
        """Whatever had been sent to the last one will never be reported as spoken."""
        with self._lock:
            self._dropped_to = dropped_to = self._last_line
        self._post(change)
        for effect in list(self._standing_orders.values()):
            self.speaker.send(effect)
        if dropped_to:
            self._post(Spoken(time.monotonic(), dropped_to))
