"""Standard input as a button and a voice: Enter presses, "/hold" holds, and other lines count as said."""

import contextlib
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator

from companion.messages.inputs import Hold, Input, Press, Typed

LONGEST_LINE = 200  # bytes; the rest is dropped


def input_for(line: str, at: float) -> Input:
    text = line.strip("\N{BYTE ORDER MARK} \t\r")
    if not text:
        return Press(at)
    return Hold(at) if text.lower() == "/hold" else Typed(at, text)


def read_keyboard(post: Callable[[Input], None]) -> None:
    def read() -> None:
        with contextlib.suppress(OSError):  # there may be no standard input at all
            for line in _lines():
                post(input_for(line.decode(errors="replace"), time.monotonic()))

    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or a background job would be stopped for reading
    threading.Thread(target=read, name="keyboard", daemon=True).start()


def _lines() -> Iterator[bytes]:
    # Not sys.stdin, whose lock would stall the interpreter's exit.
    unfinished = b""
    while data := os.read(0, 4096):
        *lines, unfinished = (line[:LONGEST_LINE] for line in (unfinished + data).split(b"\n"))
        yield from lines
    if unfinished:
        yield unfinished
