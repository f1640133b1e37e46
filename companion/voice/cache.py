"""Phrases as sound, each synthesised once and then kept."""

import contextlib
import hashlib
import os
import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile

from companion.support.audio import Samples, read_sound, silence
from companion.support.errors import UserError
from companion.support.loudness import levelled
from companion.support.paths import cache_folder
from companion.voice.phrases import phrases
from companion.voice.synthesiser import SPEECH_RATE, DroppedError, Synthesiser, Voice, speakable

IN_MEMORY, ON_DISK = 24, 5000  # phrases
BREATH = 0.12  # seconds after each


class SpeechCache:
    """Keeps speech in memory and on disk. A phrase that is needed now never waits for one that is being prepared."""

    def __init__(self, voice: Voice, folder: Path | None = None) -> None:
        self._voice = self.from_settings = voice
        self._folder = folder or cache_folder() / "speech"
        self._synthesiser = Synthesiser()
        self._synthesising = threading.Lock()
        self.sound_of = lru_cache(IN_MEMORY)(self._look_up)

    @property
    def voice(self) -> Voice:
        return self._voice

    @property
    def can_synthesise(self) -> bool:
        return self._synthesiser.is_running

    def change(self, voice: Voice) -> None:
        """Takes up another voice from the settings, keeping the table's pace and its names."""
        before = self.from_settings
        pace, names = self._voice.speed / before.speed, self._voice.pronunciations[len(before.pronunciations) :]
        self._synthesiser.drop()
        with self._synthesising:
            if voice.source != before.source:
                self._synthesiser.close()
            self._voice = self.from_settings = voice
            self.set_pace(pace)
            self.pronounce(names)

    def set_pace(self, pace: float) -> None:
        self._voice = replace(self._voice, speed=round(self.from_settings.speed * pace))
        self.sound_of.cache_clear()

    def pronounce(self, names: tuple[tuple[str, str], ...]) -> None:
        """What the table has said about a name outranks the settings."""
        self._voice = replace(self._voice, pronunciations=(*self.from_settings.pronunciations, *names))
        self.sound_of.cache_clear()

    def sound_of_line(self, text: str) -> Samples:
        return np.concatenate([self.sound_of(phrase) for phrase in phrases(text)])

    def sound_if_kept(self, phrase: str) -> Samples | None:
        try:
            return _ready_to_play(read_sound(self._file(phrase, self._voice), SPEECH_RATE))
        except UserError:  # FLAC has checksums, so a torn file is refused
            return None

    def prepare(self, phrase: str) -> None:
        """Raises DroppedError if another thread needs a phrase meanwhile."""
        if not os.path.exists(self._file(phrase, self._voice)):  # noqa: PTH110 (it never raises)
            self._render(phrase)

    def check_voice(self) -> None:
        """Raise a VoiceError if the voice does not work, whatever is in the cache."""
        while True:
            with contextlib.suppress(DroppedError):  # for a line that the table is waiting for
                self._render("Hello.")
                return

    def tidy(self) -> None:
        """Keep the cache to its size, oldest out first."""
        with contextlib.suppress(OSError):
            for stale in sorted(self._folder.iterdir(), key=lambda file: -file.stat().st_mtime)[ON_DISK:]:
                stale.unlink()

    def close(self) -> None:
        self._synthesiser.close()

    def _file(self, phrase: str, voice: Voice) -> Path:
        key = repr((voice.source, voice.speed, speakable(phrase, voice)))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def _look_up(self, phrase: str) -> Samples:
        if (sound := self.sound_if_kept(phrase)) is not None:
            return sound
        self._synthesiser.drop()
        return _ready_to_play(self._render(phrase))

    def _render(self, phrase: str) -> Samples:
        with self._synthesising:
            voice = self._voice  # the pace may change meanwhile
            sound = self._synthesiser.render(phrase, voice)
            file = self._file(phrase, voice)
            with contextlib.suppress(OSError, soundfile.LibsndfileError):  # we can speak without a cache
                self._folder.mkdir(parents=True, exist_ok=True)
                partial = file.with_suffix(".partial")
                soundfile.write(partial, sound, SPEECH_RATE, format="FLAC")
                partial.replace(file)
        return sound


def _ready_to_play(sound: Samples) -> Samples:
    return np.concatenate([levelled(sound, SPEECH_RATE), silence(BREATH, SPEECH_RATE)])
