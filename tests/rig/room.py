"""A virtual room: real PortAudio over a private PulseAudio, with the speaker looped into the microphone."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from companion.support.audio import RATE

_DEVICES = {"mic": "room.monitor", "speaker": "spk"}
_SINK = "module-null-sink sink_name={} rate=48000 channels=1 norewinds=1"


class Room:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="room")  # short, since it holds a socket
        folder = Path(self._folder.name)
        lines = [f'pcm.{n} {{ type pulse; device {d}; hint.description "virtual {n}" }}' for n, d in _DEVICES.items()]
        lines.append("pcm.default { type asym; capture.pcm mic; playback.pcm speaker }")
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
            _SINK.format("room"),
            _SINK.format("spk"),
            "module-loopback source=spk.monitor sink=room latency_msec=30 adjust_time=0",
            f"module-native-protocol-unix socket={self._folder.name}/native auth-anonymous=1",
        ]
        command = ["pulseaudio", *options.split(), "--high-priority=no", *(f"--load={m}" for m in modules)]
        self._server = subprocess.Popen(command, env=self._environment, stderr=subprocess.DEVNULL)
        for _ in range(400):
            if subprocess.run(["pactl", "info"], env=self._environment, capture_output=True).returncode == 0:
                return
            time.sleep(0.05)
        raise TimeoutError("PulseAudio did not start")

    def unplug(self):
        self._server.kill()
        self._server.wait()

    def mute(self, is_muted):
        subprocess.run(
            ["pactl", "set-source-mute", "room.monitor", str(int(is_muted))], env=self._environment, check=True
        )

    def play(self, sound):
        """A player speaks. Returns when they have finished."""
        command = ["pacat", "-d", "room", "--latency-msec=100", f"--rate={RATE}", "--channels=1", "--format=float32le"]
        subprocess.run(command, input=np.asarray(sound, "<f4").tobytes(), env=self._environment, check=True, timeout=60)
