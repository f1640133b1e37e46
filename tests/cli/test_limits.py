"""Files that are too big, empty or of the wrong kind get one line that names the cause."""

import json

import numpy as np
import pytest
import soundfile

from companion.support.audio import read_frames

LONG = "x" * 300


@pytest.fixture
def refusal(cli, home, monkeypatch):
    monkeypatch.chdir(home)

    def run(*arguments):
        status, output, error = cli(*arguments)
        assert (status, output, error.count("\n")) == (2, "", 1)
        return error

    return run


@pytest.mark.parametrize(
    "command",
    [
        "replay {}",
        "judge {}",
        "judge list.tsv",
        "judge --model {} list.tsv",
        "settings --settings {}",
        "play --settings {}/settings.toml",
        "play --voice {}.onnx",
        "demo --output {}/demo.wav",
        "demo --output {}.wav",
    ],
)
def test_a_name_too_long_for_the_system(refusal, home, command):
    (home / "list.tsv").write_text(f"audio\tcard\tdie\n{LONG}.wav\tIN\ttick\n")
    assert "File name too long" in refusal(*command.format(LONG).split())


@pytest.mark.parametrize(("rounds", "inputs", "said"), [(1, 50_000, "a"), (50, 1000, "a"), (1, 1, "a " * 100_000)])
def test_an_endless_scenario(refusal, home, rounds, inputs, said):
    script = [{"die": "tick", "card": "RIC", "fuse": 20, "inputs": [[1, said]] * inputs}] * rounds
    (home / "game.json").write_text(json.dumps({"game": "bomb", "players": ["A", "B"], "rounds": script}))
    assert "the limit of" in refusal("replay", "game.json")


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("memo.m4a", lambda path: path.write_bytes(b"\0\0\0\x20ftypM4A " + bytes(4000)), "use WAV, FLAC"),
        ("memo.raw", lambda path: path.write_bytes(b"12345678" * 500), "use WAV, FLAC"),
        ("nothing.wav", lambda path: path.touch(), "is empty"),
        ("header.wav", lambda path: soundfile.write(path, np.zeros(0), 16_000), "is empty"),
    ],
)
def test_a_recording_that_is_none(refusal, home, name, make, cause):
    make(home / name)
    (home / "list.tsv").write_text(f"audio\tcard\tdie\n{name}\tIN\ttick\n")
    assert cause in refusal("judge", "list.tsv")


@pytest.mark.parametrize("kind", ["wav", "flac", "ogg", "mp3", "aiff"])
def test_each_format_that_we_name_is_read_a_piece_at_a_time(home, kind):
    soundfile.write(home / f"sound.{kind}", np.zeros((5 * 48_000, 2)), 48_000)
    assert [frames.shape for frames, _ in read_frames(home / f"sound.{kind}")][:5] == [(48_000, 2)] * 5
