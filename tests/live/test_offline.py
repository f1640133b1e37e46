"""Nothing reaches for the network, and the service could not if it tried. No test here leaves this machine."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rig.box import PATIENCE, LiveBox
from tests.rig.shared import PROJECT
from tests.rig.voices import spoken

pytestmark = pytest.mark.slow

# Stops at the moment when onnxruntime would load, so it never runs with its telemetry on.
AT_LOADING = """
import os, runpy, sys

def watch(event, details):
    if event == "import" and details[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
exec(sys.argv[1])
import onnxruntime
"""
# Prints, for each place, whether it can have a socket of each family.
SEALED = """
import ctypes, subprocess, sys
from concurrent.futures import ThreadPoolExecutor

PROBE = '''
import socket
def can_have(family):
    try:
        socket.socket(family).close()
    except OSError:
        return False
    return True
print(*map(can_have, (socket.AF_UNIX, socket.AF_INET, socket.AF_INET6)), flush=True)
'''
with ThreadPoolExecutor(1) as old_thread:
    old_thread.submit(exec, PROBE, {}).result()
    from companion.live.process import give_up_network
    give_up_network()
    old_thread.submit(exec, PROBE, {}).result()
exec(PROBE)
subprocess.run([sys.executable, "-c", PROBE])
IO_URING_SETUP = 425  # on every architecture
print(ctypes.CDLL(None).syscall(IO_URING_SETUP, 1, ctypes.create_string_buffer(120)))
"""
LISTENING_ONLY = """
import socket
from companion.live.process import give_up_calling_out

give_up_calling_out()
ours = socket.create_server(("127.0.0.1", 0))
for attempt in (
    lambda: socket.create_server(("127.0.0.1", 0)),
    lambda: socket.socket().connect(ours.getsockname()),
    lambda: socket.socket().sendto(b"x", socket.MSG_FASTOPEN, ours.getsockname()),
    lambda: socket.socket().sendmsg([b"x"], [], socket.MSG_FASTOPEN, ours.getsockname()),
    lambda: socket.socket(type=socket.SOCK_DGRAM),
):
    try:
        attempt()
        print("allowed")
    except PermissionError:
        print("refused")
"""
HEAVY_SCRIPTS = [
    str(path.relative_to(PROJECT))
    for path in sorted((PROJECT / "scripts").rglob("*.py"))
    if path.parent.name not in ("train", "sentences")  # they need PyTorch, and have a test of their own
    and re.search(r"import .*(piper|onnx)|from \S*(piper|onnx|silero|moonshine|hearing|bench|rig)", path.read_text())
]


def python(*arguments, prefix=()):
    command = [*prefix, sys.executable, "-c", *arguments]
    result = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("inherited", [None, "0"])
@pytest.mark.parametrize(
    "module", ["companion.hearing.worker", "companion.voice.piper_voice", "companion.cli.diagnose"]
)
def test_telemetry_is_off_before_onnxruntime_loads(module, inherited, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    if inherited:
        monkeypatch.setenv("ORT_DISABLE_TELEMETRY", inherited)
    assert python(AT_LOADING, f"import {module}") == "1\n"


@pytest.mark.parametrize("script", HEAVY_SCRIPTS)
def test_no_script_loads_onnxruntime_first(script, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    assert python(AT_LOADING, f"runpy.run_path({script!r})") == "1\n"


@pytest.mark.parametrize("package", ["scripts.train", "scripts.sentences"])
def test_training_turns_telemetry_off_before_any_of_its_modules_loads(package, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    assert python(AT_LOADING, f"import {package}, onnxruntime") == "1\n"


class Watch:
    """A command's prefix, which puts it in an empty network namespace and notes the sockets of all its processes."""

    def __init__(self, log):
        self._log = log
        self.prefix = ["unshare", *["--map-current-user"] * (os.geteuid() != 0), "--net"]
        self.prefix += ["strace", "--daemonize", "--follow-forks", "--seccomp-bpf", "--string-limit=99"]
        self.prefix += ["--trace=socket,execve", f"--output={log}"]

    def families(self):
        return set(re.findall(r"socket\((\w+)", self._log.read_text()))

    def modules(self):
        return set(re.findall(r'"-m", "([\w.]+)"', self._log.read_text()))


@pytest.fixture
def watch(home):
    watch = Watch(home / "calls")
    trial = subprocess.run([*watch.prefix, "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"needs to make a network namespace, and to trace a process in it: {trial.stderr.strip()}")
    return watch


def test_the_watch_sees_a_socket_in_a_thread_of_a_child(watch):
    child = "import socket, threading; threading.Thread(target=socket.socket).start()"
    python(f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])", prefix=watch.prefix)
    assert "AF_INET" in watch.families()


def test_a_whole_game_opens_no_internet_socket_and_keeps_no_device_id(watch, room, home, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    (home / "deck.txt").write_text("CO")
    (settings := home / "settings.toml").write_text('[bomb]\ncards = 1\nfuse = "15-15"\n[house]\ndeck = "own"')
    command = [*watch.prefix, sys.executable, "-m", "companion"]
    with LiveBox("bomb", "--players", "Ann,Bob", "--settings", settings, command=command) as box:
        box.expect("waiting")
        box.type()
        box.expect("fuse_lit", card="CO", holder="Ann")
        for _ in range(3):  # as a player would, if the first saying is missed
            room.wait_for_a_lull(1)
            room.play(spoken("helicopter"))  # answers every face of the die, and sounds like no other word
            if box.next("accepted", patience=4):
                break
        assert [each["word"] for each in box.events("accepted")] == ["helicopter"]
        assert box.expect("won")["winner"] == "Ann"
        box.process.terminate()
        assert box.wait() == 0
    assert {"companion.hearing.worker", "companion.voice.espeak"} <= watch.modules()
    assert watch.families() == {"AF_UNIX"}
    assert not list(home.rglob("Microsoft"))


def test_giving_up_the_network_binds_old_threads_children_and_io_uring():
    before, *after, ring = python(SEALED).splitlines()
    assert before.startswith("True True")
    assert after == ["True False False"] * 3
    assert ring == "-1"


def filters(pid):
    """How many seccomp filters each of its threads has."""
    statuses = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
    return {int(re.search(r"Seccomp_filters:\s*(\d+)", status)[1]) for status in statuses}


@pytest.mark.parametrize("address", ["", "no such place", "127.0.0.1:{port}"])
def test_headless_every_process_is_sealed_whether_or_not_the_screens_are_on(address, home, port):
    address = address.format(port=port)
    (settings := home / "settings.toml").write_text(f'[screen]\naddress = "{address}"')
    (ours,) = filters(os.getpid())
    with LiveBox("bomb", "--players", "Ann,Bob", "--headless", "--settings", settings) as box:
        box.expect("waiting")
        assert box.children("companion.hearing.worker")
        assert box.children("companion.live.broker")
        assert all(filters(pid) == {ours + 1} for pid in (box.process.pid, *box.children()))


def test_headless_it_has_no_internet_socket_until_the_screens_are_asked_for(watch):
    with LiveBox("--headless", command=[*watch.prefix, sys.executable, "-m", "companion"]) as box:
        box.type("turn on the screens")
        box.expect("asked", intents=["yes", "no"])
        assert watch.families() == {"AF_UNIX"}
        box.type("yes")
        box.expect("screen", on=True)
        assert watch.families() == {"AF_UNIX", "AF_INET"}


def test_the_broker_can_listen_but_reach_nobody():
    assert python(LISTENING_ONLY).split() == ["allowed"] + ["refused"] * 4
