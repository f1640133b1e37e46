"""Telling systemd that we are ready, and still alive."""

import contextlib
import math
import os
import socket
import time


def is_service() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Watchdog:
    """Fed by the main loop itself, so that a stuck loop is restarted."""

    def __init__(self) -> None:
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._period = int(microseconds) / 4e6 if microseconds.isdecimal() else math.inf
        self.wake_at = time.monotonic() + self._period

    def feed(self) -> None:
        if time.monotonic() >= self.wake_at:
            self.wake_at = time.monotonic() + self._period
            notify("WATCHDOG=1")
