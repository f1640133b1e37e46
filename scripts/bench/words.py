"""Processor time and memory for each word, over a long run through one ear, and under unbroken speech and noise."""

import argparse
import statistics
import sys
import time
from pathlib import Path

import numpy as np

from companion.hearing.ear import Ear
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, Samples, read_sound
from scripts.bench import recordings
from scripts.bench.common import add_engine_flags, as_heard, engine_of
from scripts.bench.errors import run
from tests.rig.table import Table

PARTS = 4
UNBROKEN_MINUTES = 2


def megabytes() -> int:
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) // 1024


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--words", type=int, default=2000)
    parser.add_argument("--room", choices=["quiet", "table"], default="table")
    flags = parser.parse_args()
    clips = [recording.path for recording in recordings.words("clear")]
    (table := Table("bomb", ["Ann", "Bob"])).light()
    (ear := Ear(engine_of(flags))).listen(table.listening)
    random, clock = np.random.default_rng(0), 0.0

    def cost(sound: Samples) -> float:
        nonlocal clock
        began = time.process_time()
        for block, ends_at in blocks(sound):
            list(ear.feed(block, clock + ends_at))
        clock += len(sound) / RATE
        return time.process_time() - began

    def word() -> Samples:
        """With half a second of the room on each side."""
        return as_heard(clips[random.integers(len(clips))], flags.room, random)[RATE // 2 : -RATE // 2]

    costs, size = list[float](), flags.words // PARTS
    for part in range(PARTS):
        costs += (cost(word()) for _ in range(size))
        median = statistics.median(costs[-size:])
        print(f"words, part {part + 1} of {PARTS}: {1000 * median:.0f} ms each, {megabytes()} MB", flush=True)
    print(f"all words: {1000 * statistics.median(costs):.0f} ms each")
    talk = sum(np.resize(read_sound(path), 60 * RATE) for path in recordings.paths("talk/ami_*"))
    for title, minute in (("speech", talk), ("noise", random.normal(0, 0.1, 60 * RATE).astype(np.float32))):
        for _ in range(UNBROKEN_MINUTES):
            print(f"a minute of unbroken {title}: {cost(minute) / 60:.1%} of a core, {megabytes()} MB", flush=True)


if __name__ == "__main__":
    sys.exit(run(main))
