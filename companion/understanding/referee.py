"""Rules on what the holder said, which is a spread of probability over the words that it could have been."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from companion.english.fuse import ASKING_AGAIN
from companion.english.grammar import DENIALS, SMALL_WORDS, words_of
from companion.english.talk import (
    HESITATIONS,
    TABLE_TALK,
    core,
    has_an_article,
    is_echo_of,
    is_in_the_lexicon,
    names_a_thing,
    sole_word,
    spelt_out,
    without_lead_in,
)
from companion.games.options import Strictness
from companion.messages.inputs import Candidates, Heard
from companion.understanding.meanings import Slot
from companion.words.categories import is_in_some_category
from companion.words.lexicon import Lexicon
from companion.words.puzzle import MISPLACED, USED_UP, Reason
from companion.words.spelling import letters


class Task(Protocol):
    """A round's prompt, less the words that are used up."""

    lexicon: Lexicon
    takes_phrases: bool  # such as "a big dog"

    def written(self, text: str) -> Reason:
        """Whether that spelling would do."""

    def spoken(self, text: str) -> tuple[Reason, str]:
        """Whether that sound would do, and the spelling that decided it."""


@dataclass(frozen=True)
class Bang:
    """The end of a round. Its holder may still be on the way to an answer."""

    at: float
    task: Task

    def would_take(self, word: str) -> bool:
        return self.task.spoken(word)[0] in (Reason.OK, *MISPLACED, *USED_UP)


@dataclass(frozen=True)
class Bar:
    """The share that good words must hold. It is small, because a wrong word seldom resembles a good one by chance."""

    of_all: float
    of_the_likeliest: float


BARS = {
    Strictness.KIND: Bar(0.001, 0),
    Strictness.NORMAL: Bar(0.015, 0.02),
    Strictness.STRICT: Bar(0.1, 0.5),
}
# Repeats and misplaced words do resemble good ones, so they count against them.
USED_UP_WEIGHT, MISPLACED_WEIGHT = 30.0, 2.0
STRAY_WEIGHT = 0.08  # so do another category's answers, which are short everyday words like this one's
SURE = 0.6  # the share at which a wrong word is called wrong, rather than not heard
INSISTENCE = 10  # a player who says a word again believes in it, so what both sayings allow counts this much more
LEAST_WORDS, FAINT = 0.05, 2.0  # with less than that share, plus this times the noise, it was talk: the box keeps quiet
PROBABLY_TALK = 0.75  # with more doubt than this, a clear good word must be said again, and no other earns a tone
SECOND_SAYING = 5.0  # seconds; a word this soon after an unclear one is weighed with it


@dataclass(frozen=True)
class Ruling:
    reason: Reason | None  # None: it was a word, but too unclear to judge
    word: str

    @property
    def accepted(self) -> bool:
        return self.reason is Reason.OK


@dataclass(frozen=True)
class Attempt:
    """A try at answering the prompt."""

    ruling: Ruling
    began: float
    at: float  # when the speaker finished
    can_interrupt: bool  # it is meant for this prompt even if the box is still reading that out
    candidates: Candidates  # to weigh with the next try


@dataclass(frozen=True)
class WordSlot(Slot[Attempt]):
    takes_any_word = is_against_the_fuse = True
    given_in = "guess"
    task: Task
    strictness: Strictness = Strictness.NORMAL
    holder: str = ""
    refused: Attempt | None = None  # the holder's last try in this turn
    just_read_until: float = -math.inf  # until then, "what?" asks for the prompt again
    compounds: frozenset[str] = frozenset()  # answers of several words that the lexicon does not list as such

    def phrases(self, lexicon: Lexicon) -> frozenset[str]:
        return self.compounds

    def claims(self, heard: Heard, lexicon: Lexicon) -> bool:
        if heard.began < self.just_read_until and core(heard.transcript) in ASKING_AGAIN:
            return False
        phrase = self._phrase_in(heard)
        if has_an_article(phrase) and names_a_thing(phrase):  # "a stop sign" asks for nothing
            return True
        ruling = self._rule_on(heard)
        return ruling is not None and ruling.reason in (Reason.OK, *MISPLACED, *USED_UP)

    def answers_in(self, text: str, lexicon: Lexicon) -> list[str]:
        """A sentence about a word that is used up is more likely a challenge."""
        words = [word for word in words_of(text) if word not in SMALL_WORDS | DENIALS]
        compounds = [pair for pair in map(" ".join, pairwise(words_of(text))) if _is_one_word(pair, self.task)]
        answers = dict.fromkeys((*compounds, *words))
        return [answer for answer in answers if self.task.spoken(answer)[0] in (Reason.OK, *MISPLACED)]

    def read(self, heard: Heard, lexicon: Lexicon) -> Attempt | None:
        if (ruling := self._rule_on(heard)) is None:
            return None
        return Attempt(ruling, heard.spoken_from, heard.at, bool(heard.typed), heard.candidates)

    def _rule_on(self, heard: Heard) -> Ruling | None:
        # The ear removes the box's voice. The holder's name is said at every pass, so it is checked again here.
        if heard.over_own_voice and is_echo_of(self.holder, heard.candidates, self.task.lexicon):
            return None
        phrase = self._phrase_in(heard)
        if phrase and self._is_listed(phrase):
            return Ruling(*self.task.spoken(phrase))
        is_unlisted = phrase and (heard.typed or (names_a_thing(phrase) and not heard.doubt))
        return self._rule_on_a_word(heard) or (Ruling(Reason.NOT_LISTED, phrase) if is_unlisted else None)

    def _rule_on_a_word(self, heard: Heard) -> Ruling | None:
        if heard.typed and (word := sole_word(core(heard.typed), self.task.lexicon)):
            return Ruling(self.task.written(word), letters(word)) if _is_one_word(word, self.task) else None
        ruling = rule(heard.candidates, self.task, self.strictness, heard.noise, heard.doubt)
        if ruling and ruling.reason is None:
            return self._with_the_last_try(heard) or ruling
        return ruling

    def _phrase_in(self, heard: Heard) -> str:
        """An answer of several words, if the task takes those. The ear's candidates hold only the commonest."""
        said = core(heard.transcript)
        twice = f"{said} {said}"  # which `core` takes for an echo, though it may be "yo-yo"
        if twice in spelt_out(heard.transcript) and self._is_listed(twice) and not self._is_listed(said):
            said = twice
        may_be_one = self.task.takes_phrases and heard.doubt <= PROBABLY_TALK and said not in TABLE_TALK
        return without_lead_in(said) if may_be_one and " " in without_lead_in(said) else ""

    def _is_listed(self, text: str) -> bool:
        return self.task.written(text) is not Reason.NOT_LISTED

    def _with_the_last_try(self, heard: Heard) -> Ruling | None:
        """Two unclear sayings of one word may add up to a good one."""
        earlier = self.refused
        if earlier is None or earlier.ruling.reason is not None or heard.began >= earlier.at + SECOND_SAYING:
            return None
        both = {
            text: INSISTENCE * math.sqrt(share * heard.candidates[text])
            for text, share in earlier.candidates.items()
            if text in heard.candidates
        }
        together = rule(both, self.task, self.strictness)
        return together if together and together.accepted else None


