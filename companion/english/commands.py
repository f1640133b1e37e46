"""Things that the table can ask for, and the ways to ask. docs/understanding.md explains the files in phrasings/."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from companion.english.talk import is_question
from companion.english.templates import Slots, Templates

PHRASINGS = Path(__file__).with_name("phrasings")
BOOK = {key: each for file in PHRASINGS.glob("*.toml") for key, each in tomllib.loads(file.read_text("utf-8")).items()}
TALK = Templates(tuple(BOOK["talk"]["also"]), is_one_meaning=False)


@dataclass(frozen=True)
class Ways:
    """Templates. The ear listens for those in `say`, and a transcript is matched against them all."""

    say: tuple[str, ...] = ()
    also: tuple[str, ...] = ()

    def __add__(self, other: "Ways") -> "Ways":
        return Ways(self.say + other.say, self.also + other.also)

    def about(self, slot: str, words: str) -> "Ways":
        """With one slot filled. Unlike the rest of a template, those words must be there."""
        filling = " ".join(f"{{={word}}}" for word in words.split())
        say, also = (tuple(each.replace(f"{{{slot}}}", filling) for each in part) for part in (self.say, self.also))
        return Ways(say, also) if filling else NO_WAYS

    @property
    def phrases(self) -> tuple[str, ...]:
        return _phrases(self.say)

    @property
    def include_a_question(self) -> bool:
        return any(map(is_question, self.say + self.also))

    @property
    def telling_words(self) -> frozenset[str]:
        return _templates(self.say + self.also).telling_words

    def fit(self, words: Sequence[str], slots: Slots) -> float:
        return _templates(self.say + self.also).fit(words, slots)


NO_WAYS = Ways()


@dataclass(frozen=True)
class Command:
    intent: str
    label: str  # for menus and the screen
    ways: Ways = NO_WAYS

    def also(self, more: Ways) -> "Command":
        return replace(self, ways=self.ways + more)


def ways(key: str) -> Ways:
    return Ways(tuple(BOOK[key].get("say", ())), tuple(BOOK[key].get("also", ())))


def saying(*templates: str) -> Ways:
    """For an answer that only repeats its question's words, and so needs no entry in the files."""
    return Ways(tuple(filter(None, templates)))


def command(key: str, label: str, intent: str = "") -> Command:
    """Its intent is its key, unless it is one way to ask for something wider."""
    return Command(intent or key, label, ways(key))


_templates = lru_cache(512)(Templates)


@lru_cache(512)
def _phrases(say: tuple[str, ...]) -> tuple[str, ...]:
    filled = (re.sub(r"\{=(.*?)\}", r"\1", text) for text in Templates(say).spelled_out)
    return tuple(text for text in filled if text and "{" not in text)
