"""Turns the model's raw probabilities into fair shares: first whether it was talk, and then which word."""

import re
from collections.abc import Mapping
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
NEW_WORD = 0.3  # the probability at which a word outside the lexicon is believed

# How much likelier a phrase is at this table than the model thinks, for each letter of it.
EXPECTED, AMONG_ANSWERS, MOST_LIKELIER = 2.7, 2.2, 1e6
MURMURS, MURMUR_WEIGHT = ("yeah",), 0.3  # what the model writes for any grunt
UNLIKE, ALIKE = 0.4, 0.8  # the likeness that earns none of that, and all of it
_ROUGHLY = str.maketrans("bdgcqvzmyj", "ptkkkfsnik", "h")

# Word or talk.
NOISE = 0.02  # the probability that words must beat in any case
SHARPNESS = 3  # of the step from "talk" to "a word"

SMALLEST_SHARE = 1e-4
_NOT_ANSWERS = TABLE_TALK | HESITATIONS


class CandidateScorer:
    def __init__(self, lexicon: Lexicon, words: vocabulary.Vocabulary, listen: Listen) -> None:
        self._lexicon, self._words = lexicon, words
        self._expected, self._wants_answers = listen.phrases | listen.own_words, listen.answers
        self.phrases = vocabulary.of_phrases(self._expected | TABLE_TALK, lexicon)

    def shares(self, reading: Reading) -> Candidates:
        found, talk = self._words_and_talk(reading)
        odds = (sum(found.values()) / (NOISE + talk)) ** SHARPNESS
        is_word = odds / (1 + odds)
        shares = {text: share * is_word for text, share in self._weighed(found).items()}
        return {text: share for text, share in shares.items() if share >= SMALLEST_SHARE}

    def _words_and_talk(self, reading: Reading) -> tuple[dict[str, float], float]:
        """The probability of each word and expected phrase, and that of anything else."""
        found, talk, said = dict(reading.found), 0.0, core(reading.transcript)
        words = said.split()
        known = self._meaning_of(said)
        if known:
            found[known] = max(found.get(known, 0), reading.transcript_probability)
        elif said.isalpha() and reading.transcript_probability > NEW_WORD:
            found[said] = reading.transcript_probability
        elif len(words) > 1 and not reading.is_announced:
            talk = reading.transcript_probability
        if len(words) > 1 and words[0] in found and words[0] != known:
            found[words[0]] *= OPENING_WORD_WEIGHT
        for text in found.keys() & self._expected:
            found[text] *= self._likelier(text, said)
        talk += sum(found.pop(text) for text in (found.keys() & _NOT_ANSWERS) - self._expected)
        return found, talk

    def _meaning_of(self, transcript: str) -> str | None:
        """It catches what the vocabularies do not spell out: "brick! brick!", "a brick", "yes please"."""
        listed = self.phrases.meaning(transcript) or self._words.meaning(transcript)
        return listed or sole_word(transcript, self._lexicon)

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
