"""Which option, if any, was asked for. docs/understanding.md gives the order of the evidence, and why."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic

from companion.english.common import PAUSE, TALK
from companion.english.grammar import DENIALS, Words, is_a_question, without_padding, words_of
from companion.english.intents import Phrasings
from companion.english.talk import TABLE_TALK, core, is_assent
from companion.messages.inputs import Heard
from companion.understanding.kinds import (
    LIKELIER_THAN_NOT,
    Opinion,
    clauses_of,
    denies_outright,
    likeliest_answer,
    opinion_of,
    overlooks_a_denial,
)
from companion.understanding.meanings import AnOption, Expectation
from companion.understanding.sounds import likeness
from companion.understanding.templates import fits, holds, phrases_of
from companion.words.spelling import letters

SURE_SHARE, SHARE_WORTH_CHECKING = 0.6, 0.3  # an option's share of the ear's probability
SURE_CHANCE, CHANCE_WORTH_CHECKING = 0.9, 0.5  # and of the classifier's
CHANCE_OF_AN_ANSWER = 0.6  # lower, since the word fits the prompt too
MOST_SPARE_WORDS = 3  # in a transcript; with more, a phrase that the ear heard is only a scrap of the sentence
SAME_SOUND = 0.85
YES_NO = ("yes", "no")
VERDICTS = (*YES_NO, "stands", "fails")  # a question gives none of these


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
    is_assent: bool = False  # it is only a yes, a no or the like, which may be meant for anyone


def weigh(heard: Heard, expected: Expectation[AnOption]) -> Finding[AnOption]:
    """The first kind of evidence that settles it."""
    evidence = _Evidence(heard, expected)
    found = (
        evidence.lone_answer()
        or evidence.template()
        or evidence.sure_sound()
        or evidence.slot_value()
        or evidence.answer_in_a_sentence()
        or evidence.kind_of_sentence()
        or evidence.one_clause()
        or evidence.best_guess()
    )
    return _as_a_reply(found, heard, expected)


def _as_a_reply(found: Finding[AnOption], heard: Heard, expected: Expectation[AnOption]) -> Finding[AnOption]:
    is_yes_after_no = found.option and found.option.intent.id == "yes" and words_of(heard.transcript)[:1] == ("no",)
    if is_yes_after_no and not fits_word_for_word(heard.transcript, expected):  # "no, that's fine" turns an offer down
        return replace(found, certainty=Certainty.LIKELY)
    return replace(found, is_assent=found.is_assent or is_assent(heard.best_text) or is_assent(heard.transcript))


def fits_word_for_word(text: str, expected: Expectation[Any]) -> bool:
    """Whether the text is one of the options' templates, with no padding."""
    wording = " ".join(words_of(text))
    return any(fits(wording, option.intent.phrasings, expected.name_words) for option in expected.options)


