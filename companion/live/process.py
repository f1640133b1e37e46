"""What the running box asks of the operating system: a lock, no network, and systemd's watchdog."""

import errno
import fcntl
import math
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.support.errors import UserError


@contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    """Keep a second copy of the program from fighting this one for the saved game and the devices."""
    # The folder itself is locked, which works on a full or read-only disk and leaves nothing stale behind.
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"the companion is already running (it holds {folder}); stop that copy first") from None
        except OSError:
            pass  # with no folder there is no game to fight over, and the store will warn
        yield


def give_up_network() -> None:
    """Limit this process, its threads and its children to Unix sockets, for good."""
    with _forbidding() as (seccomp, rules):
        rules.add_rule(seccomp.ERRNO(errno.EAFNOSUPPORT), "socket", seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))


def give_up_calling_out() -> None:
    """Leave this process able to make a socket that listens, but not to reach anyone or take a call, for good."""
    with _forbidding() as (seccomp, rules):
        refuse = seccomp.ERRNO(errno.EPERM)
        for call in ("connect", "accept", "accept4", "sendto", "sendmmsg", "execve", "execveat"):
            rules.add_rule(refuse, call)
        # Handing a socket over takes sendmsg, with which a datagram or a fast open could leave.
        rules.add_rule(refuse, "socket", seccomp.Arg(1, seccomp.NE, socket.SOCK_STREAM | socket.SOCK_CLOEXEC))
        rules.add_rule(refuse, "sendmsg", seccomp.Arg(2, seccomp.NE, 0))


@contextmanager
def _forbidding() -> Iterator[tuple[Any, Any]]:
    try:
        import pyseccomp as seccomp  # here, because the import itself fails without libseccomp

        rules = seccomp.SyscallFilter(seccomp.ALLOW)
        rules.set_attr(seccomp.Attr.CTL_TSYNC, 1)  # threads that already exist, too
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "io_uring_setup")  # a ring makes sockets without any of the calls
        yield seccomp, rules
        rules.load()
    except (OSError, RuntimeError) as error:
        raise UserError(f"the network cannot be shut off, which needs libseccomp: {error}") from error


def is_service() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify_systemd(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Watchdog:
    """Tells systemd that we are alive. The main loop itself feeds it, so that a stuck loop is restarted."""

    def __init__(self) -> None:
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._period = int(microseconds) / 4e6 if microseconds.isdecimal() else math.inf
        self.wake_at = time.monotonic() + self._period

    def feed(self) -> None:
        if time.monotonic() >= self.wake_at:
            self.wake_at = time.monotonic() + self._period
            notify_systemd("WATCHDOG=1")
