"""A missed word should get a tone, and conversation should get neither a tone nor the bomb."""

import argparse
import sys

import numpy as np

from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.messages.effects import Effect
from companion.messages.events import Refused
from companion.rehearsal.judge import Trial, judge, read_recording
from companion.support.audio import RATE, Samples
from companion.words.puzzle import Face
from scripts.bench import recordings
from scripts.bench.common import CARDS, add_engine_flags, as_heard, engine_of, sample
from scripts.bench.errors import run
from scripts.bench.hearing_rooms import PARTY

SCENES = ("table", *PARTY)
NO_WORD = "QXZ"


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--trials", type=int, default=80, help="in each scene")
    flags = parser.parse_args()
    ear, rules, random = Ear(engine_of(flags)), Options(strictness=flags.strictness), np.random.default_rng(0)

    def outcome(trial: Trial, sound: Samples) -> tuple[bool, int]:
        effects: list[Effect] = []
        passed = judge(trial, sound, ear, rules, effects.append)["accepted"]
        return passed, sum(isinstance(effect, Refused) for effect in effects)

    talks = {path: read_recording(path) for path in recordings.paths("talk/ami_*")}
    runs = [outcome(Trial(path, card, Face.TICKTACK), talk) for path, talk in talks.items() for card in CARDS]
    passes, tones = (sum(column) for column in zip(*runs, strict=True))
    print(f"conversation passed the bomb in {passes} of {len(runs)} runs, and drew {tones} tones", flush=True)
    tones = sum(outcome(Trial(path, NO_WORD, Face.TICKTACK), talk)[1] for path, talk in talks.items())
    print(
        f"tones a minute of it, on a card that nothing fits: {tones / (sum(map(len, talks.values())) / RATE / 60):.1f}",
        flush=True,
    )
    for scene in SCENES:
        outcomes = (outcome(trial, as_heard(trial.audio, scene, random)) for trial in sample("fair", flags.trials))
        missed = [tones > 0 for passed, tones in outcomes if not passed]
        print(f"{scene}: {sum(missed)} of {len(missed)} missed words got a tone", flush=True)


if __name__ == "__main__":
    sys.exit(run(main))
