"""Cuts a line into the pieces that are synthesised and kept."""

import re
import textwrap

LONGEST = 36  # characters, or about 2 s; the wait for a phrase, and the memory it takes, grow with its length
LONGEST_CLAUSE = 72  # beyond this, it is cut between any two words
SHORTEST = 12  # of each half of a clause
# A reader may take a breath before one of these. A breath before "with" or "at" could change a rule's meaning.
_JOINT = re.compile(r" (?=(?:and|or|but|if|when|until|after|instead) )")


def phrases(text: str) -> list[str]:
    """Its sentences, with a long one cut at its commas, or else where a reader might breathe."""
    return [phrase for sentence in re.split(r"(?<=[.!?])\s+", text.strip()) for phrase in _cut(sentence)]


def _cut(sentence: str) -> list[str]:
    first, *clauses = re.split(r"(?<=[,:])\s+", sentence)
    pieces = [first]
    for clause in clauses:
        if len(pieces[-1]) + len(clause) < LONGEST:
            pieces[-1] += f" {clause}"
        else:
            pieces.append(clause)
    return [part for piece in pieces for part in _halved(piece)]


def _halved(clause: str) -> list[str]:
    joints = [joint.start() for joint in _JOINT.finditer(clause) if SHORTEST <= joint.start() < len(clause) - SHORTEST]
    if len(clause) <= LONGEST or not joints:
        return textwrap.wrap(clause, LONGEST_CLAUSE, break_on_hyphens=False)
    cut = min(joints, key=lambda at: abs(at - len(clause) / 2))
    return [*_halved(f"{clause[:cut]},"), *_halved(clause[cut + 1 :])]  # with a comma, the voice does not fall
