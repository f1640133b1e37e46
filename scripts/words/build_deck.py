"""Choose the 110 cards by measuring how many common words answer each. docs/words.md has the method."""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from companion.words.deck import DECK_FILE, load_deck
from companion.words.lexicon import Entry, load_lexicon
from companion.words.puzzle import Face, Reason, placement

SIZE = 110
FEWEST_ANSWERS = 25
MOST_ANSWERS = 1200  # beyond this, nearly any word will do
FAMILIAR_ZIPF, FEWEST_FAMILIAR = 4.0, 6  # words that a child knows, under the hardest face
MOST_OVERLAPS = 3  # cards that may share a pair of letters


def common_answers(entries: Iterable[Entry], card: str, face: Face) -> int:
    """How many common words answer the card. A word's inflections and spellings count once."""
    good = (e for e in entries if e.is_common and placement(e.word, card.lower(), face) is Reason.OK)
    return len({min(entry.roots or (entry.word, *entry.twins)) for entry in good})


def pairs(card: str) -> set[str]:
    return {card[at : at + 2] for at in range(len(card) - 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recount", action="store_true", help="Keep the cards, and only count their answers again.")
    flags = parser.parse_args()
    lexicon = load_lexicon()
    holding = defaultdict(list)
    for entry in lexicon:
        if entry.is_common:
            word = entry.word
            for card in {word[at : at + size] for size in (2, 3) for at in range(len(word) - size + 1)}:
                holding[card].append(entry)
    counts, familiar = {}, {}
    for card, entries in holding.items():
        counts[card] = [common_answers(entries, card, face) for face in Face]
        known = [entry for entry in entries if entry.zipf >= FAMILIAR_ZIPF]
        familiar[card] = min(common_answers(known, card, face) for face in Face)
    pool = {
        card
        for card in holding
        if min(counts[card]) >= FEWEST_ANSWERS
        and familiar[card] >= FEWEST_FAMILIAR
        and not lexicon.entry(card).is_rude
        and card not in ("sex", "ho", "fu", "cu", "uck", "nig", "fuc", "suc")  # these beg for a rude answer
    }
    deck: list[str] = []
    used: Counter[str] = Counter()
    for step in range(SIZE):
        # Even steps on a log scale, since 25 against 50 answers feels like 400 against 800.
        target = FEWEST_ANSWERS * (MOST_ANSWERS / FEWEST_ANSWERS) ** (step / (SIZE - 1))
        free = [card for card in pool if all(used[pair] < MOST_OVERLAPS for pair in pairs(card))]
        near = sorted(free, key=lambda card: (abs(math.log(min(counts[card]) / target)), card))[:5]
        card = max(near, key=lambda card: familiar[card] / min(counts[card]))
        deck.append(card)
        pool.remove(card)
        used.update(pairs(card))
    if flags.recount:
        deck = [card.letters.lower() for card in load_deck()]
    deck.sort(key=lambda card: (-min(counts[card]), card))
    DECK_FILE.write_text("".join("\t".join([card.upper(), *map(str, counts[card])]) + "\n" for card in deck))


if __name__ == "__main__":
    main()
