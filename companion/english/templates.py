"""How well something said fits a set of templates: the least that must be changed to make it one, or two, of them."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property

from hassil import Alternative, Expression, Group, ListReference, TextChunk, parse_sentence, sample_expression

from companion.english.talk import FILLERS, spelt_out

# What it costs to ignore a word, or to do without it. Any other costs 1.
_PADDING = (
    "okay ok right so well now then please just actually hey box computer thanks a an the and but really all bit "
    "little quite very even yeah go on let us can could would shall will we you do think love mate guys everyone "
    "ah ugh yay heck dang gosh right righto pet dear darling honey buddy dude man also pretty indeed sure anyway"
)
_GRAMMAR = (
    "i me my it that this is are am was be have got to of for in at with one there here some want need like again"
)
_TELLING = (
    "dynamite explosion plunger pause unpause resume undo restart rematch clue hint challenge louder quieter slower "
    "slowly volume loud rules instructions score scores easier shorter skip letters repeat quit"
)
SLIGHT = 0.2
_WEIGHTS = {
    **dict.fromkeys(_GRAMMAR.split(), 0.45),
    **dict.fromkeys((*_PADDING.split(), *FILLERS), SLIGHT),
    **dict.fromkeys(("not", "never"), 1.5),
    **dict.fromkeys(_TELLING.split(), 2.5),
}
OWN_WORD = 0.5  # of its cost, for a spare word that another of the templates has
SECOND_CLAUSE = 0.1
ALIKE, MISHEARD = 0.75, 0.35  # words spelt so much alike stand for each other, at this much of the cost
MOST_WORDS = 16

_CONTRACTIONS = {
    "can't|cannot": "can not", "won't": "will not", "let's": "let us", "n't": " not", "'s": " is", "'re": " are",
    "'m": " am", "'ve": " have", "'ll": " will", "'d": " would", "wanna": "want to", "gonna": "going to",
    "gotta": "got to", "gimme": "give me", "dunno": "do not know", "alright": "all right", "goodnight": "good night",
}  # fmt: skip

Slots = Mapping[str, Collection[str]]  # the words that may fill each
Costs = list[float]  # of having accounted for each number of the words


def words_of(text: str) -> tuple[str, ...]:
    for short, full in _CONTRACTIONS.items():
        text = re.sub(rf"({short})\b", full, text)
    return tuple(spelt_out(text).split())


def weight(word: str) -> float:
    return _WEIGHTS.get(word, 1.0)


@dataclass(frozen=True)
class Templates:
    sentences: tuple[str, ...]  # in hassil's syntax
    is_one_meaning: bool = True

    @cached_property
    def _parsed(self) -> list[tuple[Expression, frozenset[str]]]:
        return list(map(_parse, self.sentences))

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset().union(*(vocabulary for _, vocabulary in self._parsed))

    @cached_property
    def spelled_out(self) -> tuple[str, ...]:
        """Every sentence that they allow, with its slots still empty."""
        texts = (text for tree, _ in self._parsed for text in sample_expression(tree, expand_lists=False))
        return tuple(" ".join(text.split()) for text in texts)

    def fit(self, words: Sequence[str], slots: Slots) -> float:
        """From 1 for a perfect fit, down to 0."""
        if not 0 < len(words) <= MOST_WORDS:
            return 0
        own = self._vocabulary if self.is_one_meaning else ()
        aligner = _Aligner(words, [weight(word) * (OWN_WORD if word in own else 1) for word in words], slots)
        clues = {word for word in words if weight(word) > SLIGHT} or set(words)
        clues |= {slot for slot, fillers in slots.items() if not clues.isdisjoint(fillers)}
        clues |= {other for other in self._vocabulary if len(other) > 3 and any(_alike(w, other) for w in words)}
        likely = Alternative([tree for tree, vocabulary in self._parsed if not clues.isdisjoint(vocabulary)])
        if not likely.items:
            return 0
        once = aligner.after(likely, aligner.skipping([0, *[math.inf] * len(words)]))
        twice = aligner.after(likely, once) if len(words) > 1 and once[-1] > SECOND_CLAUSE else once
        return max(0, 1 - min(once[-1], twice[-1] + SECOND_CLAUSE) / sum(map(weight, words)))


@cache
def _parse(sentence: str) -> tuple[Expression, frozenset[str]]:
    return parse_sentence(sentence).expression, frozenset(words_of(sentence))


class _Aligner:
    """Edit distance, against a template's whole tree at once."""

    def __init__(self, words: Sequence[str], spare: Sequence[float], slots: Slots) -> None:
        """`spare` is the cost of ignoring each word."""
        self._words, self._spare, self._slots = words, spare, slots
        self._places_of = cache(self._find)

    def after(self, expression: Expression, costs: Costs) -> Costs:
        if isinstance(expression, Alternative):
            return list(map(min, zip(*(self.after(item, costs) for item in expression.items), strict=True)))
        if isinstance(expression, Group):
            for item in expression.items:
                costs = self.after(item, costs)
        elif isinstance(expression, ListReference):
            slot = expression.list_name  # one such as {=four} has been filled
            allowed = (slot[1:],) if slot.startswith("=") else self._slots.get(slot, ())
            costs = self._step(costs, [(at, 0) for at, word in enumerate(self._words) if word in allowed], math.inf)
        elif isinstance(expression, TextChunk):
            for wanted in _words_of_chunk(expression.original_text):
                costs = self._step(costs, self._places_of(wanted), weight(wanted))
        return costs

    def skipping(self, costs: Costs) -> Costs:
        for at, spare in enumerate(self._spare):
            if costs[at] + spare < costs[at + 1]:
                costs[at + 1] = costs[at] + spare
        return costs

    def _find(self, wanted: str) -> list[tuple[int, float]]:
        """Where that word is, and what it costs to take it so."""
        places = (each for each in enumerate(self._words) if _alike(each[1], wanted))
        return [(at, 0 if word == wanted else MISHEARD * weight(wanted)) for at, word in places]

    def _step(self, costs: Costs, places: Sequence[tuple[int, float]], missing: float) -> Costs:
        stepped = [cost + missing for cost in costs]
        for at, cost in places:
            stepped[at + 1] = min(stepped[at + 1], costs[at] + cost)
        return self.skipping(stepped) if places else stepped


_words_of_chunk = cache(words_of)


def _alike(word: str, other: str) -> bool:
    """The same, or a likely mishearing: "role" for "roll", or "card" for "cards"."""
    if len(word) < 4 or len(other) < 4 or word[0] != other[0]:
        return word == other
    return SequenceMatcher(None, word, other).ratio() >= ALIKE
