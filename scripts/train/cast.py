"""The people in a scene: draws words and remarks from the clips."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from companion.english.talk import LEAD_INS
from companion.support.audio import RATE, Samples
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from scripts.train import acoustics, recorded, synthetic
from scripts.train.clips import Clip, Kind, Word, cached
from scripts.train.voices import Voice

# Each set's share of the answers, and of the talk. Most give both, so that no voice gives away which it is.
SETS = {
    recorded.story_words: (0.16, 0),
    recorded.story_sentences: (0.01, 0.08),
    recorded.many_readers: (0.11, 0.16),
    recorded.long_readings: (0.12, 0.12),
    recorded.volunteers: (0.36, 0.4),
    recorded.crowd: (0.05, 0.08),
    recorded.vowels: (0.05, 0),
    recorded.census: (0.02, 0.05),
    recorded.tuning_words: (0.25, 0),
    recorded.noises: (0, 0),
    synthetic.kokoro: (0.08, 0.07),
    synthetic.piper: (0.04, 0.04),
}
FUNCTION_WORD_ZIPF = 5.9
SHORTEST_CUT = 0.24 * RATE
PAUSE = 0.08 * RATE
MOST_CUTS = 10  # of any one word, so that the network does not come to expect the commonest
SLOW_WORDS = 4  # in a slow remark
FADE = RATE // 80

T = TypeVar("T")


@dataclass(frozen=True)
class Line:
    sound: Samples
    text: str = ""  # empty if it is not to be read


def cut(clip: Clip, words: Sequence[Word]) -> Samples:
    """Those words, with soft edges."""
    sound = clip.sound[max(0, words[0].start - FADE) : words[-1].end + FADE].astype(np.float32)
    sound[:FADE] *= np.linspace(0, 1, FADE)
    sound[-2 * FADE :] *= np.linspace(1, 0, 2 * FADE)
    return sound


def _cut_words(clips: Sequence[Clip], rng: Generator) -> list[Clip]:
    """Words that could pass for answers. Those before a pause are the most like them, and so count twice."""
    lexicon, by_text = load_lexicon(), defaultdict(list)
    for clip in clips:
        for word, following in pairwise([*clip.words, Word("", len(clip.sound) + RATE, 0)]):
            is_plain = word.text in lexicon and lexicon.entry(letters(word.text)).zipf < FUNCTION_WORD_ZIPF
            is_long_enough = len(word.text) > 2 and word.end - word.start > SHORTEST_CUT
            if is_plain and is_long_enough and word.text not in clip.doubtful:
                alone = Clip(Kind.WORD, cut(clip, [word]).astype(np.float16), word.text, clip.speaker)
                by_text[word.text] += [alone] * (2 if following.start - word.end > PAUSE else 1)
    return [same[number] for same in by_text.values() for number in rng.permutation(len(same))[:MOST_CUTS]]


class Cast:
    def __init__(self, rng: Generator, *, held_out: bool) -> None:
        self._rng = rng
        self._answers: list[tuple[list[Clip], float]] = []
        self._talk: list[tuple[list[Clip], float]] = []
        self._lead_ins: dict[str, list[Samples]] = defaultdict(list)
        self._noises = cached(recorded.noises)
        self._laughs: list[Clip] = []
        self._short_remarks: list[Clip] = []
        self._words_by_speaker: dict[str, list[Clip]] = defaultdict(list)
        for make, (answers, talk) in SETS.items():
            clips = [clip for clip in cached(make) if clip.is_held_out == held_out]
            words = [clip for clip in clips if clip.kind is Kind.WORD] + _cut_words(clips, rng)
            sentences = [clip for clip in clips if clip.kind is Kind.SENTENCE]
            self._answers += [(words, answers)] if words else []
            self._talk += [(sentences, talk)] if sentences else []
            self._laughs += [clip for clip in clips if clip.kind is Kind.OUTBURST]
            self._short_remarks += [clip for clip in sentences if 0 < clip.text.count(" ") < 3]
            self._note_lead_ins(clips)
            for word in words:
                self._words_by_speaker[word.speaker].append(word)

    def _note_lead_ins(self, clips: Sequence[Clip]) -> None:
        for clip in clips:
            if clip.kind is Kind.LEAD_IN:
                self._lead_ins[clip.speaker].append(clip.sound.astype(np.float32))
            for run in (*zip(clip.words), *pairwise(clip.words)):
                if " ".join(word.text for word in run) in LEAD_INS:
                    self._lead_ins[clip.speaker].append(cut(clip, run))

    def pick(self, things: Sequence[T]) -> T:
        return things[self._rng.integers(len(things))]

    def _draw(self, sets: Sequence[tuple[list[Clip], float]]) -> Clip:
        shares = np.array([share for _, share in sets])
        return self.pick(sets[self._rng.choice(len(sets), p=shares / shares.sum())][0])

    def word(self) -> Clip:
        return self._draw(self._answers)

    def lead_in(self, speaker: str) -> Samples | None:
        return self.pick(self._lead_ins[speaker]) if self._lead_ins[speaker] else None

    def remark(self, voice: Voice, seconds: float) -> Line:
        """Two words or more. If there is room, it runs on to a pause."""
        clip = self._draw(self._talk)
        if len(clip.words) > 1:
            words = self._run_of(clip, seconds)
            return Line(voice.says(cut(clip, words)), " ".join(word.text for word in words))
        if len(clip.sound) < (seconds + 1) * RATE:
            return Line(voice.says(clip.sound), clip.text) if " " in clip.text else self.remark(voice, seconds)
        length = int(max(seconds, 1.2) * RATE)
        start = self.pick([0, len(clip.sound) - length, self._rng.integers(len(clip.sound) - length)])
        return Line(voice.says(cut(clip, [Word("", start, start + length)])))

    def short_remark(self, voice: Voice) -> Line:
        if self._rng.random() < 0.5:
            clip = self.pick(self._short_remarks)
            return Line(voice.says(clip.sound), clip.text)
        while len((clip := self._draw(self._talk)).words) < 2:
            pass
        words = self._run_of(clip, 0.7)
        return Line(voice.says(cut(clip, words)), " ".join(word.text for word in words))

    def halting_remark(self, voice: Voice, seconds: float) -> Line:
        """Someone who is searching for words, or reading in a language that is new to them."""
        rng = self._rng
        while len((clip := self._draw(self._talk)).words) < 4:
            pass
        words = self._run_of(clip, seconds, fewest=4)
        likelihood, longest = rng.uniform(0.3, 1), rng.uniform(0.1, 0.5)
        ends = [number for number in range(1, len(words)) if rng.random() < likelihood]
        pieces = []
        for first, last in pairwise([0, *ends, len(words)]):
            pieces += [cut(clip, words[first:last]), np.zeros(acoustics.samples(rng, 0.02, longest), np.float32)]
        return Line(voice.says(np.concatenate(pieces[:-1])), " ".join(word.text for word in words))

    def lively_remark(self, voice: Voice, seconds: float) -> Line:
        """In conversation one word is stressed, and the rest are mumbled."""
        while len((clip := self._draw(self._talk)).words) < 4:
            pass
        words = self._run_of(clip, seconds, fewest=4)
        sound, stressed = cut(clip, words), max(self.pick(words), self.pick(words), key=lambda word: len(word.text))
        edges = np.array([stressed.start - 4 * FADE, stressed.start, stressed.end, stressed.end + 4 * FADE])
        decibels = np.interp(np.arange(len(sound)), edges - words[0].start + FADE, [0, 1, 1, 0]) * self._rng.uniform(
            3, 12
        )
        return Line(voice.says(sound * 10 ** (decibels / 20)), " ".join(word.text for word in words))

    def slow_remark(self, voice: Voice) -> Line:
        """Each word has its full weight, but the pitch is held level and the gaps are short."""
        while len(words := self._words_by_speaker[self.word().speaker]) < SLOW_WORDS:
            pass
        pieces = []
        for _ in range(SLOW_WORDS):
            pieces += [self.pick(words).sound, np.zeros(acoustics.samples(self._rng, 0, 0.12), np.float16)]
        level = Voice(voice.size, self._rng.uniform(110, 300), self._rng.uniform(0.1, 0.5), self._rng.uniform(0.7, 1))
        return Line(level.says(np.concatenate(pieces[:-1])))

    def _run_of(self, clip: Clip, seconds: float, fewest: int = 2) -> Sequence[Word]:
        words = clip.words
        breaks = [number for number in range(1, len(words)) if words[number].start - words[number - 1].end > PAUSE]
        starts = [start for start in (0, *breaks) if start <= len(words) - fewest]
        first = self.pick(starts) if self._rng.random() < 0.75 else int(self._rng.integers(len(words) - fewest + 1))
        fitting = sum(word.end - words[first].start < seconds * RATE for word in words[first:])
        last = first + max(fewest, fitting)
        pauses = [end for end in (*breaks, len(words)) if first + max(fewest, fitting // 2) <= end <= last + 1]
        return words[first : pauses[-1] if pauses else last]

    def outburst(self) -> Samples:
        rng = self._rng
        kind = rng.choice(["laugh", "recorded", "knock", "tune"], p=[0.42, 0.3, 0.18, 0.1])
        if kind == "recorded":
            return Voice(rng.uniform(0.85, 1.6)).says(self.pick(self._laughs).sound)
        if kind == "knock":
            return acoustics.knock(rng)
        if kind == "tune":
            return acoustics.tune(rng)
        return acoustics.laugh(rng, Voice.draw(rng, is_cheap=True).says(self.word().sound))

    def background(self) -> Samples:
        return self.pick([clip for clip in self._noises if clip.kind is Kind.BACKGROUND]).sound.astype(np.float32)
