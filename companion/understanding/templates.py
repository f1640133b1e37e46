"""Scores how well a sentence fits a set of templates, by the least change that makes it one or two of them."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from hassil import Alternative, Expression, Group, ListReference, TextChunk, parse_sentence, sample_expression

from companion.english.intents import Phrasings, phrasings
from companion.english.talk import FILLERS, spelt_out
from companion.understanding.sounds import likeness

# What it costs to ignore a word, or to do without it. Any other costs 1.
_PADDING = (
    "okay ok right so well now then please just actually hey box computer thanks a an the and but really all bit "
    "little quite very even yeah go on let us can could would shall will we you do think love mate guys everyone "
    "ah ugh yay heck dang gosh right righto pet dear darling honey buddy dude man also pretty indeed sure anyway "
    "thank ever"
)
_GRAMMAR = (
    "i me my it that this is are am was be have got to of for in at with one there here some want need like again"
)
_TELLING = (
    "categories dynamite explosion plunger pause unpause resume undo restart rematch clue hint challenge louder "
    "quieter slower slowly volume loud rules instructions score scores easier shorter skip letters repeat quit"
)
_NEGATIONS = frozenset({"not", "never", "nobody"})
_JOINERS = frozenset({"and", "but", "so", "because", "cos", "oh"})
_OPENERS = _JOINERS | {"i", "we", "he", "she", "it", "that", "if", "what", "where", "who", "can", "could", "let"}
SLIGHT = 0.2
_WEIGHTS = {
    **dict.fromkeys(_GRAMMAR.split(), 0.45),
    **dict.fromkeys((*_PADDING.split(), *FILLERS), SLIGHT),
    **dict.fromkeys((*_NEGATIONS, "no"), 1.5),
    **dict.fromkeys(_TELLING.split(), 2.5),
}
OWN_WORD = 0.5  # of its cost, for a spare word that another of the templates has
SECOND_CLAUSE = 0.1
ALIKE, SHORT = 0.55, 0.3  # words can stand for another at this likeness, plus the second over its length
MISHEARD, UNLIKE = 0.2, 1.5  # that costs this much of their weight, and this much more as the likeness falls to nothing
MOST_PIECES = 3  # words that one may be misheard as
MOST_WORDS = 16

_CONTRACTIONS = {
    "(?:why don't|can't|couldn't)(?= we| you)": "can",  # these deny nothing
    "can't|cannot": "can not", "won't": "will not", "let's": "let us", "n't": " not", "'s": " is", "'re": " are",
    "'m": " am", "'ve": " have", "'ll": " will", "'d": " would", "wanna": "want to", "gonna": "going to",
    "gotta": "got to", "gimme": "give me", "dunno": "do not know", "alright": "all right", "goodnight": "good night",
}  # fmt: skip

Slots = Mapping[str, Collection[str]]  # the words that may fill each
Place = tuple[int, int, float]  # where some words start and end, and the cost of taking them for another
Costs = list[float]  # of having accounted for each number of the words


def words_of(text: str) -> tuple[str, ...]:
    for short, full in _CONTRACTIONS.items():
        text = re.sub(rf"({short})\b", full, text)
    return tuple(spelt_out(text).split())


def weight(word: str) -> float:
    return _WEIGHTS.get(word, 1.0)


def clauses(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """Yield the parts that could stand alone, such as "hold on" from "hold on, I spilt my drink"."""
    if len(words) > MOST_WORDS:
        return
    for cut in range(1, len(words)):
        if words[cut] in _OPENERS and words[cut - 1] not in _OPENERS:
            start = cut + 1 if words[cut] in _JOINERS else cut
            if words[cut] != "if" and _NEGATIONS.isdisjoint(words[max(0, cut - 2) : cut]):
                yield words[start:]
            yield words[:cut]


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
    def keywords(self) -> frozenset[str]:
        return frozenset(word for word in self._vocabulary if weight(word) >= 1)

    @cached_property
    def spelled_out(self) -> tuple[str, ...]:
        """Every sentence that the templates allow, with its slots still empty."""
        texts = (text for tree, _ in self._parsed for text in sample_expression(tree, expand_lists=False))
        return tuple(" ".join(text.split()) for text in texts)

    def fit(self, words: Sequence[str], slots: Slots) -> float:
        """Score the words, from 1 for a perfect fit down to 0."""
        if not 0 < len(words) <= MOST_WORDS:
            return 0
        likely = self._likely_templates(words, slots)
        if not likely.items:
            return 0
        own_words = self._vocabulary if self.is_one_meaning else ()
        cost = _Aligner(words, own_words, slots).least_cost(likely)
        return max(0, 1 - cost / sum(map(weight, words)))

    def _likely_templates(self, words: Sequence[str], slots: Slots) -> Alternative:
        """Return the templates that share a word with the sentence. The rest are not worth aligning."""
        clues = {word for word in words if weight(word) > SLIGHT} or set(words)
        clues |= {word for word in self.keywords if _places(tuple(words), word)}
        clues |= {slot for slot, fillers in slots.items() if not clues.isdisjoint(fillers)}
        return Alternative([tree for tree, vocabulary in self._parsed if not clues.isdisjoint(vocabulary)])


TALK = Templates(phrasings("talk").also, is_one_meaning=False)


@lru_cache(512)
def matcher_for(ways: Phrasings) -> Templates:
    return Templates(ways.say + ways.also)


@lru_cache(1024)
def phrases_of(ways: Phrasings, *, during_a_round: bool = False) -> tuple[str, ...]:
    """Return the phrases to listen for. Among answers, lone words are left out, or "step" would be heard as "stop"."""
    filled = (re.sub(r"\{=(.*?)\}", r"\1", text) for text in Templates(ways.say).spelled_out)
    return tuple(text for text in filled if text and "{" not in text and (" " in text or not during_a_round))


def _asides(words: Sequence[str], own_words: Collection[str]) -> Iterator[Place]:
    """Yield the runs that may be ignored. A negation's run holds what it denies, or "don't skip" would fit "skip"."""
    spare = [weight(word) * (OWN_WORD if word in own_words else 1) for word in words]
    for start, word in enumerate(words):
        end = start + 1
        if word in _NEGATIONS:
            end = next((at + 1 for at in range(end, len(words)) if weight(words[at]) >= 1), len(words))
            noun = end + 1 if "the" in words[end : end + 1] else end
            if noun < len(words) and words[noun] in _TELLING.split():  # as in "don't push the plunger"
                end = noun + 1
        yield start, end, sum(spare[start:end])


