"""Child processes for everything that can hang or abort: PortAudio, the recognisers and espeak.

A child talks over a socket and exits when that closes, so none outlives a killed parent.
"""

import contextlib
import logging
import os
import queue
import select
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

log = logging.getLogger(__name__)

BACKLOG = 1000  # messages; a child this far behind has hung
RESTART_PAUSES = (0.1, 0.5, 1, 2, 5)  # seconds, as failures follow one another


class Child:
    """Runs `python -m module`, whose main calls `parent()`."""

    def __init__(self, module: str) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=None if log.isEnabledFor(logging.DEBUG) else subprocess.DEVNULL,
                env={name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"},
            )
        self.connection: Connection[Any, Any] = Connection(ours.detach())
        self._poller = select.poll()  # kept, since Connection.poll would make one for every block of sound
        self._poller.register(self.connection, select.POLLIN)

    def receive(self, patience: float | None) -> Any:
        """The next message. Raises OSError if the child has died or kept silent too long."""
        try:
            if self._poller.poll(None if patience is None else 1000 * patience):
                return self.connection.recv()
        except EOFError as error:
            raise OSError("it stopped") from error
        raise TimeoutError(f"it was silent for {patience} s")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextlib.contextmanager
def parent() -> Iterator["Connection[Any, Any]"]:
    """A child's end of the conversation."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    with contextlib.suppress(EOFError, ConnectionError):
        yield Connection(int(sys.argv[1]))
    os._exit(0)  # without waiting for native threads, which may be stuck


class Worker:
    """Keeps a child running, and never makes its owner wait."""

    def __init__(
        self,
        module: str,
        *,
        greeting: Callable[[], list[object]],
        on_message: Callable[[Any], None],
        on_lost: Callable[[str], None],
    ) -> None:
        self.patience: float | None = None  # how long a silence means that it has hung
        self._module, self._greeting, self._on_message, self._on_lost = module, greeting, on_message, on_lost
        self._outbox: queue.Queue[object] = queue.Queue(BACKLOG)
        self._child: Child | None = None
        self._failures = 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name=module, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, message: object) -> None:
        try:
            self._outbox.put_nowait(message)
        except queue.Full:
            self.restart()

    def restart(self) -> None:
        if self._child is not None:
            self._child.process.kill()

    def mark_healthy(self) -> None:
        self._failures = 0

    def stop(self) -> None:
        self._stopping.set()
        self.restart()
        self._thread.join(timeout=2)

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            try:
                self._converse()
            except OSError as error:
                if not self._stopping.is_set():
                    self._on_lost(str(error))
            self._stopping.wait(RESTART_PAUSES[min(self._failures, len(RESTART_PAUSES) - 1)])
            self._failures += 1

    def _converse(self) -> None:
        child = self._child = Child(self._module)
        outbox = self._outbox = queue.Queue(BACKLOG)
        sender = threading.Thread(target=_send_all, args=(self._greeting(), outbox, child), daemon=True)
        sender.start()
        try:
            while not self._stopping.is_set():
                self._on_message(child.receive(self.patience))
        finally:
            child.kill()
            with contextlib.suppress(queue.Full):
                outbox.put_nowait(None)
            sender.join()
            child.connection.close()


def _send_all(greeting: list[object], outbox: queue.Queue[object], child: Child) -> None:
    with contextlib.suppress(OSError):  # the supervisor sees the death too
        for message in greeting:
            child.connection.send(message)
        while (message := outbox.get()) is not None:
            child.connection.send(message)
