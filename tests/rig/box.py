"""A live box in its own process, watched through --events."""

import json
import os
import queue
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.rig.real_time import start_apart
from tests.rig.shared import PROJECT
from tests.rig.waiting import PATIENCE, wait_until


class LiveBox:
    """With `wired`, it has mock pins and rigged luck. Without, it is the plain command."""

    def __init__(self, *flags, wired=False, environment=None, command=(sys.executable, "-m", "companion"), cwd=PROJECT):
        self.seen, self.buzzer = [], []
        self._events, self._done = queue.SimpleQueue(), queue.SimpleQueue()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._wire, theirs = socket.socketpair()
        if wired:
            command = (sys.executable, "-m", "tests.rig.wired", str(theirs.fileno()))
        with theirs:
            self.process = start_apart(
                [*command, "play", "--events", *map(str, flags)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                pass_fds=[theirs.fileno()],
                cwd=cwd,
                env=os.environ | (environment or {}),
            )
        self._readers = [threading.Thread(target=read, daemon=True) for read in (self._read_events, self._read_wire)]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        """Returns the exit status, once all its output has been read."""
        status = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        return status

    @property
    def errors(self):
        return os.pread(self._errors.fileno(), 1 << 24, 0).decode()

    def next(self, *names, patience=PATIENCE):
        """The next event with any of these names, or None if there is none in time."""
        deadline = time.monotonic() + patience
        try:
            while (event := self._events.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                if event["event"] in names:
                    return event
        except queue.Empty:
            return None
        raise AssertionError(f"the box stopped while we waited for {names}:\n{self.errors}")

    def expect(self, name, **details):
        """Wait for this event, passing over others."""
        while (event := self.next(name)) is not None:
            if details.items() <= event.items():
                return event
        raise AssertionError(f"no {name} {details} among {self.seen[-20:]}\n{self.errors[-3000:]}")

    def events(self, name):
        return [event for event in self.seen if event["event"] == name]

    def type(self, line=""):
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()

    def deal_next(self, card, die, fuse):
        self._order("deal", card, die, fuse)

    def end_the_fuse(self):
        """With a long fuse and this, a test need neither race the bang nor wait for it."""
        self._order("end the fuse")

    def press(self):
        self._order("press")

    def hold(self):
        self._order("hold")

    def wait_for_buzzer(self):
        """Returns early in a long sound."""
        wait_until(lambda: self.buzzer and self.buzzer[-1][1] and time.monotonic() - self.buzzer[-1][0] > 0.2)

    def beeps(self):
        """When each sound of the buzzer began, and how long it lasted."""
        return [(on[0], off[0] - on[0]) for on, off in zip(self.buzzer[::2], self.buzzer[1::2], strict=False)]

    def children(self, module=""):
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        pids = [int(pid) for task in tasks for pid in task.read_text().split()]
        return [pid for pid in pids if module.encode() in Path(f"/proc/{pid}/cmdline").read_bytes()]

    def megabytes(self, kind="Rss"):
        """Of all its processes together."""
        rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (self.process.pid, *self.children()))
        return sum(int(rollup.partition(f"\n{kind}:")[2].split()[0]) for rollup in rollups) / 1024

    def processor_seconds(self):
        stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in (self.process.pid, *self.children()))
        return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    def _order(self, *order):
        self._wire.sendall(json.dumps(order).encode() + b"\n")
        self._done.get(timeout=PATIENCE)

    def _read_events(self):
        for line in self.process.stdout:
            if line.endswith(b"\n"):
                event = json.loads(line) | {"seen_at": time.monotonic()}
                self.seen.append(event)
                self._events.put(event)
        self._events.put(None)

    def _read_wire(self):
        for message in map(json.loads, self._wire.makefile()):
            if "done" in message:
                self._done.put(True)
            else:
                self.buzzer.append((message["at"], message["buzzer"]))
