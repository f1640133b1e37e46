"""Whether a sentence is one of some templates, word for word."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from hassil import Alternative, Expression, Group, ListReference, TextChunk, parse_sentence, sample_expression

from companion.english.grammar import SMALL_WORDS, words_of
from companion.english.intents import Phrasings
from companion.english.talk import NUMBERS

_NUMBER_WORDS = frozenset(NUMBERS.values())


def fits(text: str, ways: Phrasings, names: Collection[str] = ()) -> bool:
    """Whether these plain words are one of the templates. `names` are the words that may fill a name's slot."""
    telling = set(text.split()).difference(SMALL_WORDS, names, _NUMBER_WORDS)
    could_fit = (each for each in ways.say + ways.also if telling <= _keywords_in(each))  # compiling the rest is slow
    return any(_pattern_for(template).fullmatch(_tagged(text, names)) for template in could_fit)


def holds(text: str, ways: Phrasings, names: Collection[str] = ()) -> bool:
    """Whether one of the templates is somewhere among these plain words."""
    tagged = _tagged(text, names)
    return any(_pattern_for(template).search(tagged) for template in ways.say + ways.also)


@lru_cache(1024)
def phrases_of(ways: Phrasings, *, during_a_round: bool = False) -> tuple[str, ...]:
    """Return the phrases to listen for. Among answers, lone words are left out, or "step" would be heard as "stop"."""
    texts = (text for template in ways.say for text in spelled_out(template))
    return tuple(text for text in texts if text and "{" not in text and (" " in text or not during_a_round))


@lru_cache(512)
def keywords_of(ways: Phrasings) -> frozenset[str]:
    return frozenset().union(*map(_keywords_in, ways.say + ways.also))


def spelled_out(template: str) -> Iterator[str]:
    """Yield every sentence that the template allows, with its slots still empty."""
    for text in sample_expression(_parse(template), expand_lists=False):
        yield " ".join(text.split())


def _tagged(text: str, names: Collection[str]) -> str:
    """Mark the words that could fill a slot, as in "ann:name got two:number "."""

    def tag(word: str) -> str:
        return ":name" if word in names else ":number" if word in _NUMBER_WORDS else ""

    return "".join(f"{word}{tag(word)} " for word in text.split())


@cache
def _keywords_in(template: str) -> frozenset[str]:
    return frozenset(words_of(template)) - SMALL_WORDS


@cache
def _pattern_for(template: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?=\S){_pattern(_parse(template))}")


@cache
def _parse(template: str) -> Expression:
    return parse_sentence(template).expression


def _pattern(expression: Expression) -> str:
    if isinstance(expression, Alternative):
        return f"(?:{'|'.join(map(_pattern, expression.items))})"
    if isinstance(expression, Group):
        return "".join(map(_pattern, expression.items))
    if isinstance(expression, ListReference):
        return rf"(?:\S+:{expression.list_name} ){{1,3}}" if expression.list_name == "name" else r"\S+:number "
    assert isinstance(expression, TextChunk)
    text = re.sub("^'s", "is", expression.original_text)  # as `words_of` has "{name}'s", once the slot is filled
    return "".join(rf"{re.escape(word)}(?::\w+)? " for word in words_of(text))
