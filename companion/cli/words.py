"""`companion check`, `companion deck` and `companion words`."""

import json
from argparse import Namespace

from companion.english.fuse import REFUSALS
from companion.words.deck import load_deck
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Puzzle, Reason
from companion.words.suggestions import load_offered


def check(flags: Namespace) -> int:
    said = [word for given in flags.said for word in given.split(",")]
    puzzle = Puzzle(load_lexicon(), flags.card, flags.die, said, no_derivatives=flags.no_derivatives)
    reasons = [puzzle.written(word) for word in flags.words]
    for word, reason in zip(flags.words, reasons, strict=True):
        if flags.json:
            shown = puzzle.lexicon.for_display(word)
            print(json.dumps({"word": word, "accepted": reason is Reason.OK, "reason": reason.value, "shown": shown}))
        else:
            print(f"{word}: good" if reason is Reason.OK else f"{word}: {REFUSALS[reason.value].partition(';')[0]}")
    return int(set(reasons) != {Reason.OK})


def deck(flags: Namespace) -> None:
    for card in load_deck():
        print(card.letters, *card.answers.values(), sep="\t")


def words(flags: Namespace) -> None:
    print(*load_offered(), sep="\n")
