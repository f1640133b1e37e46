"""The one loop. Devices post inputs to its queue from any thread, and it alone calls the host."""

import queue
import time
from collections.abc import Callable, Iterable, Sequence

from companion.devices.panel.gestures import Edge, Gestures
from companion.host.host import Host
from companion.live.process import Watchdog
from companion.messages.effects import Effect, Quit
from companion.messages.inputs import DeviceChanged, Input, TimePassed

LONGEST_SLEEP = 1.0  # seconds; a signal that reaches another thread is not handled until this one wakes

Outlet = Callable[[Effect], None]


class Loop:
    def __init__(self) -> None:
        self._inbox: queue.SimpleQueue[Input | Edge] = queue.SimpleQueue()
        self._gestures = Gestures()
        self._is_stopping = False

    def post(self, happening: Input | Edge) -> None:
        self._inbox.put(happening)

    def stop(self) -> None:
        """End the run. It is safe to call from a signal handler."""
        self._is_stopping = True
        self.post(TimePassed(time.monotonic()))

    def run(self, host: Host, outlets: Sequence[Outlet]) -> None:
        """Run until stopped. An effect reaches every outlet before the next, so a save ends before it is announced."""

        def carry_out(effects: Iterable[Effect]) -> None:
            for effect in effects:
                self._is_stopping |= isinstance(effect, Quit)
                for outlet in outlets:
                    outlet(effect)

        watchdog = Watchdog()
        early = [self._inbox.get() for _ in range(self._inbox.qsize())]
        carry_out(host.start(time.monotonic(), [news for news in early if isinstance(news, DeviceChanged)]))
        waiting = [news for news in reversed(early) if not isinstance(news, DeviceChanged)]
        while not self._is_stopping:
            watchdog.feed()
            wake_at = min(host.wake_at, watchdog.wake_at, self._gestures.wake_at)
            for happening in self._inputs(waiting.pop() if waiting else self._next(wake_at)):
                carry_out(host.handle(happening, time.monotonic()))

    def _next(self, wake_at: float) -> Input | Edge:
        try:
            return self._inbox.get(timeout=min(max(wake_at - time.monotonic(), 0), LONGEST_SLEEP))
        except queue.Empty:
            return TimePassed(time.monotonic())

    def _inputs(self, happening: Input | Edge) -> list[Input]:
        if isinstance(happening, Edge):
            return self._gestures.edge(happening)
        # By the input's own time, so that a loop running late cannot take a press for a hold.
        return [*self._gestures.advance(happening.at), happening]
