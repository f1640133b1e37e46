import os
import shutil
import subprocess
import sys

import pytest

from tests.rig.box import LiveBox
from tests.rig.shared import PROJECT

pytestmark = pytest.mark.slow


def test_a_wheel_has_every_file_and_plays_outside_the_checkout(home, monkeypatch):
    source, site = home / "source", home / "site"
    shutil.copytree(PROJECT / "companion", source / "companion", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, source)
    ours = {path.relative_to(source) for path in (source / "companion").rglob("*")}
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True)
    assert ours <= {path.relative_to(site) for path in site.rglob("*")}

    monkeypatch.delenv("COMPANION_MODELS")
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    command = [os.fspath(site / "bin/companion")]
    with LiveBox("--engine", "vosk", command=command, cwd=home) as box:
        assert box.wait() == 2
        assert str(home / "data/companion/models") in box.errors
    with LiveBox("bomb", "--players", "A,B", "--cards", 1, "--fuse", "1-1", command=command, cwd=home) as box:
        box.expect("waiting")
        box.type()
        box.expect("won")
