"""What kind of machine this is, and how hot. Nothing here can tell one Pi from another of its model."""

import os
import platform
import re
import subprocess
from pathlib import Path

from companion.english.patterns import counted

ROOT = Path("/")
UNKNOWN = "cannot be read here"
TROUBLES = ("low voltage", "speed capped", "throttled", "too hot")  # the firmware's bits, from the lowest
EARLIER = 16  # the same bits, this much higher, stay set until the next boot


def model() -> str:
    board = _find("sys/firmware/devicetree/base/model", r"([^\0]+)")
    processor = _find("proc/cpuinfo", r"^model name\s*: (.+)")
    cores = counted(len(os.sched_getaffinity(0)), "core")
    return f"{board or processor or 'an unknown model'}, {cores}"


def system() -> str:
    name = _find("etc/os-release", r'^PRETTY_NAME="(.+)"') or "an unknown system"
    kernel = re.split(r"[^\d.]", platform.release())[0]  # whoever builds a kernel may put their name after that
    return f"{name}, Linux {kernel}, {platform.machine()}, Python {platform.python_version()}"


def memory() -> str:
    kilobytes = _find("proc/meminfo", r"^MemTotal:\s*(\d+)")
    return f"{int(kilobytes) // 1024} MB" if kilobytes else UNKNOWN


def temperature() -> str:
    thousandths = _find("sys/class/thermal/thermal_zone0/temp", r"(-?\d+)")
    return f"{int(thousandths) / 1000:.0f} C" if thousandths else UNKNOWN


def throttling() -> str:
    try:
        reply = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=10)
        bits = int(reply.stdout.removeprefix("throttled="), 16)
    except (OSError, subprocess.TimeoutExpired, ValueError):
        return UNKNOWN
    return f"now: {_troubles(bits)}; since power-on: {_troubles(bits >> EARLIER)}"


def _troubles(bits: int) -> str:
    return ", ".join(trouble for bit, trouble in enumerate(TROUBLES) if bits & (1 << bit)) or "none"


def _find(file: str, pattern: str) -> str:
    """Return the pattern's group in the file, or nothing."""
    try:
        found = re.search(pattern, (ROOT / file).read_text(errors="replace"), re.MULTILINE)
    except OSError:
        return ""
    return found[1].strip() if found else ""
