"""Which action, if any, the table asked for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.host.stage import Action
from companion.messages.inputs import Heard
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

SURE, WORTH_ASKING = 0.6, 0.3  # an action's share of the probability


@dataclass(frozen=True)
class Understood:
    action: Action
    is_sure: bool
    is_likeliest: bool


def usable_phrases(actions: Sequence[Action], *, among_answers: bool) -> Iterator[tuple[str, Action]]:
    """Where "stop" could be an answer, only phrases of two words or more are commands."""
    for action in actions:
        yield from ((phrase, action) for phrase in action.command.phrasings if " " in phrase or not among_answers)


def understand(heard: Heard, actions: Sequence[Action], lexicon: Lexicon, *, among_answers: bool) -> Understood | None:
    usable = list(usable_phrases(actions, among_answers=among_answers))
    meant: dict[str, Action] = {}
    # Earlier actions win a shared phrase, and a phrase's own spelling beats another's sound-alike.
    for phrase, action in usable:
        meant.setdefault(letters(phrase), action)
    for phrase, action in usable:
        for spelling in lexicon.spellings(letters(phrase)):
            meant.setdefault(spelling, action)
    shares: dict[int, float] = defaultdict(float)
    for text, share in heard.candidates.items():
        if letters(text) in meant and (" " in text or not among_answers):
            shares[actions.index(meant[letters(text)])] += share
    if not shares:
        return None
    best = max(shares, key=shares.__getitem__)
    # Doubt that it was meant for the box takes each bar that part of the way to certainty.
    sure, worth_asking = (bar + heard.doubt * (1 - bar) for bar in (SURE, WORTH_ASKING))
    if (share := shares[best]) < worth_asking:
        return None
    return Understood(actions[best], share >= sure, share >= max(heard.candidates.values()))
