"""Which option, if any, the words fit. docs/understanding.md gives the order of the evidence, and why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic

from companion.english import names
from companion.english.common import PAUSE
from companion.english.talk import NUMBERS, OPENING_ASSENT, core, is_question
from companion.messages.inputs import Heard
from companion.understanding.meanings import AnOption, Expectation
from companion.understanding.templates import TALK, clauses, matcher_for, phrases_of, weight, words_of
from companion.words.spelling import letters

# An option's share of the ear's probability.
SURE_SHARE, SHARE_WORTH_CHECKING = 0.6, 0.3
# How well a transcript fits a template.
EXACT_FIT = 0.85
LOOSE_FIT, LOOSE_FIT_OF_CLEAR_WORDS = 0.75, 0.55
LOOSE_FIT_AGAINST_THE_FUSE = 0.7  # lower, since the box cannot stop to check
NEAR_FIT, NEAR_FIT_OF_A_REPLY = 0.45, 0.33
# The weight of a clause that counts without the rest of its sentence, and its share of the whole.
LEAST_REPLY_WEIGHT, LEAST_REQUEST_WEIGHT, LEAST_SHARE = 1.0, 1.2, 0.2
SPARE_WORDS = 2  # that a transcript may add to the ear's phrase, if both point to one option
YES_NO = ("yes", "no")


class Certainty(Enum):
    SURE = auto()
    LIKELY = auto()  # nothing else is likelier
    POSSIBLE = auto()
    TALK = auto()  # it is what people say to each other
    UNKNOWN = auto()


@dataclass(frozen=True)
class Finding(Generic[AnOption]):
    certainty: Certainty
    option: AnOption | None = None
    answer: object = None  # what the slot read, in place of an option


@dataclass(frozen=True)
class Fit(Generic[AnOption]):
    option: AnOption | None = None  # the one that fits best
    score: float = 0
    talk_score: float = 0


def weigh(heard: Heard, expected: Expectation[AnOption]) -> Finding[AnOption]:
    """The first kind of evidence that settles it."""
    evidence = _Evidence(heard, expected)
    return (
        evidence.lone_answer()
        or evidence.exact_fit()
        or evidence.sure_sound()
        or evidence.slot_value()
        or evidence.bare_stop()
        or evidence.loose_fit()
        or evidence.best_guess()
    )


class _Evidence(Generic[AnOption]):
    def __init__(self, heard: Heard, expected: Expectation[AnOption]) -> None:
        self._heard, self._expected, self._slot = heard, expected, expected.slot
        self._text = core(heard.transcript)
        self._words = words_of(self._text)
        self._by_ear = self._by_sound()
        sounds_like_a_command = self._by_ear.certainty in (Certainty.SURE, Certainty.LIKELY)
        self._is_an_answer = not sounds_like_a_command and self._slot.claims(heard, expected.lexicon)
        self._is_a_lone_word = self._slot.is_against_the_fuse and " " not in self._text
        self._near_enough = NEAR_FIT_OF_A_REPLY if expected.awaits_reply else NEAR_FIT

    def lone_answer(self) -> Finding[AnOption] | None:
        """One word that answers the card is never a command."""
        return Finding(Certainty.UNKNOWN) if self._is_an_answer and self._is_a_lone_word else None

    def exact_fit(self) -> Finding[AnOption] | None:
        fit = self._fit
        if fit.option and fit.score >= max(fit.talk_score, self._raised_by_doubt(EXACT_FIT)):
            return self._unless_only_asked_about(fit.option)
        return Finding(Certainty.TALK) if fit.talk_score >= EXACT_FIT and fit.talk_score > fit.score else None

    def sure_sound(self) -> Finding[AnOption] | None:
        if self._by_ear.option and self._by_ear.certainty is Certainty.SURE and self._candidate_is_all_of_it:
            return self._loosely(self._by_ear.option) if self._words else self._by_ear
        return None

    def slot_value(self) -> Finding[AnOption] | None:
        value = None if self._slot.takes_any_word else self._slot.read(self._heard, self._expected.lexicon)
        return None if value is None else Finding(Certainty.SURE, answer=value)

    def bare_stop(self) -> Finding[AnOption] | None:
        """With nothing to pause, "stop" is not "stop the game"."""
        is_a_pause = matcher_for(PAUSE.phrasings).fit(self._words, {}) > max(self._fit.score, EXACT_FIT)
        return Finding(Certainty.TALK) if is_a_pause else None

    def loose_fit(self) -> Finding[AnOption] | None:
        fit = self._fit
        is_clear = self._text in self._heard.candidates
        if fit.score < fit.talk_score or self._is_an_answer or self._is_a_lone_word:
            return None
        if fit.option and fit.score >= self._loose_enough(is_clear):
            return self._loosely(fit.option)
        option = None if self._heard.doubt else self._by_a_clause()
        if option:
            return self._loosely(option) if is_clear or option.is_harmless else Finding(Certainty.LIKELY, option)
        return self._near_fit()

    def best_guess(self) -> Finding[AnOption]:
        if self._fit.talk_score >= max(self._fit.score, self._near_enough):
            return Finding(Certainty.TALK)
        is_part_of_more = self._by_ear.certainty is Certainty.SURE
        return replace(self._by_ear, certainty=Certainty.LIKELY) if is_part_of_more else self._by_ear

    def _near_fit(self) -> Finding[AnOption] | None:
        sound_is_better = self._by_ear.certainty in (Certainty.SURE, Certainty.LIKELY) and self._candidate_is_all_of_it
        if self._fit.score >= self._raised_by_doubt(self._near_enough) and not sound_is_better:
            return Finding(Certainty.LIKELY, self._fit.option)
        return None

    def _loose_enough(self, is_clear: bool) -> float:
        if is_clear:
            return self._raised_by_doubt(LOOSE_FIT_OF_CLEAR_WORDS)
        return self._raised_by_doubt(LOOSE_FIT_AGAINST_THE_FUSE if self._slot.is_against_the_fuse else LOOSE_FIT)

    def _raised_by_doubt(self, bar: float) -> float:
        """Raises a threshold towards 1, in proportion to the doubt that it was meant for the box."""
        return bar + self._heard.doubt * (1 - bar)

    def _unless_only_asked_about(self, option: AnOption) -> Finding[AnOption]:
        """The question "did you roll?" is nearly the order "you roll"."""
        templates = matcher_for(option.intent.phrasings).sentences
        is_asked_about = is_question(self._heard.transcript) and not any(map(is_question, templates))
        return Finding(Certainty.LIKELY if is_asked_about else Certainty.SURE, option)

    def _loosely(self, option: AnOption) -> Finding[AnOption]:
        """Nothing drastic is done on a loose fit: "Sam is staying" is nearly "Sam is stopping"."""
        return Finding(Certainty.LIKELY, option) if option.is_drastic else self._unless_only_asked_about(option)

    @property
    def _candidate_is_all_of_it(self) -> bool:
        """The ear favours the phrases that it expects, even as the start of something longer."""
        candidates = self._heard.candidates
        likeliest = max(candidates, key=candidates.__getitem__, default="")
        spare_words = SPARE_WORDS if self._by_ear.option is self._fit.option else 0
        return len(self._words) <= len(words_of(likeliest)) + spare_words

    @cached_property
    def _fit(self) -> Fit[AnOption]:
        """Of all the words, or of those after a yes or no that was said to somebody else: "no, it counts"."""
        whole = _best_fit(self._words, self._expected)
        if not self._words or self._words[0] not in OPENING_ASSENT:
            return whole
        rest = _best_fit(self._words[1:], self._expected)
        is_a_request = rest.option is not None and rest.option.intent.id not in YES_NO and rest.score >= EXACT_FIT
        return rest if is_a_request and rest.score > max(whole.score, whole.talk_score) else whole

    def _by_a_clause(self) -> AnOption | None:
        """The weightiest clause that is a command as it stands. A reply to a question need not weigh much."""
        least = max(
            LEAST_REPLY_WEIGHT if self._expected.awaits_reply else LEAST_REQUEST_WEIGHT,
            _weight(self._words) * LEAST_SHARE,
        )
        for clause in sorted(clauses(self._words), key=_weight, reverse=True):
            if _weight(clause) >= least and max(map(weight, clause)) >= 1:
                fit = _best_fit(clause, self._expected)
                if fit.score >= max(EXACT_FIT, fit.talk_score):
                    return fit.option
        return None

    def _by_sound(self) -> Finding[AnOption]:
        """Adds up each option's share of the ear's candidates."""
        option_numbers = _option_numbers(self._expected)
        shares: dict[int, float] = defaultdict(float)
        for text, share in self._heard.candidates.items():
            if letters(text) in option_numbers and (" " in text or not self._slot.is_against_the_fuse):
                shares[option_numbers[letters(text)]] += share
        best = max(shares, key=shares.__getitem__, default=0)
        if shares[best] < self._raised_by_doubt(SHARE_WORTH_CHECKING):
            return Finding(Certainty.UNKNOWN)
        if shares[best] >= self._raised_by_doubt(SURE_SHARE):
            return Finding(Certainty.SURE, self._expected.options[best])
        is_likeliest = shares[best] >= max(self._heard.candidates.values())
        return Finding(Certainty.LIKELY if is_likeliest else Certainty.POSSIBLE, self._expected.options[best])


def _weight(words: Sequence[str]) -> float:
    return sum(map(weight, words))


def _best_fit(words: Sequence[str], expected: Expectation[AnOption]) -> Fit[AnOption]:
    if not words:
        return Fit()
    people = names.TITLES.union(*(names.spoken(name).split() for name in expected.names))
    slots = {"name": people, "number": NUMBERS.values()}
    scores = [matcher_for(option.intent.phrasings).fit(words, slots) for option in expected.options]
    best = max(scores, default=0)
    return Fit(expected.options[scores.index(best)] if best else None, best, TALK.fit(words, slots))


def _option_numbers(expected: Expectation[Any]) -> dict[str, int]:
    """Which option each spelling stands for. A phrase's own spelling beats another's sound-alike."""
    numbers: dict[str, int] = {}
    for number, option in enumerate(expected.options):
        for phrase in phrases_of(option.intent.phrasings, during_a_round=expected.slot.is_against_the_fuse):
            numbers.setdefault(letters(phrase), number)
    for phrase, number in list(numbers.items()):
        for spelling in expected.lexicon.spellings(phrase):
            numbers.setdefault(spelling, number)
    return numbers
