"""The microphone, speaker and voice, opened for a check instead of a game."""

import contextlib
import queue
import time
from collections.abc import Iterator
from typing import Self

from companion.devices.soundcard.device import SoundDevice
from companion.diagnostics.speaking import Speaking
from companion.hearing.conditioning import Conditioner
from companion.messages.inputs import Device
from companion.messages.sound import Captured
from companion.settings.keys import Settings
from companion.support.audio import RATE, Samples
from companion.support.loudness import TOO_LOUD, TOO_QUIET
from companion.voice.cache import SpeechCache


def level_advice(peak: float) -> str:
    """Return how to mend a voice's level, or nothing if it is fine."""
    if peak < TOO_QUIET:
        return "Move closer, or unmute the microphone and turn it up: alsamixer, then F6 and F4."
    if peak > TOO_LOUD:
        return "It is clipping. Turn the microphone down: alsamixer, then F6 and F4."
    return ""


class SoundCheck(Speaking):
    def __init__(self, settings: Settings, speech_cache: SpeechCache) -> None:
        super().__init__(speech_cache, settings.speaker, settings.options.volume)
        self._blocks: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.microphone = SoundDevice(Device.MICROPHONE, settings.microphone, lambda _: None, self._blocks.put)

    def __enter__(self) -> Self:
        self.microphone.start()
        super().__enter__()
        self.microphone.known.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.microphone.stop()
        super().__exit__()

    def record(self, seconds: float, *, after: float = 0) -> Iterator[tuple[Samples, float]]:
        """Yield the microphone's blocks with their times, from `after` seconds on. It stops early if unplugged."""
        start, conditioner = time.monotonic() + after, Conditioner()
        with contextlib.suppress(queue.Empty):
            while seconds > 0:
                captured = self._blocks.get(timeout=2)
                assert isinstance(captured, Captured)
                block, ends_at = conditioner.feed(captured.frames, captured.rate, captured.ends_at)
                if ends_at >= start and len(block):
                    seconds -= len(block) / RATE
                    yield block, ends_at
