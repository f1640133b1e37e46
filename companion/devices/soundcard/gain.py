"""A microphone's own volume control, through ALSA's amixer."""

import re
import subprocess
from dataclasses import dataclass

from companion.devices.soundcard.choosing import card_of

PATIENCE = 5.0  # seconds
_CONTROL = re.compile(r"(?s)(?P<name>'[^\n]+',\d+)\n.*?Capture \d+ \[(?P<percent>\d+)%\](?P<rest>[^\n]*)")


@dataclass(frozen=True)
class Gain:
    mixer: str
    control: str
    percent: int  # on alsamixer's scale, on which amplitude goes roughly as the cube
    is_muted: bool

    def set(self, percent: int) -> bool:
        """Unmutes it too. Returns whether that worked."""
        unmute = ["cap"] if self.is_muted else []
        return bool(_amixer(self.mixer, "sset", self.control, "capture", f"{percent}%", *unmute))


def gain_of(microphone: str) -> Gain | None:
    """Return the control of the device that PortAudio calls this, if it has one."""
    card = card_of(microphone)
    mixer = f"hw:{card}" if card else microphone
    controls = map(_CONTROL.match, _amixer(mixer, "scontents").split("Simple mixer control "))
    gains = [Gain(mixer, each["name"], int(each["percent"]), "[off]" in each["rest"]) for each in controls if each]
    return min(gains, key=lambda gain: not gain.control.startswith(("'Capture'", "'Mic'")), default=None)


def _amixer(mixer: str, *arguments: str) -> str:
    """Return what it prints, which is nothing if it fails."""
    command = ["amixer", "--mapped-volume", f"--device={mixer}", *arguments]
    try:
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=True, timeout=PATIENCE
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return ""
