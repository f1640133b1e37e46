"""What the benchmarks share. Run each from the checkout: .venv/bin/python -m scripts.bench.NAME"""

import argparse
import runpy
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from companion.audio import Samples
from companion.hearing.engine import Engine, EngineName, open_engine
from companion.options import Strictness
from companion.words.lexicon import load_lexicon
from tests.rig.shared import SHARED

HEARING = SHARED / "hearing"


def add_engine_flags(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--engine", type=EngineName, default=EngineName.MOONSHINE)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--strictness", type=Strictness, default=Strictness.NORMAL)
    parser.add_argument("--errors", action="store_true", help="list each wrong call")
    return parser


def engine_of(flags: argparse.Namespace) -> Engine:
    return open_engine(flags.engine, flags.model, load_lexicon())


def as_heard(recording: Path, room: str, random: np.random.Generator) -> Samples:
    """The recording in one of the main benchmark's rooms, and at one level, as in one evening's play."""
    sound, _ = _main_benchmark()["render"](recording, room, random)
    return np.asarray(0.3 * sound / np.abs(sound).max(), np.float32)


@cache
def _main_benchmark() -> dict[str, Any]:
    return runpy.run_path(str(HEARING / "bench.py"))