@cache
def _parse(sentence: str) -> tuple[Expression, frozenset[str]]:
    return parse_sentence(sentence).expression, frozenset(words_of(sentence))


class _Aligner:
    """Finds the edit distance from some words to a template's whole tree at once."""

    def __init__(self, words: Sequence[str], own_words: Collection[str], slots: Slots) -> None:
        self._words, self._slots = tuple(words), slots
        self._asides = list(_asides(words, own_words))
        # With no weighty word to go by, the slight ones are the meaning: "that's right" is not "that's all".
        self._least_missing = 0 if max(map(weight, words)) >= 1 else 1

    def least_cost(self, templates: Expression) -> float:
        """Return the cost of reading all the words as one of the templates, or as two in a row."""
        once = self._after(templates, self._skipping([0, *[math.inf] * len(self._words)]))
        if len(self._words) == 1 or once[-1] <= SECOND_CLAUSE:
            return once[-1]
        denied = {at for start, end, _ in self._asides for at in range(start + 1, end)}  # no clause starts there
        twice = self._after(templates, [math.inf if at in denied else cost for at, cost in enumerate(once)])
        return min(once[-1], twice[-1] + SECOND_CLAUSE)

    def _after(self, expression: Expression, costs: Costs) -> Costs:
        if isinstance(expression, Alternative):
            return list(map(min, zip(*(self._after(item, costs) for item in expression.items), strict=True)))
        if isinstance(expression, Group):
            for item in expression.items:
                costs = self._after(item, costs)
        elif isinstance(expression, ListReference):
            slot = expression.list_name  # one such as {=four} has been filled
            fillers = self._slots.get(slot, ())
            places = [(at, at + 1, 0.0) for at, word in enumerate(self._words) if word in fillers]
            costs = self._step(costs, _places(self._words, slot[1:]) if slot.startswith("=") else places, math.inf)
        elif isinstance(expression, TextChunk):
            for wanted in _words_of_chunk(expression.original_text):
                costs = self._step(costs, _places(self._words, wanted), max(weight(wanted), self._least_missing))
        return costs

    def _skipping(self, costs: Costs) -> Costs:
        for start, end, cost in self._asides:
            if costs[start] + cost < costs[end]:
                costs[end] = costs[start] + cost
        return costs

    def _step(self, costs: Costs, places: Sequence[Place], missing: float) -> Costs:
        stepped = [cost + missing for cost in costs]
        for start, end, cost in places:
            stepped[end] = min(stepped[end], costs[start] + cost)
        return self._skipping(stepped) if places else stepped


_words_of_chunk = cache(words_of)


@lru_cache(4096)
def _places(words: tuple[str, ...], wanted: str) -> list[Place]:
    """Find where the wanted word is, or may have been misheard: "role" for "roll", or "quiet her" for "quieter"."""
    places: list[Place] = []
    for start, end, run in _runs(words):
        if run == wanted:
            places.append((start, end, 0))
        elif not _NEGATIONS.isdisjoint(words[start:end]):
            continue  # or "not start" would pass for "start"
        elif abs(len(run) - len(wanted)) <= 3:
            alike = likeness(run, wanted)
            if alike >= ALIKE + SHORT / len(wanted):
                heard = sum(map(weight, words[start:end]))
                places.append((start, end, max(heard, min(1, weight(wanted))) * (MISHEARD + UNLIKE * (1 - alike))))
    return places


@lru_cache(16)
def _runs(words: tuple[str, ...]) -> list[tuple[int, int, str]]:
    spans = ((start, start + size) for size in range(1, MOST_PIECES + 1) for start in range(len(words) - size + 1))
    return [(start, end, "".join(words[start:end])) for start, end in spans]
