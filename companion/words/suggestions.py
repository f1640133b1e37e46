"""Good words for the box itself to say."""

from functools import cache
from itertools import islice
from pathlib import Path
from zlib import crc32

from companion.words.puzzle import Puzzle, Reason

OFFERED_FILE = Path(__file__).parent / "data" / "offered.txt"


@cache
def load_offered() -> dict[str, int]:
    """Return every word that the box may say of its own accord, with its tier. The most vivid are in tier 0."""
    lines = OFFERED_FILE.read_text(encoding="ascii").splitlines()
    tiers = "\n".join(line for line in lines if not line.startswith("#")).split("\n\n")
    return {word: tier for tier, words in enumerate(tiers) for word in words.split()}


def offered_words(puzzle: Puzzle, most: int) -> list[str]:
    """Return words from the allow-list that solve the puzzle now, the most vivid first. There may be none."""
    tiers = load_offered()

    def rank(word: str) -> tuple[int, int]:
        # Callers take the first few, so each card shuffles a tier in its own way.
        return tiers[word], crc32(f"{word} {puzzle.card} {puzzle.face.value}".encode())

    holding = sorted((word for word in tiers if puzzle.card in word), key=rank)
    return list(islice((word for word in holding if puzzle.written(word) is Reason.OK), most))
