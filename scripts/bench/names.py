"""How many names the box has right within two tries, in synthetic voices, and with no spelling."""

import argparse
from collections import Counter
from collections.abc import Collection
from itertools import cycle
from pathlib import Path

from companion.english import names
from companion.hearing.ear import Ear
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, Samples, resample
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from scripts.bench.common import add_engine_flags, engine_of
from tests.rig.table import Table
from tests.rig.voices import ESPEAK, FLITE, PIPER, in_a_room, spoken

LISTING = Path(__file__).with_name("names.txt")
CHECK = names.read_back("")
TRIES = (1.0, 1.08)  # how long each saying is; nobody says a thing twice alike


def read_back(table: Table, ear: Ear, sound: Samples) -> str:
    """The name that the box reads back, if any."""
    ear.reset()
    ear.listen(table.listening)
    start, before = table.now + 1, len(table.lines)
    for block, ends_at in blocks(in_a_room(sound)):
        table.clock.run_to(start + ends_at)
        for news in ear.feed(block, table.now):
            table.clock.send(news)
    checks = (line.removesuffix(CHECK) for line in table.lines[before:] if line.endswith(CHECK))
    return letters(next(checks, ""))


def guesses(ear: Ear, name: str, voice: str, right: Collection[str]) -> list[str]:
    (table := Table()).say("pass the bomb", "four")
    made = list[str]()
    for length in TRIES:
        made.append(read_back(table, ear, resample(spoken(name, voice), RATE, round(RATE * length))))
        if made[-1] in right:
            break
        if table.last("asked")["choices"] == ["Yes", "No"]:
            table.say("no")
    return made


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("listing", type=Path, nargs="?", default=LISTING)
    parser.add_argument("--voice", choices=(*FLITE, *ESPEAK, PIPER), help="(default: each but Piper in turn)")
    flags = parser.parse_args()
    ear, tally = Ear(engine_of(flags)), Counter[str]()
    voices = [flags.voice] if flags.voice else [*FLITE, *ESPEAK]
    for line, voice in zip(flags.listing.read_text("utf-8").splitlines(), cycle(voices)):
        spellings = line.split("|")
        right = {alike for name in spellings for alike in load_lexicon().spellings(letters(name))}
        made = guesses(ear, spellings[0], voice, right)
        tally[f"at try {len(made)}" if made[-1] in right else "not right"] += 1
        if flags.errors and made[-1] not in right:
            print(f"  {voice}: {line}: {made}")
    print(f"{tally.total()} names:", ", ".join(f"{name} {n / tally.total():.1%}" for name, n in sorted(tally.items())))


if __name__ == "__main__":
    main()
