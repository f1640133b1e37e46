"""Good words for the box itself to say."""

from itertools import islice

from companion.words.verdicts import Puzzle, Reason

SHORTEST = 4  # letters; shorter words are mostly grammar, and hard to catch by ear


def common_words(puzzle: Puzzle, most: int) -> list[str]:
    """Common, clean words that solve the puzzle now, the most familiar first."""
    lexicon = puzzle.lexicon
    entries = (lexicon.entry(word) for word in lexicon.by_frequency if puzzle.card in word and len(word) >= SHORTEST)
    plain = (entry.word for entry in entries if entry.is_fit_to_offer and entry.written == (entry.word,))
    return list(islice((word for word in plain if puzzle.written(word) is Reason.OK), most))
