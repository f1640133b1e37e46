"""What the benchmarks share. Run each from the checkout: .venv/bin/python -m scripts.bench.NAME"""

import argparse
import csv
import runpy
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from companion.games.options import Options, Strictness
from companion.hearing.ear import Ear
from companion.hearing.engine import Engine, EngineName, open_engine
from companion.host.dialogue.luck import Rigged
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages import Json
from companion.messages.effects import Effect
from companion.messages.events import Event
from companion.messages.inputs import Press
from companion.rehearsal.judge import Trial
from companion.rehearsal.simulated_room import SimulatedRoom
from companion.support.audio import Samples
from companion.voice.cache import SpeechCache
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face
from tests.rig.shared import SHARED

HEARING = SHARED / "hearing"
PARTY = ("after-remark", "before-remark", "under-talk", "under-laugh", "shouted", "far")
CARDS = ("AN", "ER", "IN", "ST", "RE", "AT", "EN", "OR", "AL", "IT")  # which talk fits most often


def add_engine_flags(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--engine", type=EngineName, default=EngineName.MOONSHINE)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--strictness", type=Strictness, default=Strictness.NORMAL)
    parser.add_argument("--errors", action="store_true", help="list each wrong call")
    return parser


def engine_of(flags: argparse.Namespace) -> Engine:
    return open_engine(flags.engine, flags.model, load_lexicon())


def dealt(
    engine: Engine,
    speech_cache: SpeechCache,
    players: Sequence[str],
    card: str,
    fuse: float,
    face: Face = Face.TICKTACK,
) -> tuple[SimulatedRoom, list[Json]]:
    """A game whose first card is being read, and a list that keeps up with its events."""
    (luck := Rigged()).always.update(card=card, face=face, fuse=fuse)
    stage, events = Stage(load_lexicon(), Options(), luck), list[Json]()

    def note(effect: Effect) -> None:
        if isinstance(effect, Event):
            events.append(effect.as_json())

    studio = SimulatedRoom(
        Host(stage, partial(Lobby(stage).open, "bomb", list(players))), Ear(engine), speech_cache, [note]
    )
    studio.loop.start()
    studio.wait(1.1)
    studio.loop.send(Press(studio.loop.now))
    return studio, events


def sample(kind: str, count: int) -> list[Trial]:
    with (HEARING / "trials.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if (row["kind"], row["voices"]) == (kind, "clear")]
    chosen = Random(0).sample(rows, count)
    return [Trial(HEARING / row["path"], row["card"], Face(row["die"]), row["said"].split(",")) for row in chosen]


def as_heard(recording: Path, room: str, random: np.random.Generator) -> Samples:
    """The recording in one of the main benchmark's rooms, and at one level, as in one evening's play."""
    sound, _ = _main_benchmark()["render"](recording, room, random)
    return np.asarray(0.3 * sound / np.abs(sound).max(), np.float32)


@cache
def _main_benchmark() -> dict[str, Any]:
    return runpy.run_path(str(HEARING / "bench.py"))
