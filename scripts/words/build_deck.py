"""Count the answers to each card in cards.txt, and grade them. docs/words.md has the method."""

from collections.abc import Iterable
from pathlib import Path

from companion.words.deck import DECK_FILE
from companion.words.lexicon import Entry, load_lexicon
from companion.words.puzzle import Face, Reason, placement
from companion.words.suggestions import load_offered

CARDS_FILE = Path(__file__).with_name("cards.txt")


def common_answers(entries: Iterable[Entry], card: str, face: Face) -> int:
    """How many common words answer the card. A word's inflections and spellings count once."""
    good = (e for e in entries if e.is_common and placement(e.word, card.lower(), face) is Reason.OK)
    return len({min(entry.roots or (entry.word, *entry.twins)) for entry in good})


def known_to_a_child(entries: Iterable[Entry], card: str) -> int:
    """Count the card's answers that a child knows, under the hardest face."""
    known = [entry for entry in entries if entry.word in load_offered()]
    return min(common_answers(known, card, face) for face in Face)


def main() -> None:
    lexicon, lines = load_lexicon(), CARDS_FILE.read_text().splitlines()
    cards = (card for line in lines if not line.startswith("#") for card in line.split())
    holding = {card: list(map(lexicon.entry, lexicon.common_holding(card))) for card in cards}
    with DECK_FILE.open("w") as file:
        for card in sorted(holding, key=lambda card: (-known_to_a_child(holding[card], card), card)):
            print(card.upper(), *(common_answers(holding[card], card, face) for face in Face), sep="\t", file=file)


if __name__ == "__main__":
    main()
