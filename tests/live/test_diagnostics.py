"""`doctor` and `calibrate`, in the virtual room."""

import subprocess
import sys

import pytest

from companion.hearing.engine import EngineName
from companion.settings.file import load, settings_file, store
from tests.rig.real_time import start_apart
from tests.rig.shared import vosk_model
from tests.rig.voices import spoken

pytestmark = pytest.mark.slow


def converse(command, reply):
    """Runs a command, letting `reply` see each line. Returns its status and all that it printed."""
    lines = []
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with start_apart([sys.executable, "-m", "companion", command], **how) as process:
        for line in process.stdout:
            lines.append(line)
            reply(line.strip())
    return process.returncode, "".join(lines)


def test_doctor_passes_a_sound_box(room):
    def reply(line):
        if line.startswith("Say a few words"):
            room.play(spoken("here are a few words for you to hear"))

    status, report = converse("doctor", reply)
    assert status == 0, report
    assert "ok    microphone  [#####" in report


def test_doctor_names_each_fault_and_its_cure(monkeypatch):
    store(settings_file(), {"voice.name": "no-such-voice", "hearing.model": "gone", "bomb.card": "3"})
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    status, report = converse("doctor", lambda _: None)
    faults = [line.split()[1] for line in report.splitlines() if line.startswith("FAULT")]
    assert (status, faults) == (1, ["settings", "moonshine", "voice", "speaker", "microphone", "button"])
    assert "between GPIO 17 and ground" in report.splitlines()[-1]


def say_when_asked(room, gain):
    def reply(line):
        if line.startswith("Say: "):
            room.play_in_a_lull(gain * spoken(line.removeprefix("Say: ")))

    return reply


def test_calibrate_scores_both_engines_and_saves_the_better(room):
    store(settings_file(), {"hearing.engine": "vosk", "hearing.model": str(vosk_model()), "bomb.cards": "5"})
    status, report = converse("calibrate", say_when_asked(room, 1))
    assert status == 0, report
    right = {line.split(":")[0]: int(line.split()[1]) for line in report.splitlines() if " right, " in line}
    settings, mistakes = load(settings_file())
    assert right.keys() == {"moonshine", "vosk"}
    assert right[settings.engine.value] == max(right.values()) >= 10
    assert (settings.model is None) == (settings.engine is EngineName.MOONSHINE)
    assert (settings.options.cards, mistakes) == (5, [])


def test_calibrate_changes_nothing_without_a_microphone(cli):
    status, _, error = cli("calibrate")
    assert (status, "there is no microphone" in error, settings_file().exists()) == (2, True, False)


@pytest.mark.parametrize(("gain", "complaint"), [(0.005, "too quiet"), (2.5, "too loud")])
def test_a_bad_level_is_refused(gain, complaint):
    from companion.diagnostics.calibration import check_level
    from companion.support.errors import UserError

    with pytest.raises(UserError, match=complaint):
        check_level([gain * spoken("window")])
