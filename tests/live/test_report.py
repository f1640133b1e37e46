"""`report`, and the measures that it is made of."""

import platform
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from companion import __version__
from companion.diagnostics import doctor, machine, speed, usage
from companion.family.store import Store
from companion.messages.records import Person
from companion.settings.file import settings_file, store
from companion.support.paths import state_folder

PARTS = ("settings", "storage", "moonshine", "vosk", "voice", "speaker", "microphone", "button", "buzzer")


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(speed, "WORDS", speed.WORDS[:3])
    monkeypatch.setattr(speed, "TALK", speed.TALK[:1])
    monkeypatch.setattr(speed, "QUIET_SECONDS", 1)
    monkeypatch.setattr(doctor, "LISTEN_SECONDS", 0.5)
    monkeypatch.setattr(doctor, "BUTTON_SECONDS", 0.1)


def rows(report):
    return {line[:13].strip(): line[13:] for line in report.splitlines() if line}


def faults(report):
    return [part for part in PARTS if rows(report)[part].startswith("FAULT")]


@pytest.fixture(autouse=True)
def owner(monkeypatch):
    monkeypatch.setenv("LOGNAME", "Wilhelmina")
    monkeypatch.setenv("USER", "Wilhelmina")
    monkeypatch.setattr(socket, "gethostname", lambda: "Thistledown")
    monkeypatch.setattr(platform, "node", lambda: "Thistledown")


def leaks(cli, private):
    """Returns the report, and whatever it gave away: of the owner, or of the things that `doctor` does show."""
    shown_by_doctor = "".join(cli("doctor")[1:]).lower()
    assert [text for text in private if text.lower() not in shown_by_doctor] == []
    status, report, errors = cli("report")
    assert status == 0
    printed = (report + errors).lower()
    return report, [text for text in (*private, "Wilhelmina", "Thistledown") if text.lower() in printed]


@pytest.mark.slow
def test_it_measures_a_box_at_which_nobody_answers_and_names_nothing(cli, room, home, briefly):
    devices = Path(room.environment["ALSA_CONFIG_PATH"])
    devices.write_text(
        devices.read_text() + "pcm.Ottilies_headset { type pulse; device room.monitor; hint.description mine }\n"
    )
    store(settings_file(), {"table.players": "Ann, Bob", "house.child": "Barnaby", "hearing.microphone": "Ottilies"})
    (settings_file().parent / "deck.txt").write_text("Grumpkin\n")
    Store(state_folder()).save([Person("zebedee", "Zebedee")])

    report, leaked = leaks(cli, ["Ottilies", "Barnaby", "Grumpkin", str(home)])

    assert leaked == []
    assert "Zebedee" not in report
    assert faults(report) == ["microphone"]
    assert rows(report)["release"] == __version__
    assert re.fullmatch(r"median [\d.]+ s, longest [\d.]+ s, .*; [1-3] of 3 words passed", rows(report)["wait"])
    assert re.fullmatch(r"median [\d.]+ s, .* espeak-ng .*", rows(report)["phrase"])
    assert re.fullmatch(r"\d+% of a core in silence, \d+% in a round, [1-9]\d*% in unbroken talk", rows(report)["load"])
    assert int(rows(report)["memory used"].removesuffix(" MB")) > 100


@pytest.mark.slow
def test_a_box_with_every_fault_gets_a_report_that_quotes_no_error(cli, home, monkeypatch, briefly):
    private = {
        "voice.name": "Ottilie.onnx",
        "hearing.model": "Barnaby",
        "voice.speaker": "Zebedee",
        "bomb.cards": "Philippa",
    }
    store(settings_file(), private)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")

    report, leaked = leaks(cli, [*private.values(), str(home)])

    assert leaked == []
    assert faults(report) == ["settings", "moonshine", "voice", "speaker", "microphone", "button"]
    assert rows(report)["wait"].startswith("not measured")
    assert "espeak-ng" in rows(report)["phrase"]


@pytest.fixture
def files(home, monkeypatch):
    monkeypatch.setattr(machine, "ROOT", home)

    def write(name, text):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
        (home / name).chmod(0o755)

    return write


def test_a_pi_is_described_without_its_serial_number_or_its_kernels_builder(files, monkeypatch):
    files("sys/firmware/devicetree/base/model", "Raspberry Pi 4 Model B Rev 1.4\0")
    files("proc/cpuinfo", "model name\t: ARMv8\nSerial\t\t: 10000000abcdef01\n")
    files("proc/meminfo", "MemTotal:         928768 kB\nMemFree:          1024 kB\n")
    files("sys/class/thermal/thermal_zone0/temp", "61835\n")
    files("etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\n')
    monkeypatch.setattr(platform, "release", lambda: "6.12.47-ottilie+")
    assert re.fullmatch(r"Raspberry Pi 4 Model B Rev 1\.4, \w+ cores?", machine.model())
    assert machine.system().startswith("Debian GNU/Linux 13 (trixie), Linux 6.12.47, ")
    assert (machine.memory(), machine.temperature()) == ("907 MB", "62 C")


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ("throttled=0x0", "now: none; since power-on: none"),
        ("throttled=0xd0008", "now: too hot; since power-on: low voltage, throttled, too hot"),
        ("Cannot open device file: /dev/vcio", machine.UNKNOWN),
    ],
)
def test_throttling_is_put_into_words(files, home, monkeypatch, reply, told):
    files("vcgencmd", f"#!/bin/sh\necho '{reply}'\n")
    monkeypatch.setenv("PATH", str(home))
    assert machine.throttling() == told


def test_what_a_machine_does_not_tell_is_said_to_be_unknown(files, home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert {machine.memory(), machine.temperature(), machine.throttling()} == {machine.UNKNOWN}


def test_a_childs_memory_and_work_are_counted():
    work = "import time\nheld = b'x' * 200_000_000\nwhile time.process_time() < 1: pass\nprint(flush=True); input()"
    seconds, megabytes = usage.processor_seconds(), usage.megabytes()
    with subprocess.Popen([sys.executable, "-c", work], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        while_it_lives = usage.processor_seconds() - seconds, usage.megabytes() - megabytes
        child.communicate(b"\n")
    assert while_it_lives[0] > 0.9
    assert while_it_lives[1] > 100
    assert usage.processor_seconds() - seconds > 0.9
