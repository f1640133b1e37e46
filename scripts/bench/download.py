"""Build the benchmarks' recordings from public repositories. docs/benchmark.md credits them."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from companion.support.audio import RATE, Samples, read_frames, resample
from companion.support.errors import UserError, blaming
from scripts.bench import recordings
from scripts.bench.errors import run
from scripts.bench.recordings import Recording


@dataclass(frozen=True)
class Source:
    repository: str  # on GitHub
    commit: str
    folder: str


ROBOTUTOR = ("XPRIZE/GLEXP-Team-RoboTutor-EnglishAssets", "8819c18266313b4f2cac309515825d8da615e7e0")
SOURCES = {
    "listen": Source(*ROBOTUTOR, "English_StoryWords/assets/audio/en/cmu/xprize/literacy"),
    "robotutor": Source(*ROBOTUTOR, "English_TutorAudio/assets/audio/en/cmu/xprize/literacy"),
    "stories": Source(*ROBOTUTOR, "English_StoriesAudio/assets/audio/en/cmu/xprize/story_reading"),
    "gcompris": Source("gcompris/GCompris-voices", "c0e8a743b7b4633af06b8dc15bc2b397e456dd6f", "en/words"),
    # Only its `dev` branch has the sounds.
    "asterisk": Source(
        "joshuabowen0831/Asterisk-testing-menu", "ddf97ef503fce5d0f60c45810cd13fb47d1afe36", "sounds/en"
    ),
    "speechcommands": Source(
        "thegtagamer/PICO-tinyML-benchmark", "c66f6b0d78fe9218f6de9d07189691cfae077bee", "MLTK_keyworkSpotting/dataset"
    ),
    "speechocean": Source("jimbozhang/speechocean762", "613968e3b0b789fc33936fb5eba1973176ba7d11", "WAVE"),
    "ami": Source("pyannote/pyannote-audio", "b749285c5cdd4636b2edc7f766f1352c8dde9369", "tests/data"),
    "restaurant": Source("rafaelmardojai/blanket", "8b1c27aedde1d6ad8053ce5ad351a2924bcdb766", "data/resources/sounds"),
    "kitchen": Source("LCAV/pyroomacoustics", "6fe43fecb7c358ac9aaa054e7e73641189f1afff", "examples/input_samples"),
    # The last commit before the sounds moved to another repository.
    "sneezes": Source("karolpiczak/ESC-10", "553c8f1743b9dba6b282e1323c3ca8fa76923448", "006 - Person sneeze"),
    "laughs": Source("AntumMT/mod-sounds", "a002ea8e3b254081101ebe5372bdfe4e473dce48", "sounds_src"),
    "snap": Source("jmoenig/Snap", "4fac5a32fff9fbf2e689cee3ce2467faffb47513", "Sounds"),
    "rir2fdn": Source("gdalsanto/rir2fdn", "4840fafebb48b9140492dd6c4f688e881cb9fad0", "rirs"),
    "rir_stats": Source("elifaber/RIR_stats", "c7e73abb5924ceb07507e6c2922c7565a8897cf0", "+samples"),
}
GIT_SETTINGS = {
    "GIT_TERMINAL_PROMPT": "0",  # GitHub asks for a password when a repository has gone
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",  # give up after a minute without a byte
    "GIT_HTTP_LOW_SPEED_TIME": "60",
}


def download() -> None:
    """Build every recording that is missing. One source's failure does not stop the others."""
    if not shutil.which("git"):
        raise UserError("git: no such program")
    everything = recordings.manifest().values()
    failed = []
    for name, source in SOURCES.items():
        wanted = [each for each in everything if each.source == name and not each.is_downloaded]
        if not wanted:
            continue
        print(f"{name}: {len(wanted)} from {source.repository}", flush=True)
        try:
            _build(source, wanted)
        except UserError as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    if failed:
        missing = sum(not each.is_downloaded for each in everything)
        raise UserError(f"{missing} of {len(everything)} recordings are missing, from: {', '.join(failed)}")
    print(f"all {len(everything)} recordings are in {recordings.FOLDER}")


def _build(source: Source, wanted: Sequence[Recording]) -> None:
    with tempfile.TemporaryDirectory() as clone:
        _check_out(source, [each.file for each in wanted], Path(clone))
        for each in wanted:
            sound = _decode(Path(clone, source.folder, each.file))
            _save(sound[each.cut], recordings.FOLDER / each.name)


def _check_out(source: Source, files: Sequence[str], clone: Path) -> None:
    """Fetch only these files, since the whole repositories come to gigabytes."""
    patterns = "".join(f"/{source.folder}/{file}\n" for file in files)
    _git(clone, "init")
    _git(clone, "remote", "add", "origin", f"https://github.com/{source.repository}")
    _git(clone, "sparse-checkout", "set", "--no-cone", "--stdin", text=patterns)
    _git(clone, "fetch", "--depth=1", "--filter=blob:none", "origin", source.commit)
    _git(clone, "checkout", "--detach", source.commit)


def _git(clone: Path, *arguments: str, text: str = "") -> None:
    environment = os.environ | GIT_SETTINGS
    done = subprocess.run(["git", *arguments], cwd=clone, env=environment, input=text, text=True, capture_output=True)
    if done.returncode:
        raise UserError(f"git {arguments[0]} failed: {' '.join(done.stderr.split())}")


def _decode(path: Path) -> Samples:
    """The file in mono at 16 kHz, within full scale."""
    if path.suffix == ".sln16":  # Asterisk's bare samples, which are at that rate already
        with blaming(path):
            return np.asarray(np.fromfile(path, "<i2") / 32768, np.float32)
    blocks, rates = zip(*read_frames(path), strict=True)
    frames = np.concatenate(blocks).clip(-1, 1)  # a lossy format can decode to more than was recorded
    sound = resample(frames.mean(axis=1), rates[0], RATE)
    return sound / max(1, float(np.abs(sound).max()))


def _save(sound: Samples, path: Path) -> None:
    """Write it whole or not at all, so that a run that was stopped can be started again."""
    partial = path.with_suffix(".partial")
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            soundfile.write(file, sound, RATE, subtype="PCM_16", format="FLAC")
        partial.replace(path)


def main(arguments: Sequence[str] | None = None) -> int:
    argparse.ArgumentParser(prog="python -m scripts.bench.download", description=__doc__).parse_args(arguments)
    return run(download)


if __name__ == "__main__":
    sys.exit(main())
