"""The package as pip installs it from a git URL, by way of a wheel, and run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words
from tests.rig.box import LiveBox
from tests.rig.shared import PROJECT
from tests.rig.voices import spoken

pytestmark = pytest.mark.slow


def files(folder):
    wanted = (path for path in (folder / "companion").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): hash(path.read_bytes()) for path in wanted}


@pytest.fixture
def site(home, monkeypatch):
    """From a repository of the working files, so that what git would ignore or alter shows before it is committed."""
    source, site = home / "source", home / "site"
    shutil.copytree(PROJECT / "companion", source / "companion", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(PROJECT / name, source)
    git = ["git", "-C", source, "-c", "user.name=Ann", "-c", "user.email=ann@example.com", "-c", "core.compression=0"]
    for step in ("init --quiet", "add .", "commit --quiet --no-gpg-sign --message release"):
        subprocess.run([*git, *step.split()], check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site]
    subprocess.run([*pip, f"git+{source.as_uri()}"], check=True)
    monkeypatch.delenv("COMPANION_MODELS")
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    return site


def test_an_installed_copy_has_every_file_and_plays_aloud(site, home, room, brisk, lexicon):
    assert files(site) == files(PROJECT)
    command = [site / "bin/companion"]
    with LiveBox("--engine", "vosk", command=command, cwd=home) as box:
        assert box.wait() == 2
        assert str(home / "data/companion/models") in box.errors
    with LiveBox("bomb", "--players", "Ann,Bob", "--fuse", "120-120", command=command, cwd=home) as box:
        box.expect("waiting")
        box.type()
        lit = box.expect("fuse_lit")
        # The card is left to chance, so one word may be missed.
        for word in offered_words(Puzzle(lexicon, lit["card"], Face(lit["die"])), 8):
            room.play_in_a_lull(spoken(word))
            if box.next("accepted", patience=5):
                break
        assert [event["by"] for event in box.events("accepted")][:1] == ["word"]
        assert "voice" not in [event["device"] for event in box.events("device")]
