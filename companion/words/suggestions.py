"""Good words for the box itself to say."""

from itertools import islice

from companion.words.verdicts import Puzzle, Reason

SHORTEST = 4  # letters; shorter words are mostly grammar, and hard to catch by ear


def common_words(puzzle: Puzzle, most: int) -> list[str]:
    """Common, clean words that solve the puzzle now, the most familiar first."""
    entries = map(puzzle.lexicon.entry, puzzle.lexicon.containing(puzzle.card))
    plain = [e for e in entries if e.is_fit_to_offer and len(e.word) >= SHORTEST and e.written == (e.word,)]
    good = (e.word for e in sorted(plain, key=lambda e: -e.zipf) if puzzle.written(e.word) is Reason.OK)
    return list(islice(good, most))
