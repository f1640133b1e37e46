"""A room with no devices. The real voice, mixer and ear run in virtual time, and the ear hears the box too."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import soxr

from companion.devices.soundcard.mixer import Mixer
from companion.hearing.conditioning import RESAMPLING
from companion.hearing.ear import Ear
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS
from companion.host.host import Host
from companion.messages.effects import Effect, Hush, Listen, Say, SetPace, SetVolume, Sound, Ticking
from companion.messages.events import Quiet
from companion.messages.sound import Lag, Played, Speech
from companion.rehearsal.virtual_loop import VirtualLoop
from companion.support.audio import RATE, Samples, silence
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import SPEECH_RATE

SPEAKER_RATE = 48_000  # a sound card's, so that the fizz is in the room
ECHO_GAIN = 0.6  # on the way from the speaker to the microphone
HISS = 3e-4


class SimulatedRoom:
    def __init__(
        self,
        host: Host,
        ear: Ear,
        speech_cache: SpeechCache,
        outlets: Sequence[Callable[[Effect], None]],
        *,
        echo_delay: float = 0.1,
    ) -> None:
        self.loop = VirtualLoop(host, self._apply, instant_voice=False)
        self.tape: list[Samples] = []  # all that the microphone has heard
        self._ear, self._speech_cache, self._outlets = ear, speech_cache, outlets
        self._mixer = Mixer(SPEAKER_RATE)
        self._resampler = soxr.ResampleStream(SPEAKER_RATE, RATE, 1, quality=RESAMPLING)
        self._echo = silence(round(echo_delay / CHUNK_SECONDS) * CHUNK_SECONDS)  # on its way to the microphone
        self._players = silence(0)
        self._hiss = np.random.default_rng(0)

    def play(self, sound: Samples) -> None:
        """Start a sound in the room, over any that is still going on."""
        self._players = np.pad(self._players, (0, max(0, len(sound) + -len(sound) % CHUNK - len(self._players))))
        self._players[: len(sound)] += sound

    def speak(self, sound: Samples) -> None:
        """Play a player's speech, and wait until it is over."""
        self.play(sound)
        self.wait(math.ceil(len(sound) / CHUNK) * CHUNK_SECONDS)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / CHUNK_SECONDS)):
            self._step()

    def wait_for_the_box(self) -> None:
        while self.loop.host.stage.speech.is_speaking:
            self._step()

    def _step(self) -> None:
        played, reports = self._mixer.render(CHUNK * SPEAKER_RATE // RATE, self.loop.now)
        echo, self._echo = np.split(np.concatenate([self._echo, self._resampler.resample_chunk(played)]), [CHUNK])
        heard = ECHO_GAIN * echo + self._hiss.normal(0, HISS, CHUNK).astype(np.float32)
        if len(self._players):
            heard = heard + self._players[:CHUNK]
            self._players = self._players[CHUNK:]
        self.tape.append(heard)
        self.loop.run_to(self.loop.now + CHUNK_SECONDS)
        for report in reports:
            if isinstance(report, Played):
                self._ear.played(report)
            else:
                self.loop.send(report)
        for news in list(self._ear.feed(heard, self.loop.now)):
            self.loop.send(news)
        self._mixer.obey(Lag(self._ear.own_voice.lag))

    def _apply(self, effect: Effect) -> None:
        match effect:
            case Say(text, line):
                self._mixer.obey(Speech(self._speech_cache.sound_of_line(text), SPEECH_RATE, line))
            case Hush() | Sound() | Ticking() | SetVolume():
                self._mixer.obey(effect)
            case SetPace(pace):
                self._speech_cache.set_pace(pace)
            case Listen():
                self._ear.listen(effect)
        if isinstance(effect, Say | Hush | Quiet):
            self._ear.note_speech(effect)
        for outlet in self._outlets:
            outlet(effect)
