"""An endless round of Pass the Bomb in real time: the real recogniser and host, given sound as if by a microphone."""

import queue
import time
from contextlib import suppress
from typing import Self

import numpy as np

from companion.devices.soundcard.capture import BLOCK_SECONDS
from companion.games.bomb import Bomb
from companion.games.options import Options
from companion.host.catalogue import GAMES
from companion.host.dialogue.luck import Rigged
from companion.messages.effects import Effect, Listen, Ticking
from companion.messages.events import Accepted
from companion.messages.inputs import Input, Press
from companion.messages.sound import Captured
from companion.rehearsal.simulated_room import HISS
from companion.rehearsal.virtual_loop import rehearse
from companion.settings.keys import Settings
from companion.support.audio import Samples, silence
from companion.support.errors import UserError
from companion.support.workers import Worker
from companion.words.puzzle import Face

CARD = "IN"
MICROPHONE_RATE = 48_000  # as most USB ones have, so that resampling is paid for too
BLOCK = round(BLOCK_SECONDS * MICROPHONE_RATE)
FUSE, RECOGNISER_PATIENCE, VERDICT_PATIENCE = 3600, 100, 5  # seconds


class TimedRound:
    """Raises UserError if the recogniser fails."""

    def __init__(self, settings: Settings) -> None:
        self._news: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._recogniser = Worker(
            "companion.hearing.worker",
            greeting=lambda: [(settings.engine, settings.model)],
            receive=lambda child: child.wait_for_work(RECOGNISER_PATIENCE),
            on_message=self._news.put,
            on_lost=lambda reason: self._news.put(UserError(reason)),
        )
        self._passed_at: dict[str | None, float] = {}
        self._hiss = np.random.default_rng(0)
        self._played_to = 0.0

    def __enter__(self) -> Self:
        self._recogniser.start()
        if isinstance(reply := self._news.get(), UserError):
            self._recogniser.stop()
            raise reply
        luck = Rigged()
        luck.always.update(card=CARD, face=Face.TICKTACK, fuse=FUSE)
        _, self._loop = rehearse(GAMES["bomb"], Bomb.new(("1", "2")), Options(), luck, self._apply)
        self._loop.now = time.monotonic()  # the recogniser tells by that clock whether it is late
        self._loop.send(Press(self._loop.now))
        self._played_to = time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        self._recogniser.stop()

    def answer(self, word: str, sound: Samples) -> float | None:
        """Return the seconds from the end of the word until it passed the bomb, or None if it did not."""
        ended_at = self._played_to + len(sound) / MICROPHONE_RATE
        self.play(sound)
        while word not in self._passed_at:
            if self._played_to > ended_at + VERDICT_PATIENCE:
                return None
            self.keep_quiet(BLOCK_SECONDS)
        return self._passed_at[word] - ended_at

    def keep_quiet(self, seconds: float) -> None:
        self.play(silence(seconds, MICROPHONE_RATE))

    def play(self, sound: Samples) -> None:
        """Deliver each block when it is over, as a microphone does."""
        for block in np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK):
            pcm = (32_767 * (block + self._hiss.normal(0, HISS, BLOCK))).astype("<i2")
            self._played_to += BLOCK_SECONDS
            self._handle_news_until(self._played_to)
            self._recogniser.send(Captured(self._played_to, pcm.tobytes(), MICROPHONE_RATE, channels=1))

    def _handle_news_until(self, moment: float) -> None:
        with suppress(queue.Empty):
            while True:
                news = self._news.get(timeout=max(0, moment - time.monotonic()))
                if isinstance(news, UserError):
                    raise news
                if isinstance(news, Input):
                    self._loop.run_to(time.monotonic())
                    self._loop.send(news)

    def _apply(self, effect: Effect) -> None:
        if isinstance(effect, Listen | Ticking):
            self._recogniser.send(effect)
        elif isinstance(effect, Accepted):
            self._passed_at[effect.word] = time.monotonic()
