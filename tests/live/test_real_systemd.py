"""The last commit, installed by `./setup.sh service` under a real systemd in namespaces of its own."""

import os
import subprocess
import tempfile

import pytest

from tests.rig.shared import PROJECT, shared

pytestmark = pytest.mark.slow

# Says how many seccomp filters the service has beyond its unit's, which a process started by that unit shows.
ADDED_FILTERS = """
count() { awk '/^Seccomp_filters/ { print $2 }' "$1"; }
echo $(($(count /proc/$(systemctl show -P MainPID companion)/status) - $(count /run/companion/status)))
"""
AN_OWNER = """
import os, time
from concurrent.futures import ThreadPoolExecutor
import requests

def wait_until(is_ready, doing=lambda: None):
    for _ in range(60):
        if is_ready():
            return
        doing()
        time.sleep(1)
    raise TimeoutError

phone, box, keys = requests.Session(), "http://127.0.0.1:8080", open("/run/keys", "w", buffering=1)
phone.trust_env = False
phone.post(f"{box}/join", json={}).raise_for_status()
unlocking = ThreadPoolExecutor().submit(phone.post, f"{box}/owner/unlock", json={})
wait_until(unlocking.done, lambda: print(file=keys))
phone.post(f"{box}/owner/setting", json={"key": "voice.volume", "value": "3"}).raise_for_status()
backup = phone.get(f"{box}/owner/backup").content
phone.post(f"{box}/owner/setting", json={"key": "voice.volume", "value": "9"}).raise_for_status()
phone.post(f"{box}/owner/restore", backup, headers={"Content-Type": "application/zip"}).raise_for_status()
print("turn on the screens", "yes", sep="\\n", file=keys)
wait_until(lambda: os.path.exists("/var/lib/companion/screens.json"))
assert requests.post(f"{box}/join", json={}, proxies={"http": ""}).status_code == 401
"""
# As on Raspberry Pi OS.
JOURNAL_IN_MEMORY = """
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf
systemctl restart systemd-journald
"""


@pytest.fixture(scope="module")
def machine():
    script = shared("scripts/real-systemd.sh")
    if os.geteuid() or subprocess.run(["unshare", "-mpfniuC", "true"], capture_output=True).returncode:
        pytest.skip("needs root, and leave to make namespaces")
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PROJECT": str(PROJECT), "W": folder}

        def run(*arguments, check=True):
            result = subprocess.run([script, *arguments], env=environment, capture_output=True, text=True, timeout=900)
            assert not (check and result.returncode), result.stdout + result.stderr[-3000:]
            return result.stdout.strip()

        try:
            run("up")
            run("in", "bash", "-ec", JOURNAL_IN_MEMORY)
            run("install")
            yield run
        finally:
            run("down", check=False)


@pytest.fixture
def box(machine):
    def installed(commands):
        return machine("in", "bash", "-ec", commands)

    yield installed
    installed("rm -rf /etc/companion/settings.toml /run/systemd/system/companion.service.d; systemctl daemon-reload")


def restart_with(box, lines):
    box(f"""
        mkdir -p /run/systemd/system/companion.service.d
        printf '[Service]\n{lines}\n' >/run/systemd/system/companion.service.d/test.conf
        systemctl daemon-reload
        systemctl restart companion || true
    """)


def test_the_log_outlasts_an_unplug(machine, box):
    run_id = box("systemctl restart companion; systemctl show -P InvocationID companion")
    machine("powercut")
    machine("boot")
    assert "speaker" in box(f"journalctl --unit companion _SYSTEMD_INVOCATION_ID={run_id}")
    assert "max 64.0M" in box("journalctl --unit systemd-journald")


def test_the_local_name_is_announced_after_a_restart(machine, box):
    machine("powercut")
    machine("boot")
    assert box("systemctl is-active avahi-daemon") == "active"


def test_the_sealed_service_can_still_serve_the_screens(box):
    box("""printf '[screen]\naddress = "8080"' >/etc/companion/settings.toml""")
    restart_with(box, "ExecStartPre=cp /proc/self/status /run/companion/status")
    assert box(ADDED_FILTERS) == "1"
    assert " 200 " in box(
        r"exec 3<>/dev/tcp/127.0.0.1/8080; printf 'GET / HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3; head -1 <&3"
    )


def test_under_the_unit_a_phone_changes_a_setting_and_restores_and_the_screens_go_on_the_network(box):
    box("""
        printf '[screen]\naddress = "8080"' >/etc/companion/settings.toml
        rm -f /run/keys; mkfifo /run/keys
    """)
    restart_with(box, "StandardInput=file:/run/keys\nStandardOutput=file:/run/keys")  # or opening it would block
    box(f"/opt/companion/current/bin/python - <<'END'\n{AN_OWNER}\nEND")
    assert "volume = 3" in box("cat /etc/companion/settings.toml")
    assert '"screens":"on"' in box("cat /var/lib/companion/screens.json; rm /var/lib/companion/screens.json")


def test_a_sound_card_is_allowed_whether_or_not_alsa_had_loaded(box):
    # Numbers that no driver answers to, so "no such device" means that the sandbox let it through.
    box("mknod -m 666 /dev/late-card c 116 255; mknod -m 666 /dev/other c 60 255")
    restart_with(box, 'ExecStartPre=-sh -c "cat /dev/late-card /dev/other 2>/run/companion/errors"')
    card, other = box("cat /run/companion/errors").splitlines()
    assert "No such device" in card
    assert "not permitted" in other


def test_doctor_runs_while_the_service_is_crash_looping(box):
    restart_with(box, 'ExecStart=\nExecStart=flock /var/lib/companion sh -c "sleep 2; false"\nRestartSec=0')
    assert box("systemctl show -P ActiveState companion") != "active"
    assert "loads, and is in use" in box("companion doctor 2>&1 || true")
    assert box("systemctl list-jobs; systemctl show -P SubState companion") != "No jobs running.\ndead"


def test_a_release_that_never_becomes_ready_is_rolled_back(box):
    box("""
        cd /opt/companion
        mkdir -p release-bad/bin
        ln -s /bin/false release-bad/bin/companion
        cp current/companion.* release-bad
        echo '# bad' | tee -a release-bad/companion.*
        ln -s "$PWD/release-bad" previous
    """)
    said = box("/srv/checkout/setup.sh service rollback 2>&1 || true")
    assert said.endswith("FAILED: the release that you had is back.")
    assert box("systemctl is-active companion") == "active"
    assert "# bad" not in box("systemctl cat companion; cat /usr/local/bin/companion")
