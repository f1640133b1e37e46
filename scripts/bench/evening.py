"""Word after word through one ear, as in a long game. The other benchmarks start it afresh for each trial or round."""

import argparse
import sys

import numpy as np

from companion.english.talk import core
from companion.hearing.ear import Ear
from companion.messages.inputs import Heard
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, read_sound
from companion.words.lexicon import load_lexicon
from scripts.bench import recordings
from scripts.bench.common import add_engine_flags, engine_of
from scripts.bench.errors import run
from scripts.bench.rounds import DIN, VOICE, without_margins
from tests.rig.table import Table

BEFORE, AFTER = 2 * RATE, RATE  # samples of the restaurant alone, round each word


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    flags = parser.parse_args()
    (table := Table("bomb", ["Ann", "Bob"])).light()
    din = read_sound(recordings.manifest()["noise/babble_restaurant.flac"].path)
    din *= VOICE * DIN / din.std()
    engine, lexicon = engine_of(flags), load_lexicon()
    for voices in ("unseen", "crowd", "children"):
        (ear := Ear(engine)).listen(table.listening)
        words, samples, noticed, named = recordings.words(voices), 0, 0, 0
        for index in np.random.default_rng(0).permutation(len(words)):
            word = without_margins(read_sound(words[index].path))
            turn = np.pad(word * (VOICE / word.std()), (BEFORE, AFTER))
            turn += din.take(range(samples, samples + len(turn)), mode="wrap")
            news = [each for block, ends_at in blocks(turn) for each in ear.feed(block, samples / RATE + ends_at)]
            texts = {core(each.best_text) for each in news if isinstance(each, Heard)}
            samples += len(turn)
            noticed += bool(texts)
            named += not texts.isdisjoint(lexicon.spellings(words[index].word))
        print(f"{voices}: of {len(words)} words, {noticed / len(words):.1%} noticed, {named / len(words):.1%} named")


if __name__ == "__main__":
    sys.exit(run(main))
