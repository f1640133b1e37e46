"""The processor time and memory of this process and its children together."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# Places in /proc/PID/stat, counted from after the program's name.
PARENT = 1
TICKS = slice(11, 15)  # its own, and those of children that have ended


class LoadMeter:
    def __init__(self) -> None:
        self._began, self._used = time.monotonic(), processor_seconds()

    def cores(self) -> float:
        """Return how many cores have been busy, on average, since the meter was made."""
        return (processor_seconds() - self._used) / (time.monotonic() - self._began)


def megabytes() -> float:
    """Return the memory in use, with shared pages counted once."""
    kilobytes = 0
    for folder, _ in _our_processes():
        with suppress(OSError):  # it has just ended
            kilobytes += sum(map(int, re.findall(r"\nPss:\s*(\d+)", (folder / "smaps_rollup").read_text())))
    return kilobytes / 1024


def processor_seconds() -> float:
    ticks = sum(int(count) for _, stat in _our_processes() for count in stat[TICKS])
    return ticks / os.sysconf("SC_CLK_TCK")


def _our_processes() -> Iterator[tuple[Path, list[str]]]:
    us = str(os.getpid())
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            stat = (folder / "stat").read_text(errors="replace").rpartition(")")[2].split()
            if us in (folder.name, stat[PARENT]):
                yield folder, stat
