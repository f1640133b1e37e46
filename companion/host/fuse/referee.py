"""Rules on what the holder said, which is a spread of probability over the words that it could have been."""

import math
from collections import defaultdict
from dataclasses import dataclass

from companion.english.talk import TABLE_TALK, core, is_echo_of, sole_word
from companion.host.fuse.prompt import Task
from companion.messages.inputs import Candidates, Heard
from companion.options import Strictness
from companion.words.categories import is_in_some_category
from companion.words.lexicon import Lexicon
from companion.words.puzzle import FOR_THE_TABLE, MISPLACED, USED_UP, Reason
from companion.words.spelling import letters


@dataclass(frozen=True)
class Bar:
    """What good words must hold. It is little, because a wrong word seldom resembles a good one by chance."""

    of_all: float
    of_the_likeliest: float


BARS = {
    Strictness.KIND: Bar(0.001, 0),
    Strictness.NORMAL: Bar(0.008, 0.015),
    Strictness.STRICT: Bar(0.1, 0.5),
}
# Repeats and misplaced words do resemble good ones, so they count against them.
USED_UP_WEIGHT, MISPLACED_WEIGHT = 5.0, 0.5
STRAY_WEIGHT = 0.08  # so do another category's answers, which are short everyday words like this one's
SURE = 0.6  # the share at which a wrong word is called wrong, rather than not heard
INSISTENCE = 10  # a player who says a word again believes in it, so what both sayings allow counts this much more
LEAST_WORDS, FAINT = 0.05, 2.0  # with less than that share, plus this times the noise, it was talk: the box keeps quiet
PROBABLY_TALK = 0.5  # with more doubt than this, a clear word may pass, but none earns a tone
SECOND_SAYING = 5.0  # seconds; a word this soon after an unclear one is weighed with it


@dataclass(frozen=True)
class Ruling:
    reason: Reason | None  # None: it was a word, but too unclear to judge
    word: str

    @property
    def accepted(self) -> bool:
        return self.reason is Reason.OK


class Referee:
    """For one turn, in the light of what the holder said just before."""

    def __init__(self, holder: str, strictness: Strictness) -> None:
        self._holder, self._strictness = holder, strictness
        self._refused: tuple[Heard, Ruling] | None = None

    @property
    def unknown_word(self) -> str | None:
        """The word just refused, if its only fault was that the box does not know it."""
        return self._refused[1].word if self._refused and self._refused[1].reason in FOR_THE_TABLE else None

    def remember(self, heard: Heard, refusal: Ruling) -> None:
        self._refused = heard, refusal

    def rule_on(self, heard: Heard, task: Task) -> Ruling | None:
        now, lexicon = heard.candidates, task.lexicon
        # The ear removes the box's voice. The holder's name is said at every pass, so it is checked again here.
        if heard.over_own_voice and is_echo_of(self._holder, now, lexicon):
            return None
        if heard.typed and (word := sole_word(core(heard.typed), lexicon)):
            return rule({word: 1.0}, task, self._strictness)
        ruling = rule(now, task, self._strictness, heard.noise, heard.doubt)
        if ruling and ruling.reason is None and self._refused and self._refused[1].reason is None:
            earlier = self._refused[0]
            both = {t: INSISTENCE * math.sqrt(share * now[t]) for t, share in earlier.candidates.items() if t in now}
            together = rule(both, task, self._strictness)
            if together and together.accepted and heard.began < earlier.at + SECOND_SAYING:
                return together
        return ruling


def rule(
    candidates: Candidates, task: Task, strictness: Strictness = Strictness.NORMAL, noise: float = 0, doubt: float = 0
) -> Ruling | None:
    """The call on what was heard, or None if it was no answer at all. The last two are as in `Heard`."""
    candidates = _presumed_innocent(candidates, task.lexicon)
    words = {text: share for text, share in candidates.items() if _is_one_word(text, task)}
    shares: dict[Reason, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text, share in words.items():
        reason, spelling = task.spoken(text)
        shares[reason][spelling] += share

    def total(*reasons: Reason) -> float:
        return sum(sum(shares[reason].values()) for reason in reasons)

    def likeliest(*reasons: Reason) -> Ruling:
        options = [(share, word, reason) for reason in reasons for word, share in shares[reason].items()]
        _, word, reason = max(options, key=lambda option: option[:2])
        return Ruling(reason, word)

    bar, good, used_up = BARS[strictness], total(Reason.OK), total(*USED_UP)
    strays = sum(share for word, share in shares[Reason.NOT_LISTED].items() if is_in_some_category(word))
    rivals = USED_UP_WEIGHT * used_up, MISPLACED_WEIGHT * total(*MISPLACED), STRAY_WEIGHT * strays
    may_be_good = good > max(bar.of_all, *rivals)
    likeliest_share = min(1, max(candidates.values(), default=0))  # two sayings may come to more
    by_chance = noise**2 + doubt**2  # a word in a din, or a piece of talk, resembles many others
    if may_be_good and good > bar.of_the_likeliest * likeliest_share + by_chance:
        return likeliest(Reason.OK)
    if doubt > PROBABLY_TALK or total(*Reason) * (1 - doubt) < LEAST_WORDS + FAINT * noise:
        return None
    if used_up > max(good, bar.of_all):
        return likeliest(*USED_UP)
    best = likeliest(*Reason)
    is_sure = not (may_be_good or best.accepted) and max(words.values()) >= SURE
    return best if is_sure else Ruling(None, best.word)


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
    return bool(text) and text not in TABLE_TALK and (" " not in text or letters(text) in task.lexicon)
