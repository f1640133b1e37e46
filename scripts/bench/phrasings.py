"""How much of a list of phrasings is understood, as text and through the ear in synthetic voices."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from companion.hearing.ear import Ear
from companion.messages import Json
from companion.rehearsal import phrase_check
from companion.support.audio import RATE, Samples, read_sound, resample
from companion.validation.textfiles import read_table
from scripts.bench import recordings
from scripts.bench.common import add_engine_flags, engine_of
from scripts.bench.errors import run
from tests.rig.voices import ESPEAK, FLITE, in_a_room, spoken, trimmed

Row = dict[str, str]  # a scene, a text, and the intents that are `right`, with | between


def outcome(row: Row, understood: Json) -> str:
    """A check costs the table a word, but does no harm."""
    if understood["intent"] in row["right"].split("|"):
        return "understood"
    return "missed" if understood["intent"] == "none" or understood["asked"] else "wrong"


def report(title: str, rows: Sequence[Row], understand: Callable[[Row], Json], *, list_errors: bool) -> None:
    tally = Counter[str]()
    for row in rows:
        tally[result := outcome(row, understood := understand(row))] += 1
        tally["after a check"] += result == "understood" and understood["asked"] and understood["intent"] != "none"
        if list_errors and result != "understood":
            print(f"  {result}, {row['scene']}: {row['text']!r} is {row['right']}, not {understood['intent']}")
    print(f"{title}, {len(rows)} rows:", ", ".join(f"{name} {n / len(rows):.1%}" for name, n in tally.most_common()))


def stirred_by_talk(ear: Ear) -> Iterator[tuple[str, str, Json]]:
    for path in recordings.paths("talk/*"):
        for scene in phrase_check.SCENES:
            understood = phrase_check.hear(scene, read_sound(path), ear)
            if understood["intent"] != "none" and not understood["intent"].startswith("answer:"):
                yield scene, path.name, understood


def natural_voice(model: Path) -> Callable[[str], Samples]:
    from piper_tts import PiperVoice, SynthesisConfig  # after companion, which turns its telemetry off

    voice, manner = PiperVoice.load(model), SynthesisConfig(noise_scale=0, noise_w_scale=0)  # the same each time

    def say(text: str) -> Samples:
        sound = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, manner)])
        return trimmed(resample(sound, voice.config.sample_rate, RATE))

    return say


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("listing", type=Path, nargs="?", default=Path(__file__).with_name("phrasings.tsv"))
    parser.add_argument("--only", choices=("text", "ear", "talk"))
    parser.add_argument("--piper", type=Path, nargs="+", default=[], help="models to speak with, in turn")
    flags = parser.parse_args()
    rows = [row for _, row in read_table(flags.listing, ["scene", "text", "right"])]
    ear = Ear(engine_of(flags))
    voices = cycle([*map(natural_voice, flags.piper)] or [partial(spoken, voice=name) for name in (*FLITE, *ESPEAK)])
    ways: dict[str, Callable[[Row], Json]] = {
        "text": lambda row: phrase_check.read(row["scene"], row["text"]),
        "ear": lambda row: phrase_check.hear(row["scene"], in_a_room(next(voices)(row["text"])), ear),
    }
    for title, understand in ways.items():
        if flags.only in (None, title):
            report(title, rows, understand, list_errors=flags.errors)
    if flags.only in (None, "talk"):
        stirred = list(stirred_by_talk(ear))
        for scene, name, understood in stirred if flags.errors else ():
            print(f"  {scene}: {name}: {understood}")
        asked = sum(understood["asked"] for _, _, understood in stirred)
        print(f"talk, played to each scene: {len(stirred) - asked} acted on, {asked} asked about")


if __name__ == "__main__":
    sys.exit(run(main))
