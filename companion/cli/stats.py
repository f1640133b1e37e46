"""`companion stats`."""

import json
from argparse import Namespace

from companion.family.stats import family_records
from companion.family.store import Store
from companion.support.paths import state_folder
from companion.validation.values import LONGEST_NAME
from companion.words.lexicon import load_lexicon


def stats(flags: Namespace) -> None:
    records = family_records(Store(state_folder()).records(), load_lexicon())
    if flags.json:
        print(json.dumps(records))
        return
    if not records["players"]:
        print("No records yet. Finish a game first.")
        return
    for name, *figures in [("Player", "Played", "Won", "Words"), *(player.values() for player in records["players"])]:
        print(f"{name:{LONGEST_NAME}}", *(f"{figure:>7}" for figure in figures))
    if longest := records["longest_word"]:
        print("\nLongest word: {word}, by {player}".format_map(longest))
        print("Quickest answer: {word}, by {player}, in {seconds} s".format_map(records["quickest_answer"]))
