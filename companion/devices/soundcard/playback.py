"""The speaker's process. It is sent what is wanted, and then the mixer's orders."""

import contextlib
import queue
import threading
import time
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from companion.devices.soundcard.mixer import Mixer
from companion.devices.soundcard.probing import wait_for_device
from companion.messages.sound import Alive
from companion.support.memory import give_back_memory
from companion.support.workers import parent

BLOCK_SECONDS, LATENCY = 0.02, 0.06
HEARTBEAT_BLOCKS = 10


def main() -> None:
    news: queue.SimpleQueue[object] = queue.SimpleQueue()

    def start(sounddevice: Any, device: int, rate: int, channels: int) -> tuple[Any, Mixer]:
        mixer, blocks = Mixer(rate, latency=LATENCY), 0

        def fill(output: Any, frames: int, *_: object) -> None:
            nonlocal blocks
            sound, reports = mixer.render(frames, time.monotonic())
            output[:] = sound[:, np.newaxis]
            for report in reports:
                news.put(report)
            if blocks % HEARTBEAT_BLOCKS == 0:
                news.put(Alive())
            blocks += 1

        # It stays open, playing silence, because HDMI and USB speakers swallow what follows a close.
        stream = sounddevice.OutputStream(
            rate, round(rate * BLOCK_SECONDS), device, channels, "float32", latency=LATENCY, callback=fill
        )
        stream.start()
        return stream, mixer

    with parent() as connection:
        (_stream, mixer), opened = wait_for_device("output", connection.recv(), start, connection.send)
        connection.send(opened)
        give_back_memory()
        threading.Thread(target=_forward, args=(news, connection), daemon=True).start()
        while True:
            mixer.obey(connection.recv())


def _forward(news: queue.SimpleQueue[object], connection: "Connection[Any, Any]") -> None:
    with contextlib.suppress(OSError):
        while True:
            connection.send(news.get())


if __name__ == "__main__":
    main()
