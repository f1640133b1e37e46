"""The one loop. Devices post inputs to its queue from any thread, and it alone calls the host."""

import logging
import queue
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from companion.devices.panel.gestures import Edge, Gestures
from companion.host.host import Host
from companion.live.process import Watchdog
from companion.messages.effects import Effect, Quit
from companion.messages.inputs import Device, DeviceChanged, Input, TimePassed
from companion.support.errors import UserError

log = logging.getLogger(__name__)

LONGEST_SLEEP = 1.0  # seconds; a signal that reaches another thread is not handled until this one wakes

Outlet = Callable[[Effect], None]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Job:
    """Work for the loop's own thread, done between two inputs."""

    work: Callable[[], Any]
    done: Future[Any]

    def run(self) -> None:
        try:
            self.done.set_result(self.work())
        except Exception as error:  # it is a phone's request, and no reason to stop the game
            if not isinstance(error, UserError):
                log.exception("a request from a phone failed")
            self.done.set_exception(error)


class Loop:
    host: Host

    def __init__(self) -> None:
        self._inbox: queue.SimpleQueue[Input | Edge | Job] = queue.SimpleQueue()
        self._gestures = Gestures()
        self._outlets: Sequence[Outlet] = ()
        self._is_stopping = self._has_ended = False

    @property
    def faults(self) -> frozenset[Device]:
        return self.host.stage.health.faults if self._outlets else frozenset()

    def post(self, happening: Input | Edge) -> None:
        self._inbox.put(happening)

    def call_soon(self, work: Callable[[], Result]) -> Future[Result]:
        job = Job(work, Future())
        self._inbox.put(job)
        return job.done

    def call(self, work: Callable[[], Result]) -> Result:
        """From another thread, wait for the loop to do it."""
        done = self.call_soon(work)
        while not self._has_ended:
            with suppress(TimeoutError):
                return done.result(LONGEST_SLEEP)
        raise UserError("the box has stopped")

    def stop(self) -> None:
        """End the run. It is safe to call from a signal handler."""
        self._is_stopping = True
        self.post(TimePassed(time.monotonic()))

    def close(self) -> None:
        self._has_ended = True

    def run(self, host: Host, outlets: Sequence[Outlet]) -> None:
        self.host, self._outlets = host, outlets
        watchdog = Watchdog()
        early = [self._inbox.get() for _ in range(self._inbox.qsize())]
        self.begin(host, [news for news in early if isinstance(news, DeviceChanged)])
        waiting = [news for news in reversed(early) if not isinstance(news, DeviceChanged)]
        while not self._is_stopping:
            watchdog.feed()
            wake_at = min(self.host.wake_at, watchdog.wake_at, self._gestures.wake_at)
            self._handle(waiting.pop() if waiting else self._next(wake_at))

    def begin(self, host: Host, devices: Iterable[DeviceChanged]) -> None:
        self.host = host
        self.carry_out(host.start(time.monotonic(), devices))

    def carry_out(self, effects: Iterable[Effect]) -> None:
        """An effect reaches every outlet before the next, so a save ends before it is announced."""
        for effect in effects:
            self._is_stopping |= isinstance(effect, Quit)
            for outlet in self._outlets:
                outlet(effect)

    def _handle(self, happening: Input | Edge | Job) -> None:
        if isinstance(happening, Job):
            happening.run()
            return
        for each in self._inputs(happening):
            self.carry_out(self.host.handle(each, time.monotonic()))

    def _next(self, wake_at: float) -> Input | Edge | Job:
        try:
            return self._inbox.get(timeout=min(max(wake_at - time.monotonic(), 0), LONGEST_SLEEP))
        except queue.Empty:
            return TimePassed(time.monotonic())

    def _inputs(self, happening: Input | Edge) -> list[Input]:
        if isinstance(happening, Edge):
            return self._gestures.edge(happening)
        # By the input's own time, so that a loop running late cannot take a press for a hold.
        return [*self._gestures.advance(happening.at), happening]
