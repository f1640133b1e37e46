"""What the benchmarks share. Run each from the checkout: .venv/bin/python -m scripts.bench.NAME"""

import argparse
from pathlib import Path

from companion.hearing.engine import Engine, EngineName, open_engine
from companion.words.lexicon import load_lexicon
from companion.words.referee import Strictness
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