def rule(
    candidates: Candidates, task: Task, strictness: Strictness = Strictness.NORMAL, noise: float = 0, doubt: float = 0
) -> Ruling | None:
    """The call on what was heard, or None if it was no answer at all. The last two are as in `Heard`."""
    candidates = _presumed_innocent(candidates, task.lexicon)
    shares, bar = _Shares(candidates, task), BARS[strictness]
    good = shares.total(Reason.OK)
    may_be_good = good > max(bar.of_all, shares.strongest_rival())
    likeliest_share = min(1, max(candidates.values(), default=0))  # two sayings may come to more
    by_chance = noise**2 + min(doubt, PROBABLY_TALK) ** 2  # a word in a din, or a scrap of talk, is like many
    if may_be_good and good > bar.of_the_likeliest * likeliest_share + by_chance:
        passing = shares.likeliest(Reason.OK)
        return passing if doubt <= PROBABLY_TALK else Ruling(None, passing.word)
    if doubt > PROBABLY_TALK or shares.total(*Reason) * (1 - doubt) < LEAST_WORDS + FAINT * noise:
        return None
    if shares.total(*USED_UP) > max(good, bar.of_all):
        return shares.likeliest(*USED_UP)
    best = shares.likeliest(*Reason)
    is_surely_wrong = not (may_be_good or best.accepted) and max(shares.of_words.values()) >= SURE
    return best if is_surely_wrong else Ruling(None, best.word)


class _Shares:
    """The candidates that are single words, by the call that each would get."""

    def __init__(self, candidates: Candidates, task: Task) -> None:
        self._lexicon = task.lexicon
        self.of_words = {text: share for text, share in candidates.items() if _is_one_word(text, task)}
        self._by_reason: dict[Reason, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for text, share in self.of_words.items():
            reason, spelling = task.spoken(text)
            self._by_reason[reason][spelling] += share

    def total(self, *reasons: Reason) -> float:
        return sum(sum(self._by_reason[reason].values()) for reason in reasons)

    def likeliest(self, *reasons: Reason) -> Ruling:
        words = [(share, word, reason) for reason in reasons for word, share in self._by_reason[reason].items()]
        _, word, reason = max(words, key=lambda each: each[:2])
        # No ear can tell "mourning" from "morning", so the commoner spelling is the one to show.
        alikes = self._by_reason[reason].keys() & self._lexicon.spellings(word)
        return Ruling(reason, max([word, *sorted(alikes)], key=lambda each: self._lexicon.entry(each).zipf))

    def strongest_rival(self) -> float:
        strays = sum(share for word, share in self._by_reason[Reason.NOT_LISTED].items() if is_in_some_category(word))
        used_up = self.total(*USED_UP)
        misplaced = self.total(*MISPLACED)
        return max(USED_UP_WEIGHT * used_up, MISPLACED_WEIGHT * misplaced, STRAY_WEIGHT * strays)


def _presumed_innocent(candidates: Candidates, lexicon: Lexicon) -> Candidates:
    """A rude word gets no benefit of the doubt: it must be the likeliest, with no common sound-alike for a rival."""
    kept: dict[str, float] = defaultdict(float)
    likeliest = max(candidates.values(), default=0)
    for text, share in candidates.items():
        entry = lexicon.entry(letters(text))
        alikes = (alike for alike in entry.sound_alikes if alike in candidates and lexicon.entry(alike).is_common)
        if not entry.is_rude:
            kept[text] += share
        elif alike := next(alikes, None):
            kept[alike] += share
        elif share == likeliest:
            kept[text] += share
    return kept


def _is_one_word(text: str, task: Task) -> bool:
    return (
        bool(text)
        and text not in TABLE_TALK | HESITATIONS
        and (" " not in text or is_in_the_lexicon(text, task.lexicon))
    )
