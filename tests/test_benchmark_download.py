"""The benchmark's recordings are built from pinned commits. Here a folder stands in for GitHub."""

import re
import subprocess

import numpy as np
import pytest
import soundfile

from companion.support.audio import RATE, read_sound
from scripts.bench import download, recordings
from scripts.bench.download import SOURCES, Source
from scripts.bench.recordings import Recording

RAMP = np.arange(RATE, dtype="<i2")


def git(folder, *arguments):
    command = ["git", "-c", "user.name=Ann", "-c", "user.email=ann@example.com", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """One repository, whose newest commit has deleted the sounds. Returns the sources, for a test to change."""
    (settings := tmp_path / "gitconfig").write_text(
        f'[url "file://{tmp_path}/"]\ninsteadOf = https://github.com/\n[uploadpack]\nallowFilter = true\n'
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    repository = tmp_path / "ann/sounds"
    (repository / "our words").mkdir(parents=True)
    RAMP.tofile(repository / "our words/ramp.sln16")
    soundfile.write(repository / "our words/stereo.wav", np.tile([0.5, 0], (44_100, 1)), 44_100)
    git(repository, "init")
    git(repository, "add", ".")
    git(repository, "commit", "-m", "Add")
    source = Source("ann/sounds", git(repository, "rev-parse", "HEAD"), "our words")
    git(repository, "rm", "-r", ".")
    git(repository, "commit", "-m", "Delete")
    manifest = [
        Recording("words/ramp.flac", "first", "ramp.sln16", slice(100, 300)),
        Recording("words/stereo.flac", "second", "stereo.wav", slice(None)),
    ]
    monkeypatch.setattr(recordings, "manifest", lambda: {each.name: each for each in manifest})
    monkeypatch.setattr(recordings, "FOLDER", tmp_path / "recordings")
    monkeypatch.setattr(download, "SOURCES", {"first": source, "second": source})
    return download.SOURCES


def test_clips_are_cut_and_converted_from_the_pinned_commit(sources):
    assert download.main([]) == 0
    ramp, stereo = map(read_sound, recordings.paths("*"))
    assert np.array_equal(ramp * 32768, RAMP[100:300])
    assert (len(stereo), stereo[RATE // 2]) == (RATE, pytest.approx(0.25, abs=0.001))


@pytest.mark.parametrize("fault", [{"repository": "ann/gone"}, {"commit": "1" * 40}, {"folder": "elsewhere"}])
def test_a_source_that_fails_is_named_and_is_all_that_a_second_run_fetches(sources, capsys, fault):
    good = sources["first"]
    sources["first"] = Source(**vars(good) | fault)
    assert download.main([]) == 2
    assert capsys.readouterr().err.endswith("1 of 2 recordings are missing, from: first\n")
    sources["first"] = good
    assert download.main([]) == 0
    assert "second:" not in capsys.readouterr().out


def test_every_recording_has_a_pinned_and_credited_source():
    page = (recordings.FOLDER.parent / "docs/benchmark.md").read_text()
    assert {each.source for each in recordings.manifest().values()} == SOURCES.keys()
    for source in SOURCES.values():
        assert re.fullmatch(r"[0-9a-f]{40}", source.commit)
        assert f"`{source.repository}`" in page


def test_no_files_name_has_a_character_that_git_would_take_for_a_pattern():
    assert not [each.file for each in recordings.manifest().values() if re.search(r"[*?\[\\]", each.file)]
