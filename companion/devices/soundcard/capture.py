"""The microphone's process. It is sent what is wanted, and sends back blocks of sound."""

import queue
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from companion.devices.soundcard.probing import wait_for_device
from companion.messages.sound import Captured
from companion.support.workers import parent

BLOCK_SECONDS = 0.064  # each block wakes three processes, which is most of the cost of an empty room
BUFFER_SECONDS = 3 * BLOCK_SECONDS  # with any more, ALSA hands over two blocks at a time, the first of them late
MOST_BLOCKS = 300
REMEMBERED = 60  # blocks; if so many in a row are late, the device's clock is slow, or a little sound was lost
RESYNC = 0.5  # seconds of lateness that mean sound was lost, even if the driver does not say so


class Stamper:
    """Stamps blocks by counting samples, since callbacks come late and in bursts, but never early."""

    def __init__(self) -> None:
        self._counted = 0.0
        self._starts: deque[float] = deque(maxlen=REMEMBERED)  # when the count began, going by each callback

    def stamp(self, seconds: float, now: float, *, after_a_gap: bool = False) -> float:
        self._counted += seconds
        start = now - self._counted
        if after_a_gap or start > min(self._starts, default=start) + RESYNC:
            self._starts.clear()
        self._starts.append(start)
        return min(self._starts) + self._counted


def open_stream(sounddevice: Any, device: int, rate: int, channels: int, callback: Callable[..., None]) -> Any:
    stream = sounddevice.RawInputStream(
        rate, round(rate * BLOCK_SECONDS), device, channels, "int16", latency=BUFFER_SECONDS, callback=callback
    )
    stream.start()
    return stream


def main() -> None:
    blocks: queue.Queue[Captured] = queue.Queue(MOST_BLOCKS)
    stamper, dropped = Stamper(), False

    def start(sounddevice: Any, device: int, rate: int, channels: int) -> Any:
        def copy(pcm: Any, frames: int, _: object, status: Any) -> None:
            nonlocal dropped
            ends_at = stamper.stamp(frames / rate, time.monotonic(), after_a_gap=status.input_overflow)
            try:
                blocks.put_nowait(Captured(ends_at, bytes(pcm), rate, channels, dropped or status.input_overflow))
                dropped = False
            except queue.Full:
                dropped = True

        return open_stream(sounddevice, device, rate, channels, copy)

    with parent() as connection:
        _stream, opened = wait_for_device("input", connection.recv(), start, connection.send)
        connection.send(opened)
        while True:
            try:
                connection.send(blocks.get(timeout=1))
            except queue.Empty:
                if connection.poll():  # nothing more is sent to us, so the parent has gone
                    return


if __name__ == "__main__":
    main()
