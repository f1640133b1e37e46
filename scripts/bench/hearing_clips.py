"""What the hearing benchmark plays: the public recordings, a folder of your own, or synthetic sounds."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from companion.support.audio import FORMATS, RATE, Samples, read_sound
from companion.support.errors import UserError
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from companion.words.suggestions import load_offered
from scripts.bench import recordings
from tests.rig.voices import ESPEAK, FLITE, spoken

VOICES = (*FLITE, *ESPEAK)
LIST_NAME = "words.tsv"
SUFFIXES = {".wav", ".flac", ".ogg", ".mp3", ".aif", ".aiff"}
SHORTEST = 0.05  # seconds
# Most are short, since the ear drops long speech without decoding it, and that would be no test.
SENTENCES = (
    "who left the window open",
    "the dog wants his dinner",
    "my chair has a wobble",
    "is there any more juice",
    "grandad is asleep again",
    "we had pasta on monday",
    "that was my last biscuit",
    "someone is at the door",
    "your sleeve is in the butter",
    "it might snow this weekend",
    "put the kettle on please",
    "she always picks the blue one",
    "i think the cat has gone behind the curtain",
    "we should clear the plates before the next round",
    "nobody told me that the shop was closing early",
)


@dataclass(frozen=True)
class Clip:
    text: str  # what is said; empty for a noise or recorded talk
    source: str  # the file or the voice
    load: Callable[[], Samples]  # put off, since a run may use few of a large folder's recordings


def synthetic_words(seed: int) -> list[Clip]:
    """The box's own everyday words, dealt out among the voices."""
    words = Random(seed).sample(sorted(load_offered()), len(load_offered()))
    return [_synthetic(word, voice) for word, voice in zip(words, cycle(VOICES))]


def synthetic_talk() -> list[Clip]:
    return [_synthetic(sentence, voice) for sentence in SENTENCES for voice in VOICES]


def synthetic_noises() -> list[Clip]:
    makers = {"claps": _claps, "knocks": _knocks, "cough": _cough, "whistle": _whistle}
    return [Clip("", f"{name} {seed}", partial(make, seed)) for name, make in makers.items() for seed in range(10)]


def public_clip(name: str) -> Clip:
    recording = recordings.manifest()[name]
    text = recording.word if name.startswith("words/") else ""
    return Clip(text, name, partial(read_sound, recording.path))


def recorded_words(folder: Path) -> tuple[list[Clip], int]:
    """The folder's recordings, and how many were left out because the lexicon lacks their label."""
    if not folder.is_dir():
        raise UserError(f"{folder}: no such folder")
    labels = _listed(folder / LIST_NAME) if (folder / LIST_NAME).exists() else _named(folder)
    if not labels:
        raise UserError(f"{folder}: no recordings; use {FORMATS}")
    clips = [Clip(letters(label), str(path), partial(_recording, path)) for path, label in labels]
    if not (known := [clip for clip in clips if clip.text in load_lexicon()]):
        path, label = labels[0]
        raise UserError(f"{folder}: no label is a word of the lexicon; {path.name} is labelled {label!r}")
    return known, len(clips) - len(known)


def _listed(listing: Path) -> list[tuple[Path, str]]:
    try:
        lines = listing.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise UserError(f"{listing}: cannot be read as UTF-8 text") from error
    rows = csv.DictReader(lines, delimiter="\t", restval="")
    if not {"path", "word"} <= set(rows.fieldnames or ()):
        raise UserError(f"{listing}: needs the columns path and word, with a tab between")
    labels = []
    for row in rows:
        if not (path := listing.parent / row["path"]).is_file():
            raise UserError(f"{listing}, line {rows.line_num}: no such recording: {row['path']}")
        labels.append((path, row["word"]))
    return labels


def _named(folder: Path) -> list[tuple[Path, str]]:
    """Its place decides which name labels a file, since a speaker's code such as bed41f may look like a word."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix.lower() in SUFFIXES)
    return [(path, re.split(r"[-_\d]", path.stem)[0] if path.parent == folder else path.parent.name) for path in paths]


def _recording(path: Path) -> Samples:
    sound = read_sound(path)
    if len(sound) < SHORTEST * RATE:
        raise UserError(f"{path}: the recording is too short to hold a word")
    if sound.min() == sound.max():
        raise UserError(f"{path}: the recording is silent")
    return sound - np.float32(sound.mean())  # an offset would count as voice


def _synthetic(text: str, voice: str) -> Clip:
    return Clip(text, voice, partial(spoken, text, voice))


def _claps(seed: int) -> Samples:
    random, time = np.random.default_rng(seed), _times(1)
    return np.float32(random.normal(size=len(time)) * np.exp(-(time % random.uniform(0.15, 0.4)) / 0.012))


def _knocks(seed: int) -> Samples:
    random, time = np.random.default_rng(seed), _times(0.7)
    since = time % random.uniform(0.15, 0.3)
    return np.float32(sum(np.sin(2 * np.pi * hz * since) for hz in random.uniform(120, 900, 4)) * np.exp(-since / 0.03))


def _cough(seed: int) -> Samples:
    """Two bursts of breath through a throat's resonances."""
    random, time, ring = np.random.default_rng(seed), _times(0.7), _times(0.01)
    throat = sum(np.sin(2 * np.pi * hz * ring) for hz in random.uniform((400, 1200, 2300), (800, 1800, 2900)))
    breath = np.convolve(random.normal(size=len(time)), throat * np.exp(-ring / 0.002), "same")
    return np.float32(breath * np.exp(-(time % 0.35) / 0.08))


def _whistle(seed: int) -> Samples:
    random, time = np.random.default_rng(seed), _times(0.6)
    pitch = np.linspace(*random.uniform(900, 2200, 2), len(time))
    return np.float32(np.sin(2 * np.pi * pitch.cumsum() / RATE) * np.hanning(len(time)))


def _times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE
