"""A slot for sentences that tell the box two things at once: "Rosie and Mum are a team", "say Niamh as Neev"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.english import family
from companion.english.common import SEAT_COLOURS, SEVERAL_JOIN, SEVERAL_LEAVE
from companion.english.grammar import DENIALS, SMALL_WORDS, without_padding, words_of
from companion.english.intents import Phrasings
from companion.messages.inputs import Heard
from companion.understanding.commands import SURE_CHANCE
from companion.understanding.meanings import Classify, Slot
from companion.understanding.names import ANYONE, anonymous, is_letter_by_letter, strangers_in
from companion.understanding.needs import Need, group_in, needs_in
from companion.understanding.templates import fits
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters


@dataclass(frozen=True)
class Team:
    names: Sequence[str]


@dataclass(frozen=True)
class SamePerson:
    names: Sequence[str]


@dataclass(frozen=True)
class NewName:
    name: str
    new_name: str
    needs_read_back: bool


@dataclass(frozen=True)
class SaidAs:
    name: str
    spelling: str


@dataclass(frozen=True)
class Colour:
    name: str
    colour: str


@dataclass(frozen=True)
class Needs:
    each: Sequence[Need]
    may_be_talk: bool


Statement = Team | SamePerson | NewName | SaidAs | Colour | Needs


@dataclass(frozen=True)
class GroupSlot(Slot[Sequence[str]]):
    """Several of these people at once: "Rosie and Sam"."""

    people: Sequence[str]

    def read(self, heard: Heard, lexicon: Lexicon) -> Sequence[str] | None:
        names = group_in(heard.transcript, self.people)
        return names if len(names) > 1 else None


@dataclass(frozen=True)
class AboutPeopleSlot(Slot[Statement]):
    known: Sequence[str]
    classify: Classify

    def read(self, heard: Heard, lexicon: Lexicon) -> Statement | None:
        words, names = anonymous(heard.transcript, self.known)
        if not names or group_in(heard.transcript, names):  # bare names answer the scene's question, if anything
            return None
        if needs := needs_in(heard.transcript, names):
            return Needs(needs, may_be_talk=bool(heard.doubt))
        if len(names) > 1 and self._says(heard, words, family.A_TEAM):
            return Team(names)
        if len(names) == 2 and self._says(heard, words, family.SAME_PERSON):
            return SamePerson(names)
        if len(names) == 1 and (colour := _colour_liked_in(words)):
            return Colour(names[0], colour)
        is_a_complaint = _is_one_of(words, family.WRONG_NAME)  # "Rosy is spelt wrong" does not call her Wrong
        return None if is_a_complaint else self._about_a_name(heard, lexicon)

    def _says(self, heard: Heard, anonymous_words: Sequence[str], sentences: Phrasings) -> bool:
        if _is_one_of(anonymous_words, sentences):
            return True
        is_about_seats = _is_one_of(anonymous_words, SEVERAL_JOIN + SEVERAL_LEAVE)  # which is for the scene to take
        if heard.doubt or is_about_seats or not DENIALS.isdisjoint(anonymous_words):
            return False
        chances = self.classify(words_of(heard.transcript))
        return sum(chances[kind.name] for kind in sentences.kinds) >= SURE_CHANCE

    def _about_a_name(self, heard: Heard, lexicon: Lexicon) -> Statement | None:
        """The sentence ends with a name that no template could list."""
        gaps = list(re.finditer(" ", heard.transcript.strip()))
        for gap in reversed(gaps):  # "Jo's name is pronounced..." before "Jo's name is..."
            opening, rest = heard.transcript[: gap.end()], heard.transcript[gap.end() :].strip(" .!\"'")
            words, names = anonymous(opening, self.known)
            if len(names) != 1:
                continue
            if is_letter_by_letter(rest) and _is_one_of(words, family.NEW_NAME):
                return NewName(names[0], letters(rest).title(), needs_read_back=not heard.typed)
            if not SMALL_WORDS.isdisjoint(words_of(rest)[:1]):
                continue
            if _is_one_of(words, family.SAID_AS):
                return SaidAs(names[0], rest)
            is_a_name = heard.typed or len(strangers_in(rest, lexicon)) == len(rest.split()) == 1
            if is_a_name and _is_one_of(words, family.NEW_NAME):
                is_certain = heard.typed and strangers_in(rest, lexicon)  # unlike "Rosy is spelt badly"
                return NewName(names[0], rest.title() if rest.islower() else rest, needs_read_back=not is_certain)
        return None


def _colour_liked_in(words: Sequence[str]) -> str:
    mentioned = (colour for colour in SEAT_COLOURS if colour.lower() in words)
    return next((colour for colour in mentioned if _is_one_of(words, family.likes_the_colour(colour))), "")


def _is_one_of(words: Sequence[str], sentences: Phrasings) -> bool:
    return any(fits(each, sentences, [ANYONE]) for each in without_padding(words))
