import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rig.box import PATIENCE, LiveBox
from tests.rig.shared import PROJECT

pytestmark = pytest.mark.slow

UNIT = PROJECT / "hardware" / "companion.service"


def analyse(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_the_unit_is_valid(tmp_path):
    installed = str(Path(sys.executable).with_name("companion"))
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/companion/current/bin/companion", installed))
    result = analyse("verify", unit)
    assert result.returncode == 0
    assert UNIT.name not in result.stderr


def test_the_unit_is_confined():
    report = analyse("security", "--offline=true", UNIT).stdout
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 3.0


@pytest.fixture
def systemd(tmp_path_factory, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(address := str(tmp_path_factory.mktemp("n") / "s"))
        manager.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        monkeypatch.setenv("WATCHDOG_USEC", "800000")
        yield lambda: manager.recv(100).decode()


def test_it_reports_ready_feeds_the_watchdog_and_stops_cleanly(systemd):
    with LiveBox(environment={"JOURNAL_STREAM": "1:1"}) as box:
        assert [systemd() for _ in range(4)] == ["READY=1", *["WATCHDOG=1"] * 3]
        children = box.children()
        box.process.terminate()
        assert box.wait() == 0
        assert "STOPPING=1" in iter(systemd, None)
        assert children
        assert not [pid for pid in children if Path(f"/proc/{pid}").exists()]
        assert "<4>no microphone" in box.errors


def test_headless_it_speaks_of_bad_settings_and_plays_on(systemd, home):
    settings = home / "mine.toml"
    settings.write_text('[bomb]\ncards = 1\nfuse = "1-1"\nno_derivative = true\n[hearing]\nmodel = "gone"')
    with LiveBox("bomb", "--players", "Ann,Bob", "--settings", settings) as box:
        box.expect("device", device="settings", working=False)
        box.expect("waiting")
        box.type()
        assert box.expect("won")["winner"] == "Bob"
        assert "did you mean no_derivatives?" in box.errors
        assert "no such model folder" in box.errors


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_the_buzzer_is_silent_after_a_stop_in_mid_sound(stop):
    with LiveBox("bomb", "--players", "Ann,Bob", wired=True) as box:
        box.expect("waiting")  # with no speaker, the buzzer is now sounding its long code
        box.wait_for_buzzer()
        box.process.send_signal(stop)
        assert box.wait() == 0
        assert not box.buzzer[-1][1]
        assert "Traceback" not in box.errors


def test_a_second_copy_is_refused_and_the_first_plays_on():
    with LiveBox("bomb", "--players", "Ann,Bob") as first:
        first.expect("waiting")
        with LiveBox() as second:
            assert second.wait() == 2
            assert second.errors.startswith("companion: the companion is already running")
        first.type()
        first.expect("fuse_lit")
