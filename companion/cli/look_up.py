"""`companion check`, `deck`, `words` and `stats`: the commands that only look things up."""

import json
from argparse import Namespace

from companion.english.fuse import REFUSALS
from companion.family.stats import family_records
from companion.family.store import Store
from companion.support.errors import UserError
from companion.support.paths import state_folder
from companion.validation.values import LONGEST_NAME
from companion.words.categories import Belonging, load_categories
from companion.words.deck import load_deck
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Puzzle, Reason
from companion.words.suggestions import load_offered


def check(flags: Namespace) -> int:
    puzzle = _puzzle(flags)
    reasons = [puzzle.written(word) for word in flags.words]
    for word, reason in zip(flags.words, reasons, strict=True):
        if flags.json:
            shown = puzzle.lexicon.for_display(word)
            print(json.dumps({"word": word, "accepted": reason is Reason.OK, "reason": reason.value, "shown": shown}))
        else:
            print(f"{word}: good" if reason is Reason.OK else f"{word}: {REFUSALS[reason.value].partition(';')[0]}")
    return 0 if set(reasons) == {Reason.OK} else 1


def _puzzle(flags: Namespace) -> Puzzle | Belonging:
    said = [word for given in flags.said for word in given.split(",")]
    if flags.category and not (flags.card or flags.die):
        return Belonging(load_lexicon(), load_categories()[flags.category], said)
    if flags.card and flags.die and not flags.category:
        return Puzzle(load_lexicon(), flags.card, flags.die, said, no_derivatives=flags.no_derivatives)
    raise UserError("either --card and --die are required, or --category alone; see `companion check --help`")


def deck(flags: Namespace) -> None:
    if flags.categories:
        for category in load_categories().values():
            print(category.id, category.prompt, len(category.answers), sep="\t")
    else:
        for card in load_deck():
            print(card.letters, *card.answers.values(), sep="\t")


def words(flags: Namespace) -> None:
    for_categories = (word for category in load_categories().values() for word in category.offered)
    print(*dict.fromkeys((*load_offered(), *for_categories)), sep="\n")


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
