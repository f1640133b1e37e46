"""What setup asks of a Pi, with stand-ins for the system's commands."""

import os
import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.rig.shared import PROJECT

# Each command that would change the system is only printed.
A_PI = r"""
source "$PROJECT/hardware/service.sh"
chips=$ROOT/dev gpio_rule=$ROOT/udev/gpio.rules journal=$ROOT/journal journal_settings=$ROOT/journald/ours.conf
is_raspberry_pi() { true; }
systemd_is_running() { true; }
as_root() { "$@"; }
groupadd() { echo groupadd "$@"; }
usermod() { echo usermod "$@"; }
udevadm() { echo udevadm "$@"; }
systemctl() { echo systemctl "$@"; }
journalctl() { echo journalctl "$@"; }
"""


@pytest.fixture
def on_a_pi(home):
    def run(script):
        environment = os.environ | {"PROJECT": str(PROJECT), "ROOT": str(home)}
        result = subprocess.run(["bash", "-c", A_PI + script], env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run


def requirements(python="3.11", machine="aarch64"):
    listed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    platform = {"python_version": python, "platform_machine": machine, "sys_platform": "linux"}
    wanted = [each for each in map(Requirement, listed) if not each.marker or each.marker.evaluate(platform)]
    return {each.name: each.specifier for each in wanted}


def test_setup_asks_for_no_package_that_plain_debian_lacks(on_a_pi):
    on_a_pi("""
        dpkg-query() { :; }
        apt-get() { :; }
        env() { [[ $* != *lgpio* ]]; }
        install_packages "${PLAY_PACKAGES[@]}"
    """)


def test_the_service_brings_the_mixer_and_a_local_name_to_plain_debian(on_a_pi):
    asked_for = on_a_pi("""
        exec 3>&1
        dpkg-query() { :; }
        apt-get() { :; }
        env() { echo "$@" >&3; }
        add_user() { exit; }
        install_service
    """)
    assert {"alsa-utils", "avahi-daemon"} <= set(asked_for.split())


@pytest.mark.parametrize(("python", "package"), [("3.11", "lgpio"), ("3.13", "adafruit-lgpio")])
def test_a_pi_gets_one_real_lgpio_from_pip(python, package):
    wanted = requirements(python)
    assert [name for name in wanted if "lgpio" in name] == [package]
    assert "0.0.0.2" not in wanted[package], "that release is empty"
    assert package not in requirements(python, machine="x86_64")


def test_the_onnxruntime_that_dies_on_a_pi_4_is_refused():
    assert "1.21.0" not in requirements()["onnxruntime"]


def test_a_new_environment_cannot_see_the_systems_numpy(on_a_pi, home):
    (python := home / "python").write_text('#!/bin/sh\necho "$@"')
    python.chmod(0o755)
    assert f"-m venv --clear {home}/venv" in on_a_pi('make_venv "$ROOT/venv" "$ROOT/python"')


def test_an_old_environment_stops_seeing_the_systems_numpy(on_a_pi, home):
    (home / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = true\n")
    on_a_pi('hide_system_packages "$ROOT"')
    assert (home / "pyvenv.cfg").read_text() == "home = /usr/bin\ninclude-system-site-packages = false\n"


def test_on_plain_debian_the_pins_are_opened_to_the_player(on_a_pi, home):
    done = on_a_pi("stat() { echo root; }; id() { echo ann audio; }; allow_pins ann")
    assert 'KERNEL=="gpiochip*", GROUP="gpio"' in (home / "udev/gpio.rules").read_text()
    assert "udevadm trigger" in done
    assert "usermod --append --groups gpio ann" in done


def test_on_raspberry_pi_os_the_pins_need_nothing(on_a_pi, home):
    assert on_a_pi("stat() { echo gpio; }; id() { echo ann gpio; }; allow_pins ann") == ""
    assert not (home / "udev").exists()


@pytest.mark.parametrize(
    ("settings", "has_folder", "is_changed"),
    [
        ("#Storage=auto\nStorage=volatile", True, True),
        ("#Storage=auto", False, True),
        ("#Storage=auto", True, False),
        ("Storage=volatile\nStorage=persistent", True, False),
    ],
)
def test_a_log_in_memory_moves_to_disk_and_one_on_disk_is_left_alone(on_a_pi, home, settings, has_folder, is_changed):
    if has_folder:
        (home / "journal").mkdir()
    done = on_a_pi(f"systemd-analyze() {{ echo '{settings}'; }}; keep_log_on_disk")
    assert (home / "journald/ours.conf").exists() == ("journalctl --flush" in done) == is_changed
