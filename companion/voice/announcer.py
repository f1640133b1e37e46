"""Live speech: lines are rendered on a thread of their own and sent to the speaker's process."""

import itertools
import logging
import queue
import threading
import time
from collections.abc import Callable

from companion.audio import silence
from companion.host.effects import Cue, Effect, Hush, Prepare, Say, SetVolume, Sound, Ticking
from companion.host.inputs import Device, DeviceChanged, Input, Spoken
from companion.soundcard.device import SoundDevice
from companion.voice.mixer import Played, Speech
from companion.voice.phrasebook import Phrasebook, sentences
from companion.voice.synthesiser import SPEECH_RATE, VoiceError

log = logging.getLogger(__name__)

NOW, LATER = 0, 1
REST_AFTER_FAILURE = 20.0  # seconds; a broken synthesiser must not hold up every line


class Announcer:
    """Every `Say` that is not hushed is answered with a `Spoken`, whatever fails."""

    def __init__(
        self, phrasebook: Phrasebook, speaker: str, post: Callable[[Input], None], *, has_buzzer: bool
    ) -> None:
        self._phrasebook, self._post, self._has_buzzer = phrasebook, post, has_buzzer
        self.overhear: Callable[[Played], None] = lambda _: None  # told of all that the speaker plays
        self._jobs: queue.PriorityQueue[tuple[int, int, Say | str]] = queue.PriorityQueue()
        self._order = itertools.count()
        self._lock = threading.Lock()
        self._last_line = self._dropped_to = 0
        self._failed_at: float | None = None
        self._lasting: dict[type, Effect] = {}  # to be told again to a speaker that comes back
        self.speaker = SoundDevice(Device.SPEAKER, speaker, self._speaker_changed, self._receive)

    def start(self) -> None:
        self.speaker.start()
        threading.Thread(target=self._work, name="announcer", daemon=True).start()

    def stop(self) -> None:
        self.speaker.stop()
        self._failed_at = float("inf")
        self._phrasebook.close()

    def apply(self, effect: Effect) -> None:
        match effect:
            case Say(line=line):
                self._last_line = line
                self._jobs.put((NOW, next(self._order), effect))
            case Prepare(texts):
                for sentence in itertools.chain.from_iterable(map(sentences, texts)):
                    self._jobs.put((LATER, next(self._order), sentence))
            case Hush():
                with self._lock:
                    self._dropped_to = self._last_line
                    self.speaker.send(effect)
            case Sound(cue) if cue is Cue.BANG or not self._has_buzzer:
                self.speaker.send(effect)
            case SetVolume() | Ticking() if isinstance(effect, SetVolume) or not self._has_buzzer:
                self._lasting[type(effect)] = effect
                self.speaker.send(effect)

    def _work(self) -> None:
        self._phrasebook.tidy()
        while True:
            job = self._jobs.get()[2]
            if isinstance(job, str):
                self._render(job)
                continue
            for sentence in sentences(job.text):
                if job.line > self._dropped_to and (speech := self._render(sentence)):
                    self._play(speech, job.line)
            self._play(Speech(silence(0.001, SPEECH_RATE), SPEECH_RATE, job.line), job.line)

    def _play(self, speech: Speech, line: int) -> None:
        with self._lock:
            if not self.speaker.working:
                self._post(Spoken(time.monotonic(), line))
            elif line > self._dropped_to:
                self.speaker.send(speech)

    def _render(self, sentence: str) -> Speech | None:
        is_resting = self._failed_at is not None and time.monotonic() < self._failed_at + REST_AFTER_FAILURE
        if is_resting or not self.speaker.working:
            return None
        try:
            sound = self._phrasebook.sound_of(sentence)
        except VoiceError as error:
            log.warning("%s", error)
            self._failed_at = time.monotonic()
            self._post(DeviceChanged(self._failed_at, Device.VOICE, working=False))
            return None
        if self._failed_at is not None and self._phrasebook.can_synthesise:
            self._failed_at = None
            self._post(DeviceChanged(time.monotonic(), Device.VOICE, working=True))
        return Speech(sound, SPEECH_RATE)

    def _receive(self, message: object) -> None:
        if isinstance(message, Played):
            self.overhear(message)
        elif isinstance(message, Spoken):
            self._post(message)

    def _speaker_changed(self, change: Input) -> None:
        self._post(change)
        for effect in list(self._lasting.values()):
            self.speaker.send(effect)
        with self._lock:
            if not self.speaker.working:
                self._dropped_to = self._last_line
                self._post(Spoken(time.monotonic(), self._dropped_to))
