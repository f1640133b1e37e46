"""Plays cues and ticks on a buzzer, from a thread of its own."""

import queue
import threading
import time
from collections.abc import Callable, Iterable

from companion.messages.effects import Sound, Ticking
from companion.messages.tunes import TICK, TICK_PERIOD, TUNES, Note

BETWEEN_CUES = 0.04  # seconds; without it an active buzzer would run two together


class Buzzer:
    def __init__(self, sound: Callable[[float], None]) -> None:
        """Start the buzzer's thread. `sound` takes a pitch in Hz, or 0 for silence."""
        self._sound = sound
        self._orders: queue.SimpleQueue[Sound | Ticking | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        self._thread.start()

    def obey(self, order: Sound | Ticking) -> None:
        self._orders.put(order)

    def close(self) -> None:
        self._closing.set()
        self._orders.put(None)
        self._thread.join()

    def _run(self) -> None:
        ticking_since: float | None = None
        while not self._closing.is_set():
            try:
                order = self._orders.get(timeout=_until_next_tick(ticking_since))
            except queue.Empty:
                self._play([TICK])
                continue
            if isinstance(order, Ticking):
                ticking_since = time.monotonic() if order.on else None
            elif order is not None:
                self._play([*TUNES[order.cue], (0, BETWEEN_CUES)])

    def _play(self, tune: Iterable[Note]) -> None:
        try:
            for pitch, seconds in tune:
                self._sound(pitch)
                if self._closing.wait(seconds):
                    return
        finally:
            self._sound(0)


def _until_next_tick(ticking_since: float | None) -> float | None:
    """Return the seconds to the next tick. Counting from the start keeps it in step with the speaker."""
    if ticking_since is None:
        return None
    return TICK_PERIOD - (time.monotonic() - ticking_since) % TICK_PERIOD
