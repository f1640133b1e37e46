"""A virtual room: real PortAudio over a private PulseAudio, with the speaker looped into the microphone."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from companion.support.audio import RATE
from tests.rig.real_time import start_apart
from tests.rig.waiting import PATIENCE, wait_until

_DEVICES = {"mic": "room.monitor", "speaker": "spk"}
_FORMAT = ("--latency-msec=100", f"--rate={RATE}", "--channels=1", "--format=float32le")
_FRAME = 0.05  # seconds; a tick fills less than half of one
_AUDIBLE = 1e-3


class Room:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="room")  # short, since it holds a socket
        folder = Path(self._folder.name)
        lines = [f'pcm.{n} {{ type pulse; device {d}; hint.description "virtual {n}" }}' for n, d in _DEVICES.items()]
        lines.append("pcm.default { type asym; capture.pcm mic; playback.pcm speaker }")
        lines += [f"ctl.{name} {{ type pulse; source room.monitor; sink spk }}" for name in ("default", *_DEVICES)]
        (folder / "asound.conf").write_text("\n".join(lines) + "\n")
        self.environment = {"PULSE_SERVER": f"unix:{folder}/native", "ALSA_CONFIG_PATH": f"{folder}/asound.conf"}
        private = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self._environment = {"PATH": os.environ["PATH"], **self.environment, **private}
        self._server = None

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    def plug_in(self):
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm --realtime=no"
        modules = [
            "module-null-sink sink_name=room rate=48000 channels=1 norewinds=1",
            # Not a loopback, whose buffer runs dry on a busy machine and tears the echo as no real room can.
            "module-remap-sink sink_name=spk master=room",
            f"module-native-protocol-unix socket={self._folder.name}/native auth-anonymous=1",
        ]
        command = ["pulseaudio", *options.split(), "--high-priority=no", *(f"--load={m}" for m in modules)]
        self._server = start_apart(command, env=self._environment, stderr=subprocess.DEVNULL)
        wait_until(lambda: not subprocess.run(["pactl", "info"], env=self._environment, capture_output=True).returncode)

    def unplug(self):
        self._server.kill()
        self._server.wait()

    def mute(self, is_muted):
        subprocess.run(
            ["pactl", "set-source-mute", "room.monitor", str(int(is_muted))], env=self._environment, check=True
        )

    def set_microphone_level(self, percent):
        subprocess.run(["pactl", "set-source-volume", "room.monitor", f"{percent}%"], env=self._environment, check=True)

    @property
    def microphone_level(self):
        said = subprocess.check_output(["pactl", "get-source-volume", "room.monitor"], env=self._environment, text=True)
        return int(re.search(r"(\d+)%", said)[1])

    def play(self, sound):
        """A player speaks. Returns when they have finished."""
        command = ["pacat", "-d", "room", *_FORMAT]
        subprocess.run(command, input=np.asarray(sound, "<f4").tobytes(), env=self._environment, check=True, timeout=60)

    def wait_for_a_lull(self, seconds=0.6):
        """Listens, as a player would, until the room has had nothing but ticks for that long."""
        command, quiet_frames = ["parec", "-d", "room.monitor", *_FORMAT], 0
        with subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE) as ear:
            try:
                for _ in range(round(PATIENCE / _FRAME)):
                    frame = np.frombuffer(ear.stdout.read(4 * round(_FRAME * RATE)), "<f4")
                    assert len(frame), "the room is unplugged"
                    quiet_frames = quiet_frames + 1 if np.median(np.abs(frame)) < _AUDIBLE else 0
                    if quiet_frames * _FRAME >= seconds:
                        return
            finally:
                ear.kill()
        raise TimeoutError("the room never fell quiet")

    def play_in_a_lull(self, sound):
        self.wait_for_a_lull()
        self.play(sound)
