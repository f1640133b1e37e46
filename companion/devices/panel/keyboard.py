"""Standard input as a button and a voice: Enter presses, "/hold" holds, and other lines count as said."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable

from companion.messages.inputs import Hold, Input, Press, Typed

LONGEST_LINE = 200  # bytes; the rest is dropped


def input_for(line: str, at: float) -> Input:
    text = line.strip("\N{BYTE ORDER MARK} \t\r\n")
    if not text:
        return Press(at)
    return Hold(at) if text.lower() == "/hold" else Typed(at, text)


def read_keyboard(post: Callable[[Input], None]) -> None:
    def read() -> None:
        # Not sys.stdin, whose lock would stall the interpreter's exit. There may be no standard input at all.
        with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
            starts_a_line = True
            while piece := keyboard.readline(LONGEST_LINE):
                if starts_a_line:
                    post(input_for(piece.decode(errors="replace"), time.monotonic()))
                starts_a_line = piece.endswith(b"\n")

    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or a background job would be stopped for reading
    threading.Thread(target=read, name="keyboard", daemon=True).start()
