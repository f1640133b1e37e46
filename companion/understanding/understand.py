"""The one place that decides between a command, an answer, a guess and table talk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from companion.english import talk
from companion.english.grammar import SMALL_WORDS, without_padding, words_of
from companion.english.intents import Phrasings
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, Typed
from companion.understanding.commands import YES_NO, Certainty, Finding, fits_word_for_word, weigh
from companion.understanding.kinds import LIKELIER_THAN_NOT, clauses_of, opinion_of
from companion.understanding.meanings import (
    AnOption,
    Answer,
    Command,
    Expectation,
    Meaning,
    Option,
    Slot,
    Talk,
    Unsure,
    Value,
)
from companion.understanding.second_thoughts import meant_in
from companion.understanding.templates import keywords_of, phrases_of
from companion.words.lexicon import Lexicon

PROMPTLY = 3.0  # seconds after the box has spoken
_PROPER_NOUN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b")  # not at the start of a sentence, where "And" has a capital too


@dataclass(frozen=True)
class InsteadSlot(Slot[Meaning[Any]]):
    """People answer "Did you say...?" with what they did say. The box never asks that twice in a row."""

    before: Expectation[Any]  # of the scene in which the guess was made

    def read(self, heard: Heard, lexicon: Lexicon) -> Meaning[Any] | None:
        found = weigh(replace(heard, transcript=talk.after_no(heard.transcript)), self.before)
        if found.certainty is not Certainty.SURE or heard.doubt:
            return None
        if found.option is None:
            return Answer(found.answer, heard.spoken_from)
        return None if found.option.intent.id in YES_NO else Command(found.option, heard.spoken_from)


def understand(said: Heard | Typed, expected: Expectation[AnOption]) -> Meaning[AnOption]:
    whole = _with_our_names(as_heard(said), expected)
    heard = _as_meant(whole, expected)
    if heard is None or _is_a_late_answer(heard, expected):
        return Talk(must_be_reported=bool(whole.typed))
    found = weigh(heard, expected)
    if found.answer is not None:
        return Answer(found.answer, heard.spoken_from)
    certainty = _in_context(found, heard, expected)
    is_corrected = certainty is Certainty.SURE and heard is not whole
    if is_corrected and found.option and _may_be_no_correction(found.option, heard, whole, expected):
        certainty = Certainty.LIKELY
    if found.option and (request := _request(found.option, certainty, heard, expected.slot)):
        return request
    answer = expected.slot.read(heard, expected.lexicon) if expected.slot.takes_any_word else None
    if answer is not None:
        return Answer(answer, heard.spoken_from)
    return _not_understood(certainty, heard, expected)


def answer_in(said: Heard | Typed, slot: Slot[Value], lexicon: Lexicon) -> Value | None:
    """For a slot that reads only whole sentences of its own, and so need not be weighed against the options."""
    heard = as_heard(said)
    return slot.read(replace(heard, transcript=meant_in(heard.transcript)), lexicon)


def as_heard(said: Heard | Typed) -> Heard:
    if isinstance(said, Heard):
        return said
    return Heard(said.at, said.at, {talk.core(said.text): 1.0}, typed=said.text, transcript=said.text)


def listen_for(options: Sequence[Option], slot: Slot[Any], lexicon: Lexicon, own_words: frozenset[str]) -> Listen:
    """What the ear should favour."""
    phrases, topical = _vocabulary(tuple(option.intent.phrasings for option in options), slot.is_against_the_fuse)
    return Listen(phrases | slot.phrases(lexicon), slot.takes_any_word, own_words, topical, slot.lead_ins)


@lru_cache(32)
def _vocabulary(offered: tuple[Phrasings, ...], during_a_round: bool) -> tuple[frozenset[str], frozenset[str]]:
    phrases = (phrase for each in offered for phrase in phrases_of(each, during_a_round=during_a_round))
    return frozenset(phrases), frozenset().union(*map(keywords_of, offered))


def _with_our_names(heard: Heard, expected: Expectation[Any]) -> Heard:
    """A recogniser may write Anne for Ann. An answer to the card is left as it is."""

    def as_we_spell_it(name: re.Match[str]) -> str:
        ours = (each for each in expected.lexicon.spellings(name[0].lower()) if each in expected.name_words)
        return next(ours, name[0]).title()

    if heard.typed or expected.slot.takes_any_word:
        return heard
    return replace(heard, transcript=_PROPER_NOUN.sub(as_we_spell_it, heard.transcript))


def _as_meant(heard: Heard, expected: Expectation[Any]) -> Heard | None:
    """Without what the speaker corrected, or None if they took it all back."""
    meant = meant_in(heard.transcript)
    if meant == heard.transcript or fits_word_for_word(heard.transcript, expected):
        return heard
    if not meant:
        return None
    # The ear's candidates were for the whole, slips and all.
    word = talk.sole_word(talk.core(meant), expected.lexicon) if expected.slot.is_against_the_fuse else None
    return replace(heard, candidates={word or talk.core(meant): 1.0}, transcript=meant, typed=heard.typed and meant)


def _may_be_no_correction(option: Option, meant: Heard, whole: Heard, expected: Expectation[Any]) -> bool:
    """The end of "Bob is leaving. Sorry, Ann" may be an apology. That of "pause, no, we're fine" asks for nothing."""
    if option.is_drastic:
        return True
    if any(fits_word_for_word(text, expected) for text in without_padding(words_of(meant.transcript))):
        return False
    if _asks_for_what_was_taken_back(option, meant, whole, expected):
        return True
    return opinion_of(words_of(whole.transcript), expected).that_it_is("other") > LIKELIER_THAN_NOT


def _asks_for_what_was_taken_back(option: Option, meant: Heard, whole: Heard, expected: Expectation[Any]) -> bool:
    """As the end of "yes, no, hang on, let me ask" may seem to."""
    first = clauses_of(whole.transcript)[0]
    was_taken_back = words_of(meant.transcript)[: len(first)] != first
    opinion = opinion_of(first, expected)
    return was_taken_back and opinion.option is option and opinion.chance > LIKELIER_THAN_NOT


def _is_a_late_answer(heard: Heard, expected: Expectation[Any]) -> bool:
    """Just after a bang, a word that answers the card is no command. Another lone word must be exactly one."""
    if expected.answers_too_late is None or heard.typed:
        return False
    if word := talk.sole_word(talk.core(heard.transcript), expected.lexicon):
        return expected.answers_too_late(word) or not fits_word_for_word(word, expected)
    telling = set(words_of(heard.transcript)) - SMALL_WORDS - talk.ASSENT
    return len(telling) == 1 and expected.answers_too_late(*telling)


def _in_context(found: Finding[AnOption], heard: Heard, expected: Expectation[AnOption]) -> Certainty:
    """Lowers the certainty if the words may have been said to a person."""
    if found.option is None or heard.typed:
        return found.certainty
    if not _is_for_the_box(found.option, found.is_assent, heard, expected):
        return Certainty.TALK
    if found.certainty is Certainty.SURE and _may_be_an_aside(
        found.option, found.is_assent, heard, expected.quiet_since
    ):
        return Certainty.LIKELY
    return found.certainty


def _is_for_the_box(option: Option, is_assent: bool, heard: Heard, expected: Expectation[Any]) -> bool:
    """A bare "yes" or "what?" answers whoever spoke last, and a yes that comes before the question answers nothing."""
    if not expected.question_was_asked:
        return option.intent.id not in YES_NO
    follows_the_box = expected.box_spoke_last and not heard.doubt
    return expected.awaits_reply or follows_the_box or not is_assent


def _may_be_an_aside(option: Option, is_assent: bool, heard: Heard, quiet_since: float) -> bool:
    """People say "okay" all the time, and "yes" to each other."""
    if heard.doubt:
        return option.is_drastic or is_assent
    return heard.began > quiet_since + PROMPTLY and talk.is_acknowledgement(heard.transcript)


def _request(option: AnOption, certainty: Certainty, heard: Heard, slot: Slot[Any]) -> Meaning[AnOption] | None:
    command = Command(option, heard.spoken_from, None if heard.typed else talk.number_counted(heard.best_text))
    if certainty is Certainty.SURE:
        return command
    if certainty is Certainty.TALK or isinstance(slot, InsteadSlot):
        return None
    if slot.is_against_the_fuse:  # a command that was half heard must not be judged as a word
        is_worth_checking = certainty is Certainty.LIKELY and not heard.typed
    else:
        is_worth_checking = certainty is Certainty.LIKELY or not option.is_harmless
    return Unsure(command) if is_worth_checking else None


def _not_understood(certainty: Certainty, heard: Heard, expected: Expectation[AnOption]) -> Unsure[AnOption] | Talk:
    is_typed = bool(heard.typed)
    calls_the_box = talk.addresses_the_box(heard.transcript)
    is_addressed = calls_the_box or (is_typed and not expected.slot.is_against_the_fuse)
    may_be_a_reply = not heard.doubt and (expected.awaits_reply or certainty is Certainty.LIKELY)
    if calls_the_box or (certainty is not Certainty.TALK and (is_addressed or may_be_a_reply)):
        return Unsure(is_addressed=is_addressed, must_be_reported=is_typed)
    return Talk(must_be_reported=is_typed)
