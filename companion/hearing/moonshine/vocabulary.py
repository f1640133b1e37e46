"""The texts that a search may spell."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, product

from companion.english.talk import NUMBERS
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

DIGITS = {word: str(number) for number, word in NUMBERS.items()}  # as the model likes to write them
_SPLIT = {"undo": ("and do", "un do")}  # the model seldom starts a sentence with it
_FAMILIAR_ZIPF = 3.7
_MOST_RESPELLINGS = 24


class Vocabulary:
    """A sorted list of texts, each of which stands for itself unless it is given another meaning."""

    def __init__(self, texts: Iterable[str], meanings: dict[str, str]) -> None:
        self._meanings = meanings
        self._texts = sorted([*texts, *meanings])

    def has_prefix(self, text: str) -> bool:
        return self._first_from(text).startswith(text)

    def meaning(self, text: str) -> str | None:
        return self._meanings.get(text, text) if text and self._first_from(text) == text else None

    def _first_from(self, text: str) -> str:
        at = bisect_left(self._texts, text)
        return self._texts[at] if at < len(self._texts) else ""


def of_words(lexicon: Lexicon) -> Vocabulary:
    return Vocabulary(lexicon.written_forms(), {digits: word for word, digits in DIGITS.items()})


def of_phrases(phrases: Iterable[str], lexicon: Lexicon) -> Vocabulary:
    """The phrases, however the model may spell them: "the red side blue", "I rolled 2"."""
    exact = {phrase: phrase for phrase in sorted(phrases)}
    respelt = {
        text: phrase for phrase in exact if " " in phrase or phrase in _SPLIT for text in _respellings(phrase, lexicon)
    }
    return Vocabulary((), respelt | exact)


def rejoined(transcript: str) -> str:
    """Mends its first word, or "and do that roll" would roll the die."""
    for word, splits in _SPLIT.items():
        transcript = re.sub(rf"(?i)^({'|'.join(splits)})\b(?! (you|we|they|i|not)\b)", word, transcript)
    return transcript


def _respellings(phrase: str, lexicon: Lexicon) -> Iterator[str]:
    if len(phrase) == 2 * phrase.count(" ") + 1:  # a spelled card, which may be written "RIC"
        return iter([] if letters(phrase) in lexicon else [letters(phrase)])

    def ways(word: str) -> list[str]:
        others = (lexicon.entry(other) for other in lexicon.spellings(letters(word))[1:])
        digits = [DIGITS[word]] if word in DIGITS else []
        return [
            word,
            *digits,
            *_SPLIT.get(word, ()),
            *(entry.written[0] for entry in others if entry.zipf >= _FAMILIAR_ZIPF),
        ]

    return (" ".join(words) for words in islice(product(*map(ways, phrase.split())), _MOST_RESPELLINGS))