class _Evidence(Generic[AnOption]):
    def __init__(self, heard: Heard, expected: Expectation[AnOption]) -> None:
        self._heard, self._expected, self._slot = heard, expected, expected.slot
        self._words = words_of(core(heard.transcript))
        self._by_ear = Finding[AnOption](Certainty.UNKNOWN) if heard.typed else self._by_sound()
        sounds_like_a_command = self._by_ear.certainty in (Certainty.SURE, Certainty.LIKELY)
        self._is_an_answer = not sounds_like_a_command and self._slot.claims(heard, expected.lexicon)
        self._is_a_lone_word = self._slot.is_against_the_fuse and " " not in core(heard.transcript)

    def lone_answer(self) -> Finding[AnOption] | None:
        """One word that answers the card is never a command."""
        return Finding(Certainty.UNKNOWN) if self._is_an_answer and self._is_a_lone_word else None

    def template(self) -> Finding[AnOption] | None:
        """With nothing to pause, "stop" is talk, and neither a name nor "stop the game"."""
        rivals: list[tuple[Phrasings, Finding[AnOption]]] = [
            *((option.intent.phrasings, Finding(Certainty.SURE, option)) for option in self._expected.options),
            (TALK + PAUSE.phrasings, Finding(Certainty.TALK)),
        ]
        wordings = dict.fromkeys((" ".join(words_of(self._heard.transcript)), *without_padding(self._words)))
        names = self._expected.name_words
        return next((found for text in wordings for ways, found in rivals if fits(text, ways, names)), None)

    def sure_sound(self) -> Finding[AnOption] | None:
        """The ear favours the phrases that it expects, so its transcript must not say anything more, or else."""
        if self._by_ear.certainty is not Certainty.SURE:
            return None
        phrase = words_of(max(self._heard.candidates, key=self._heard.candidates.__getitem__))
        says_more = _says_more(self._words, phrase)
        says_else = self._opinion.chance >= SURE_CHANCE and self._opinion.option is not self._by_ear.option
        may_be_talk = self._heard.doubt and self._words and self._opinion.option is not self._by_ear.option
        return None if says_more or says_else or may_be_talk else self._checked_if_drastic(self._by_ear)

    def slot_value(self) -> Finding[AnOption] | None:
        value = None if self._slot.takes_any_word else self._slot.read(self._heard, self._expected.lexicon)
        return None if value is None else Finding(Certainty.SURE, answer=value)

    def answer_in_a_sentence(self) -> Finding[AnOption] | None:
        """It must be likelier than a request or a remark: "my mind's blank" does not offer the word blank."""
        if self._is_an_answer or len(self._words) < 2 or self._was_not_for_the_slot():
            return None
        answer, chance = likeliest_answer(self._heard.transcript, self._expected)
        rivals = self._opinion.chance, self._opinion.that_it_is("talk")
        if chance < max(self._raised_by_doubt(CHANCE_OF_AN_ANSWER), *rivals):
            return None
        alone = replace(
            self._heard, candidates={core(answer): 1}, transcript=answer, typed=self._heard.typed and answer
        )
        return Finding(Certainty.SURE, answer=self._slot.read(alone, self._expected.lexicon))

    def _was_not_for_the_slot(self) -> bool:
        """With one word hidden, much talk is like a guess. What may have been overheard must be like one whole."""
        if core(self._heard.transcript) in TABLE_TALK:
            return True
        may_be_overheard = self._heard.doubt > 0 or self._heard.is_garbled
        if not (may_be_overheard and self._slot.is_against_the_fuse):  # a name is read back in any case
            return False
        return self._opinion.that_it_is(self._slot.given_in) < LIKELIER_THAN_NOT

    def kind_of_sentence(self) -> Finding[AnOption] | None:
        if self._is_an_answer or self._is_a_lone_word:
            return None
        opinion = self._opinion
        if opinion.that_it_is("talk") >= SURE_CHANCE:
            return Finding(Certainty.TALK)
        if opinion.option is None or opinion.chance < self._raised_by_doubt(CHANCE_WORTH_CHECKING):
            return None
        if opinion.option.intent.id in VERDICTS and is_a_question(self._words):
            return Finding(Certainty.TALK)
        if denies_outright(self._heard.transcript, opinion.option, self._expected):
            return None
        return self._request_for(opinion.option)

    def _request_for(self, option: AnOption) -> Finding[AnOption] | None:
        """How far the classifier's likeliest option can be trusted."""
        opinion = self._opinion
        is_heard = self._by_ear.certainty is Certainty.SURE
        is_agreed = is_heard and option is self._by_ear.option
        if is_heard and not is_agreed and DENIALS.isdisjoint(self._words):  # "I rolled a tube" is no explosion
            return replace(self._by_ear, certainty=Certainty.LIKELY)
        is_sure = is_agreed or opinion.chance >= self._raised_by_doubt(SURE_CHANCE)
        found = Finding(Certainty.SURE, option, is_assent=opinion.that_it_is(*YES_NO) > CHANCE_WORTH_CHECKING)
        check = replace(found, certainty=Certainty.LIKELY)
        if self._heard.is_garbled and not is_agreed:  # the classifier finds a request in almost any nonsense
            return check if is_sure and not self._heard.doubt else None
        if overlooks_a_denial(self._heard.transcript, option, self._expected):
            return check if is_sure else None
        return self._checked_if_drastic(found) if is_sure and not self._may_mean_yes(option) else check

    def _may_mean_yes(self, option: AnOption) -> bool:
        """A no that denies nothing, and holds a way of saying yes: "we could squeeze in another before bed"."""
        if option.intent.id != "no" or not DENIALS.isdisjoint(self._words):
            return False
        yeses = (each.intent.phrasings for each in self._expected.options if each.intent.id == "yes")
        return any(holds(" ".join(self._words), phrasings) for phrasings in yeses)

    def one_clause(self) -> Finding[AnOption] | None:
        """A last clause that is a request by itself. The rest is not accounted for, so the box can only ask."""
        clauses = clauses_of(self._heard.transcript)
        if self._heard.doubt or self._heard.is_garbled or self._is_an_answer or len(clauses) < 2:
            return None
        opinion = opinion_of(clauses[-1], self._expected)
        if opinion.chance < SURE_CHANCE or opinion.that_it_is(*YES_NO, "go") > CHANCE_WORTH_CHECKING:
            return None
        return Finding(Certainty.LIKELY, opinion.option)

    def best_guess(self) -> Finding[AnOption]:
        """None of this accounts for every word, so the box can only ask."""
        if not DENIALS.isdisjoint(self._words):
            return Finding(Certainty.UNKNOWN)
        if self._by_ear.certainty is Certainty.SURE:
            return replace(self._by_ear, certainty=Certainty.LIKELY)
        mentioned = [option for option in self._expected.options if self._mentions(option.intent.phrasings)]
        if len(mentioned) == 1 and self._expected.awaits_reply and not self._heard.doubt:
            return Finding(Certainty.LIKELY, mentioned[0])
        return self._by_ear

    def _mentions(self, phrasings: Phrasings) -> bool:
        """For choices that the classifier does not know, such as a house rule or a colour."""
        return not phrasings.kinds and holds(" ".join(self._words), phrasings)

    def _checked_if_drastic(self, found: Finding[AnOption]) -> Finding[AnOption]:
        is_drastic = found.option and found.option.is_drastic and self._words
        return replace(found, certainty=Certainty.LIKELY) if is_drastic else found

    def _raised_by_doubt(self, bar: float) -> float:
        """Raises a threshold towards 1, in proportion to the doubt that it was meant for the box."""
        return bar + self._heard.doubt * (1 - bar)

    @cached_property
    def _opinion(self) -> Opinion[AnOption]:
        return opinion_of(self._words, self._expected)

    def _by_sound(self) -> Finding[AnOption]:
        """Adds up each option's share of the ear's candidates."""
        indexes = _indexes_by_spelling(self._expected)
        shares: dict[int, float] = defaultdict(float)
        for text, share in self._heard.candidates.items():
            is_a_scrap = len(self._words) > len(words_of(text)) + MOST_SPARE_WORDS
            if letters(text) in indexes and not is_a_scrap and (" " in text or not self._slot.is_against_the_fuse):
                shares[indexes[letters(text)]] += share
        best = max(shares, key=shares.__getitem__, default=0)
        if shares[best] < self._raised_by_doubt(SHARE_WORTH_CHECKING):
            return Finding(Certainty.UNKNOWN)
        if shares[best] >= self._raised_by_doubt(SURE_SHARE):
            return Finding(Certainty.SURE, self._expected.options[best])
        is_likeliest = shares[best] >= max(self._heard.candidates.values())
        return Finding(Certainty.LIKELY if is_likeliest else Certainty.POSSIBLE, self._expected.options[best])


def _says_more(transcript: Words, phrase: Words) -> bool:
    """It may have more words and yet no more sounds, as "Dinah might" has than "dynamite"."""
    if not DENIALS.isdisjoint(set(transcript) - set(phrase)):
        return True
    is_respelt = not set(phrase) <= set(transcript) and likeness("".join(transcript), "".join(phrase)) >= SAME_SOUND
    return len(transcript) > len(phrase) and not is_respelt


def _indexes_by_spelling(expected: Expectation[Any]) -> dict[str, int]:
    """Which option each spelling stands for. A phrase's own spelling beats another's sound-alike."""
    indexes: dict[str, int] = {}
    for index, option in enumerate(expected.options):
        for phrase in phrases_of(option.intent.phrasings, during_a_round=expected.slot.is_against_the_fuse):
            indexes.setdefault(letters(phrase), index)
    for phrase, index in list(indexes.items()):
        for spelling in expected.lexicon.spellings(phrase):
            indexes.setdefault(spelling, index)
    return indexes
