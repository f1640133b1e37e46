"""The voice and the speaker, opened outside a game."""

import contextlib
import queue
from typing import Self

from companion.messages.effects import Say, SetVolume
from companion.messages.inputs import Input, Spoken
from companion.voice.announcer import Announcer
from companion.voice.cache import SpeechCache

PATIENCE, PATIENCE_PER_CHARACTER = 30.0, 0.5  # seconds; far longer than the slowest voice needs


class Speaking:
    def __init__(self, speech_cache: SpeechCache, speaker: str, volume: int) -> None:
        self._finished: queue.SimpleQueue[Spoken] = queue.SimpleQueue()
        self._volume, self._lines = volume, 0
        self._announcer = Announcer(speech_cache, speaker, self._note)
        self.speaker = self._announcer.speaker

    def __enter__(self) -> Self:
        self._announcer.start()
        self.speaker.known.wait()
        self._announcer.apply(SetVolume(self._volume))
        return self

    def __exit__(self, *_: object) -> None:
        self._announcer.stop()

    def say(self, text: str) -> None:
        """Say the line, and wait until it is over or has failed."""
        self._lines += 1
        self._announcer.apply(Say(text, self._lines))
        patience = PATIENCE + PATIENCE_PER_CHARACTER * len(text)
        with contextlib.suppress(queue.Empty):
            while self._finished.get(timeout=patience).line < self._lines:
                pass

    def _note(self, news: Input) -> None:
        if isinstance(news, Spoken):
            self._finished.put(news)
