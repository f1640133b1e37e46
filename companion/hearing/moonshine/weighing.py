"""Turns the model's raw probabilities into fair shares: first whether it was talk, and then which word."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

from companion.english.talk import HESITATIONS, TABLE_TALK, core, sole_word
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.search import Reading
from companion.messages.effects import Listen
from companion.messages.inputs import Candidates
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

# Which word. Frequent words are far likelier in speech than as answers.
LIKELIEST_ZIPF, FREQUENT_DISCOUNT = 3.0, 0.2  # in powers of ten, for each step of Zipf above the first
OPENING_WORD_WEIGHT = 0.02  # of "today", when the transcript is "today we go"
NEW_WORD = 0.7  # the share of a word outside the lexicon, if both readings spell it alike

# How much likelier a phrase is at this table than the model thinks, for each letter of it.
EXPECTED, AMONG_ANSWERS, MOST_LIKELIER = 2.7, 2.2, 1e6
MURMURS, MURMUR_WEIGHT = ("yeah",), 0.3  # what the model writes for any grunt
UNLIKE, ALIKE = 0.4, 0.8  # the likeness that earns none of that, and all of it
_ROUGHLY = str.maketrans("bdgcqvzmyj", "ptkkkfsnik", "h")

# Word or talk.
PLAIN_READING = 3.0  # an answer's second reading does not expect one word, so it is the better judge of talk
NOISE = 0.02  # the probability that words must beat in any case
SHARPNESS = 3  # of the step from "talk" to "a word"

CLEAR_SHARE, CLEAR_PROBABILITY = 0.5, 0.3  # a reading needs both to stand alone
SMALLEST_SHARE = 1e-4
_NOT_ANSWERS = TABLE_TALK | HESITATIONS


@dataclass(frozen=True)
class Evidence:
    found: Mapping[str, float]  # words and expected phrases
    talk: float
    is_expected: bool  # the free transcript is one of the phrases
    is_phrase: bool  # or else several words that we do not know
    new_word: str  # or else one word that we do not know


class Scales:
    def __init__(self, lexicon: Lexicon, words: vocabulary.Vocabulary, listen: Listen) -> None:
        self._lexicon, self._words = lexicon, words
        self._expected, self._wants_answers = listen.phrases | listen.own_words, listen.answers
        self.phrases = vocabulary.of_phrases(self._expected | TABLE_TALK, lexicon)

    def _evidence(self, reading: Reading) -> Evidence:
        found, talk, said = dict(reading.found), 0.0, core(reading.transcript)
        words = said.split()
        # The transcript catches what the vocabularies do not spell out: "brick! brick!", "a brick", "yes please".
        known = self.phrases.meaning(said) or self._words.meaning(said) or sole_word(said, self._lexicon)
        if known:
            found[known] = max(found.get(known, 0), reading.transcript_probability)
        elif len(words) > 1 and not reading.is_announced:
            talk = reading.transcript_probability
        if len(words) > 1 and words[0] in found and words[0] != known:
            found[words[0]] *= OPENING_WORD_WEIGHT
        for text in found.keys() & self._expected:
            found[text] *= self._likelier(text, said)
        talk += sum(found.pop(text) for text in (found.keys() & _NOT_ANSWERS) - self._expected)
        is_new_word = not known and said.isalpha() and reading.transcript_probability > sum(found.values())
        return Evidence(
            found,
            talk,
            known in self._expected,
            is_phrase=not known and len(words) > 1,
            new_word=said if is_new_word else "",
        )

    def is_clear(self, reading: Reading) -> bool:
        evidence = self._evidence(reading)
        if evidence.is_phrase or sum(evidence.found.values()) < CLEAR_PROBABILITY:
            return False
        if not self._wants_answers and not evidence.is_expected:
            return False
        return max(self._weighed(evidence.found).values()) >= CLEAR_SHARE

    def shares(self, *readings: Reading) -> Candidates:
        first, *others = map(self._evidence, readings)
        second = others[0] if others else None
        found, talk = dict(first.found), NOISE + first.talk
        if second is None:
            shares = self._weighed(found)
        else:
            talk += second.talk * (PLAIN_READING if self._wants_answers else 1)
            for phrase in second.found.keys() & self._expected:
                found[phrase] = max(found.get(phrase, 0), second.found[phrase])
            one, two = self._weighed(found), self._weighed(second.found)
            shares = {t: (one.get(t, 0) + two.get(t, 0)) / 2 for t in one | two}
            if first.new_word and first.new_word == second.new_word:
                shares = {text: share * (1 - NEW_WORD) for text, share in shares.items()} | {first.new_word: NEW_WORD}
                found[first.new_word] = 1
        odds = (sum(found.values()) / talk) ** SHARPNESS
        is_word = odds / (1 + odds)
        return {text: share * is_word for text, share in shares.items() if share * is_word >= SMALLEST_SHARE}

    def _likelier(self, phrase: str, transcript: str) -> float:
        """An expected phrase gets the benefit of the doubt, so far as the model's own transcript sounds like it."""
        if phrase in MURMURS:
            return MURMUR_WEIGHT
        if self._wants_answers and " " not in phrase:
            return 1  # one of the family's own words, which is an answer like any other
        most = min(MOST_LIKELIER, (AMONG_ANSWERS if self._wants_answers else EXPECTED) ** len(letters(phrase)))
        likeness = SequenceMatcher(None, _sound_of(phrase), _sound_of(transcript)).ratio()
        return float(most ** min(1, max(0, (likeness - UNLIKE) / (ALIKE - UNLIKE))))

    def _weighed(self, found: Mapping[str, float]) -> dict[str, float]:
        weights = {text: probability * self._prior(text) for text, probability in found.items()}
        total = sum(weights.values()) or 1
        return {text: weight / total for text, weight in weights.items()}

    def _prior(self, text: str) -> float:
        if " " in text and text in self._expected:
            return 1
        return float(10 ** (-FREQUENT_DISCOUNT * max(0, self._lexicon.entry(letters(text)).zipf - LIKELIEST_ZIPF)))


def _sound_of(text: str) -> str:
    """Its letters, with those that are easily misheard made the same."""
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouw]+", "a", letters(text).translate(_ROUGHLY)))
