"""A card is prepared, and its installer is run with a stand-in for setup."""

import os
import subprocess
import sys
import tarfile

import pytest

from hardware import prepare_card
from tests.rig.shared import PROJECT

INSTALLED = (False, "Installed. The box is ready to play.\n")
FROM_IMAGER = {
    "config.txt": "[all]\n",
    "meta-data": "instance-id: a\n",
    "user-data": "#cloud-config\nhostname: pi\n",
}


def prepare(card):
    command = [sys.executable, "-I", "-S", PROJECT / "hardware/prepare_card.py", card]  # with no packages
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def card(home):
    (card := home / "bootfs").mkdir()
    for name, text in FROM_IMAGER.items():
        (card / name).write_text(text)
    return card


@pytest.mark.slow
def test_the_project_is_added_and_what_imager_wrote_is_kept(card):
    assert [prepare(card).returncode for _ in range(2)] == [0, 0]
    assert {name: (card / name).read_text() for name in FROM_IMAGER} == FROM_IMAGER
    assert (card / "vendor-data").read_text().startswith("#cloud-boothook\n")
    with tarfile.open(card / "companion/project.tar.gz") as archive:
        assert archive.getmember("setup.sh").mode == 0o755
        assert "companion/hearing/encoder.onnx" in archive.getnames()
        assert not [name for name in archive.getnames() if "__pycache__" in name or ".venv" in name]


@pytest.mark.parametrize(
    ("missing", "added", "cause"),
    [
        ("config.txt", "other", "bootfs"),
        ("meta-data", "other", "Trixie"),
        ("user-data", "vendor-data", "be lost"),
    ],
)
def test_the_wrong_drive_or_card_is_refused_and_left_alone(card, missing, added, cause):
    (card / missing).rename(card / added)
    before = sorted(card.iterdir())
    result = prepare(card)
    assert (result.returncode, sorted(card.iterdir())) == (2, before)
    assert cause in result.stderr


@pytest.fixture
def pi(home, card, monkeypatch):
    return Pi(home, card, monkeypatch)


class Pi:
    """The real hook and installer, on a card whose project is only a setup script."""

    def __init__(self, home, card, monkeypatch):
        self._home, self._card = home, card
        monkeypatch.setattr(prepare_card, "PROJECT", home)
        monkeypatch.setattr(prepare_card, "FOR_PIP", ())
        monkeypatch.setattr(prepare_card, "FOR_SETUP", ("setup.sh",))
        installer = f'[ "$1" != start ] || exec bash {card}/companion/install.sh'
        for name, script in (("systemctl", installer), ("cp", "true"), ("dpkg", "true"), ("sync", "true")):
            self._write(name, script)

    def prepare(self, setup):
        self._write("setup.sh", f"echo >>{self._home}/runs; {setup}")
        prepare_card.prepare(self._card)

    def boot(self):
        """Returns whether systemd would try again, and what was left for a parent to read."""
        hook = (self._card / "vendor-data").read_text().replace("/boot/firmware", str(self._card))
        environment = {"STATE_DIRECTORY": str(self._home / "state"), "PATH": f"{self._home}:{os.environ['PATH']}"}
        status = subprocess.run(["sh", "-c", hook], env=environment, capture_output=True).returncode
        return status != 0, (self._card / "companion/status.txt").read_text()

    @property
    def runs_of_setup(self):
        return len((self._home / "runs").read_text())

    def _write(self, name, script):
        (self._home / name).write_text(f"#!/bin/sh\n{script}\n")
        (self._home / name).chmod(0o755)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("Temporary failure resolving a host", "could not reach the internet"),
        ("OSError: No space left on device", "The card is full"),
        ("setup: a 64-bit system is needed", "a 64-bit system is needed"),
    ],
)
def test_a_failure_leaves_its_reason_on_the_card_and_is_tried_again(pi, home, error, cause):
    pi.prepare(f"echo '{error}' >&2; test -e {home}/mended")
    for _ in range(6):
        will_try_again, told = pi.boot()
        assert will_try_again
        assert cause in told
    (home / "mended").touch()
    assert pi.boot() == INSTALLED


def test_it_installs_once_and_upgrades_once_when_the_card_is_prepared_again(pi, home):
    for release in ("old", "new"):
        pi.prepare(f"echo {release} >>{home}/releases")
        assert [pi.boot(), pi.boot()] == [INSTALLED, INSTALLED]
    assert (home / "releases").read_text() == "old\nnew\n"


def test_an_upgrade_that_keeps_failing_is_given_up_until_the_card_is_prepared_again(pi):
    pi.prepare("true")
    pi.boot()
    pi.prepare("echo 'Temporary failure resolving a host'; false")
    assert [pi.boot()[0] for _ in range(5)] == [True, True, True, True, False]
    _, told = pi.boot()
    assert told.startswith("Not upgraded")
    assert "could not reach the internet" in told
    assert pi.runs_of_setup == 1 + 5
    pi.prepare("true")
    assert pi.boot() == INSTALLED


def test_a_copy_that_was_cut_short_is_not_installed(pi, home, card):
    pi.prepare("true")
    (home / "setup.sh").unlink()
    with pytest.raises(FileNotFoundError):
        prepare_card.prepare(card)
    assert pi.boot() == (False, "Not started. Put this card in the Pi, and plug the Pi in.\n")
